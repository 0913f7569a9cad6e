import type { OpenFile } from "../../src/state/open_file.ts";

const PATIENCE_MS = 400;
const POLL_MS = 20;

/**
 * Reads a transcript, and again whenever it grows, until the result will do or a short wait is over.
 * Claude Code writes its rows a moment after the events that they belong to.
 */
export async function awaitRows<Result>(
  file: OpenFile,
  { read, willDo }: { read(): Result; willDo(result: NoInfer<Result>): boolean },
): Promise<Result> {
  const deadline = Date.now() + PATIENCE_MS;
  let size = file.size;
  let result = read();
  while (!willDo(result) && Date.now() < deadline) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    if (file.size === size) continue;
    size = file.size;
    result = read();
  }
  return result;
}
