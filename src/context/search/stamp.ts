/** A number that changes whenever a file does. NaN, which JSON stores as null, matches nothing. */
export type Stamp = number | null;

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

/** Stamps a file. One written just now could change again within the same tick, so it gets NaN. */
export function stampOf({ size, mtime, ctime }: Deno.FileInfo, now: number): Stamp {
  const modified = mtime?.getTime() ?? now;
  if (Math.abs(now - modified) < SETTLE_MS) return NaN;
  // The factors keep a change in one part from cancelling a change in another.
  return size * 1_000_003 + modified * 31 + (ctime?.getTime() ?? 0);
}
