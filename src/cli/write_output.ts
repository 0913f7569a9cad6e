import { isMissing, UnusableFile } from "../state/open_file.ts";

/** Turns a failure to write a file that the user named into an error that names the cause. */
export function unwritable(path: string, error: unknown): UnusableFile {
  const cause = isMissing(error) ? "its folder does not exist" : (error as Error).message;
  return new UnusableFile(path, `cannot be written: ${cause}`);
}

/** Writes a file that the user named. Throws an error that names the cause. */
export function writeOutput(path: string, text: string): void {
  try {
    Deno.writeTextFileSync(path, text);
  } catch (error) {
    throw unwritable(path, error);
  }
}
