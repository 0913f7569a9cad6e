import { readFileText, UnusableFile } from "../system/files.ts";

/** A larger file is not indexed. */
export const FILE_LIMIT = 512 * 1024;

const MINIFIED_LINE = 2000;

/** Reads a regular file, or returns undefined if it is missing, too large, a link or unreadable. */
export function readProjectFile(path: string, limit = FILE_LIMIT): string | undefined {
  try {
    return readFileText(path, { limit });
  } catch (error) {
    if (error instanceof UnusableFile) return undefined;
    throw error;
  }
}

/** Reads a file's lines, or returns undefined if it is binary or minified. */
export function readSource(path: string): string[] | undefined {
  const text = readProjectFile(path);
  if (text === undefined || text.includes("\0")) return undefined;
  const lines = text.split(/\r\n?|\n/);
  return text.length / lines.length > MINIFIED_LINE ? undefined : lines;
}

/** Like {@linkcode readSource}, for an indexed path: a folder on it may since have become a link. */
export function rereadSource(root: string, path: string): string[] | undefined {
  const slashed = (path: string) => path.replaceAll("\\", "/");
  const full = `${root}/${path}`;
  try {
    if (slashed(Deno.realPathSync(full)) !== slashed(full)) return undefined;
  } catch {
    return undefined;
  }
  return readSource(full);
}
