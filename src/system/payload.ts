import { withDeadline } from "./deadline.ts";
import { coded, HookError } from "./hook_error.ts";

/** The most bytes that a payload may have. */
export const PAYLOAD_LIMIT = 1024 * 1024;

const READ_TIMEOUT_MS = 2000;

async function readUpToLimit(): Promise<Uint8Array> {
  // Untouched pages cost nothing, and a web stream would add 2 ms to every spawn.
  const buffer = new Uint8Array(PAYLOAD_LIMIT + 1);
  let filled = 0;
  while (filled < buffer.length) {
    const count = await Deno.stdin.read(buffer.subarray(filled));
    if (count === null) break;
    filled += count;
  }
  return buffer.subarray(0, filled);
}

/** Parses a payload, which is undefined if it was too large to read. Throws a {@linkcode HookError}. */
export function parsePayload(text: string | undefined): Record<string, unknown> {
  if (text === undefined) throw new HookError("PAYLOAD_TOO_LARGE");
  // `trimStart` also drops the second byte order mark that Cursor can send on Windows.
  const json = coded("INVALID_EVENT", () => JSON.parse(text.trimStart()));
  if (json === null || typeof json !== "object" || Array.isArray(json)) {
    throw new HookError("INVALID_EVENT");
  }
  return json;
}

/** Reads one JSON object from standard input, within limits. Throws a {@linkcode HookError}. */
export async function readPayload(): Promise<Record<string, unknown>> {
  // The first `setTimeout` of a process costs about 6 ms; this timer costs none.
  const signal = AbortSignal.timeout(READ_TIMEOUT_MS);
  const bytes = await withDeadline(readUpToLimit(), signal).catch((cause) => {
    throw new HookError(signal.aborted ? "INPUT_TIMEOUT" : "READ_ERROR", { cause });
  });
  return parsePayload(bytes.length > PAYLOAD_LIMIT ? undefined : new TextDecoder().decode(bytes));
}
