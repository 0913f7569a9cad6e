export function ordinal(value: number): string {
  const isTeen = Math.floor(value / 10) % 10 === 1;
  return `${value}${isTeen ? "th" : ["th", "st", "nd", "rd"][value % 10] ?? "th"}`;
}
