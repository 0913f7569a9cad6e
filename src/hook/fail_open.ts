import type { Reply } from "../harness/wire.ts";
import { appendFailure, appendRecords } from "../store/log/append.ts";
import type { ErrorEvent } from "../store/log/event.ts";
import { withDeadline } from "../system/deadline.ts";
import { UnusableFile } from "../system/files.ts";
import { errorCode } from "../system/hook_error.ts";
import { plainText } from "../system/terminal/output.ts";
import { answer, type Runner } from "./answer.ts";
import type { Request } from "./gather.ts";
import { eventBase } from "./record.ts";
import { appendSetbacks } from "./setbacks.ts";

const DEADLINE_MS = 1500;

/** Answers a request within the deadline. The reply comes only once its records are stored. */
export async function answerAndStore(request: Request | undefined, runner: Runner): Promise<Reply> {
  if (!request) return runner.wire.unchanged;
  const signal = AbortSignal.timeout(DEADLINE_MS);
  const { reply, events, setbacks, settings } = await withDeadline(answer(request, runner), signal);
  if (setbacks.length > 0) await appendSetbacks(runner.state, setbacks, signal);
  if (events.length > 0) await appendRecords(runner.state, events, { ...settings, signal });
  return reply;
}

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
  const notice =
    `downshift: ${event.error_code}${cause}, so nothing was changed; see \`downshift doctor\``;
  // A broken file stops all routing until someone mends it, and few harnesses show standard error.
  const reply = cause ? wire.unchangedWith?.(notice) : undefined;
  return { ...reply ?? wire.unchanged, stderr: `${notice}\n` };
}
