// `Intl` would do most of this, but loading its data takes longer than a whole `session` call.

/** What stands in for a figure that was not observed. */
export const UNOBSERVED = "unobserved";

const UNITS = ["", "k", "M", "B", "T"];

/** Writes a count in full, such as `12,345`. */
export function whole(count: number): string {
  return String(Math.round(count)).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** Writes a number of tokens to three digits, such as `12.3k`. */
export function compact(tokens: number | undefined): string {
  if (tokens === undefined) return UNOBSERVED;
  let value = Number(Math.round(tokens).toPrecision(3));
  let unit = 0;
  for (; Math.abs(value) >= 1000 && unit < UNITS.length - 1; unit++) value /= 1000;
  return `${Number(value.toPrecision(3))}${UNITS[unit]}`;
}

/** Writes a share, such as `42%`. Only none reads 0% and only all reads 100%. */
export function percent(share: number | undefined): string {
  if (share === undefined) return UNOBSERVED;
  const points = Math.round(share * 100);
  if (points === 0 && share > 0) return "<1%";
  return points === 100 && share < 1 ? ">99%" : `${whole(points)}%`;
}

/** Writes a relative change with its sign, such as `-12%`. */
export function signedPercent(change: number): string {
  const points = Math.round(change * 100);
  return `${points > 0 ? "+" : ""}${whole(points)}%`;
}

/** Writes a count with its noun, such as `1 spawn` or `2 spawns`. */
export function counted(count: number, noun: string): string {
  return `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** Joins words, such as `a, b and c`. */
export function listed(words: string[]): string {
  return [words.slice(0, -1).join(", "), words.at(-1)].filter(Boolean).join(" and ");
}

/** Writes how long ago something was, such as `5m ago`. */
export function ago(milliseconds: number): string {
  const minutes = Math.floor(milliseconds / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${minutes}m ago`;
  const hours = Math.floor(minutes / 60);
  return hours < 48 ? `${hours}h ago` : `${Math.floor(hours / 24)}d ago`;
}

/** Names a period, such as `last 30 days`. */
export function periodName(days: number): string {
  if (days === 0) return "all time";
  return days === 1 ? "last day" : `last ${days} days`;
}

/** Rounds away the noise of floating point, for JSON. */
export function rounded(value: number): number {
  return Math.round(value * 1e6) / 1e6;
}
