import { dirname, join, resolve } from "node:path";
import { isMissing, statRegularFile, UnusableFile } from "./files.ts";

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

/** Lists the names in a folder. What is missing or out of reach has none. */
export function namesIn(folder: string): string[] {
  try {
    return Array.from(Deno.readDirSync(folder), ({ name }) => name);
  } catch {
    return [];
  }
}

/** Tells whether anything but empty folders is at a path. A link counts, wherever it leads. */
export function isTaken(path: string): boolean {
  try {
    return !Deno.lstatSync(path).isDirectory ||
      [...Deno.readDirSync(path)].some(({ name }) => isTaken(join(path, name)));
  } catch (error) {
    return !isMissing(error);
  }
}
