import { createHash } from "node:crypto";
import type { InstallContext } from "./installer.ts";

const MOST_NAMES = 9;

/** Lists the names that a file of ours may take: `stem`, then `stem-2` and so on. */
export function numbered(stem: string, extension = ""): string[] {
  return Array.from({ length: MOST_NAMES }, (_, n) => `${stem}${n ? `-${n + 1}` : ""}${extension}`);
}

/** Gives the hash by which a text that we wrote is known again. */
export function digest(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 32);
}

/** Gives the first of some paths at which there is nothing. */
export function freePath(paths: string[], isTaken: (path: string) => boolean): string {
  const path = paths.find((path) => !isTaken(path));
  if (!path) throw new Error(`${paths[0]} and the names after it are all taken: free one`);
  return path;
}

/**
 * Picks the path that already holds our file or else the first free one, so that a file of the
 * user's is never in the way. For a folder, `marks` names the files in it to look at.
 */
export function ownPath(
  { read, isTaken }: Pick<InstallContext, "read" | "isTaken">,
  options: { paths: string[]; isOurs(text: string): boolean; marks?: string[] },
): string {
  const { paths, isOurs, marks = [""] } = options;
  function holdsOurs(path: string): boolean {
    try {
      return isOurs(read(path) ?? "");
    } catch {
      // We write only small, readable files.
      return false;
    }
  }
  return paths.find((path) => marks.some((mark) => holdsOurs(path + mark))) ??
    freePath(paths, isTaken);
}
