// The coarsest file systems keep times to two seconds.
const SETTLE_MS = 2000;

/** Looks at a path without following a link, or returns undefined if that cannot be done. */
export function lookAt(path: string): Deno.FileInfo | undefined {
  try {
    return Deno.lstatSync(path);
  } catch {
    return undefined;
  }
}

/**
 * Gives a text that changes whenever a file does. One written just now could change again within
 * the same tick of the clock, so it gets a stamp that no later look will match.
 */
export function stampOf({ size, mtime, ctime }: Deno.FileInfo, now: number): string {
  const modified = mtime?.getTime() ?? now;
  if (Math.abs(now - modified) < SETTLE_MS) return `unsettled ${Math.random()}`;
  return `${size} ${modified} ${ctime?.getTime()}`;
}
