import { isMissing, readFileText, UnusableFile } from "../../system/files.ts";

const DEFAULT_LIMIT = 64 * 1024 * 1024;

async function readStandardInput(limit: number): Promise<string> {
  let size = 0;
  const counted = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > limit) throw new RangeError(`Standard input is larger than ${limit} bytes`);
      controller.enqueue(chunk);
    },
  });
  return await new Response(Deno.stdin.readable.pipeThrough(counted)).text();
}

/** Names what {@linkcode readInput} reads, at the start of a message. */
export function inputName(path: string): string {
  return path === "-" ? "Standard input" : path;
}

/** Reads a file that the user named, or standard input for `-`. Throws an error that names the cause. */
export async function readInput(path: string, { limit = DEFAULT_LIMIT } = {}): Promise<string> {
  const text = path === "-"
    ? await readStandardInput(limit)
    : readFileText(path, { limit, followLinks: true });
  if (text === undefined) throw new Deno.errors.NotFound(`There is no file ${path}`);
  return text;
}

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
