import { basename, dirname, join, resolve } from "node:path";
import { statRegularFile, UnusableFile } from "../state/open_file.ts";
import { writeAtomically } from "../state/write_file.ts";

const FILE_LIMIT = 8 * 1024 * 1024;

/** Looks at a path, through links. What is missing or out of reach gives undefined. */
export function look(path: string): Deno.FileInfo | undefined {
  try {
    return Deno.statSync(path);
  } catch {
    return undefined;
  }
}

/** Gives the file that a link leads to, even a missing one. Any other path is its own target. */
export function linkTarget(path: string): string {
  let link;
  try {
    link = Deno.readLinkSync(path);
  } catch {
    return path;
  }
  return look(path) ? Deno.realPathSync(path) : resolve(Deno.realPathSync(dirname(path)), link);
}

/** Lists a folder and those above it for as long as they are missing, deepest first. */
export function missingFolders(folder: string): string[] {
  try {
    Deno.lstatSync(folder);
  } catch (error) {
    if (error instanceof Deno.errors.NotFound && dirname(folder) !== folder) {
      return [folder, ...missingFolders(dirname(folder))];
    }
  }
  return [];
}

/** Reads a file so that writing the text back gives the same bytes, a byte order mark included. */
export function readExactly(path: string): string | undefined {
  const info = statRegularFile(path, { followLinks: true });
  if (!info) return undefined;
  if (info.size > FILE_LIMIT) throw new UnusableFile(path, `is larger than ${FILE_LIMIT} bytes`);
  const bytes = Deno.readFileSync(path);
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new UnusableFile(path, "is not UTF-8 text");
  }
}

/** Deletes the drafts of a file that a killed write left behind. They may hold its secrets. */
export function removeDrafts(path: string): void {
  const target = linkTarget(path);
  const folder = dirname(target);
  for (const { name } of look(folder) ? Deno.readDirSync(folder) : []) {
    if (/^(.*)\.[0-9a-f]{8}\.tmp$/.exec(name)?.[1] === basename(target)) {
      Deno.removeSync(join(folder, name));
    }
  }
}

/** Replaces a file atomically. A link stays a link, and the file keeps its mode unless given one. */
export function writeThrough(path: string, text: string, options: { mode?: number } = {}): void {
  const target = linkTarget(path);
  const mode = options.mode ?? (look(path)?.mode ?? 0o600) & 0o777;
  if (!look(dirname(target))) Deno.mkdirSync(dirname(target), { recursive: true });
  writeAtomically(target, text, { mode, sync: true });
  // The umask may have narrowed the mode.
  if (Deno.build.os !== "windows") Deno.chmodSync(target, mode);
}
