/** Gives the RFC 3339 form of a count of seconds or milliseconds since the epoch, if it is one. */
export function epochTime(value: number | string | null | undefined): string | undefined {
  const count = Number(value);
  const date = new Date(count < 1e11 ? count * 1000 : count);
  return date.getTime() > 0 ? date.toISOString() : undefined;
}
