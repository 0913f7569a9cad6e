import { UnusableFile } from "../state/open_file.ts";
import { tryParseJson } from "../state/parse_json.ts";

/** Tells whether a value is a list of finite numbers. */
export function isNumbers(value: unknown): boolean {
  return Array.isArray(value) && value.every(Number.isFinite);
}

/**
 * Parses a file that Downshift wrote and that every hook reads. A schema would cost a cold hook
 * several milliseconds here, so `isSound` checks it by hand, and may throw on what is missing.
 */
export function parseOwnFile<File>(
  text: string,
  { path, isSound }: { path: string; isSound(file: File): boolean },
): File {
  const file = tryParseJson(text) as File;
  try {
    if (isSound(file)) return file;
  } catch { /* It is damaged as well. */ }
  throw new UnusableFile(path, "is damaged, or was written by another version");
}
