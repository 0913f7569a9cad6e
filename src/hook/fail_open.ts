import type { Reply } from "../harness/wire.ts";
import { appendFailure } from "../store/log/append.ts";
import type { ErrorEvent } from "../store/log/event.ts";
import { UnusableFile } from "../system/files.ts";
import { errorCode, explainError } from "../system/hook_error.ts";
import { plainText } from "../system/terminal/output.ts";
import type { Runner } from "./answer.ts";
import { eventBase } from "./record.ts";

/** Logs a failure's code, if the log can be written, and gives the harness's "unchanged" answer. */
export async function failOpen(
  error: unknown,
  { wire, entry, state }: Pick<Runner, "wire" | "entry"> & Partial<Runner>,
): Promise<Reply> {
  const event: ErrorEvent = {
    outcome: "error",
    ...eventBase({ capabilities: wire.capabilities, entry }),
    error_code: errorCode(error),
  };
  if (state) await appendFailure(state, event);
  const cause = error instanceof UnusableFile ? ` (${plainText(error.message)})` : "";
  const notice = `downshift: ${
    explainError(errorCode(error))
  }${cause}, so nothing was changed; see \`downshift doctor\``;
  // A broken file stops all routing until someone mends it, and few harnesses show standard error.
  const reply = cause ? wire.unchangedWith?.(notice) : undefined;
  return { ...reply ?? wire.unchanged, stderr: `${notice}\n` };
}
