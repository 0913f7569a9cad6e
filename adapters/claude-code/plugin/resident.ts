import { downshift, NO_CREDENTIALS } from "./executable.ts";
import type { Host } from "./host.ts";
import { within } from "./within.ts";

const DEADLINE_MS = 2500;
/** After this many failures in a row, nothing more is tried until the next prompt. */
const MOST_FAILURES = 2;

let opening: Promise<{ token: unknown }> | undefined;
let failures = 0;
let queue: Promise<unknown> = Promise.resolve();

function open($: Host): Promise<{ token: unknown }> {
  opening ??= $.process.open({ argv: downshift("resident", "claude-code"), env: NO_CREDENTIALS });
  return opening;
}

function discard($: Host): void {
  opening?.then(({ token }) => $.process.close({ token })).catch(() => {});
  opening = undefined;
}

async function exchange($: Host, line: string): Promise<object> {
  const { token } = await open($);
  await $.process.send({ token, text: line });
  let reply = "";
  while (!reply.endsWith("\n")) {
    const { stream, text = "", exit } = await $.process.read({ token });
    if (exit) throw new Error("The resident process has exited");
    if (stream === "stdout") reply += text;
  }
  return JSON.parse(reply);
}

async function askInTurn($: Host, line: string): Promise<object> {
  while (failures < MOST_FAILURES) {
    const reply = await within($, DEADLINE_MS, exchange($, line)).catch(() => "dead" as const);
    if (reply && reply !== "dead") {
      failures = 0;
      return reply;
    }
    failures++;
    discard($);
    // A dead process is replaced at once, but a caller that has waited out the deadline moves on.
    if (reply !== "dead") break;
  }
  return {};
}

/** Starts the resident process unless it is running, and tells whether it could be started. */
export async function startResident($: Host): Promise<boolean> {
  failures = 0;
  try {
    await open($);
    return true;
  } catch {
    discard($);
    return false;
  }
}

/** Sends one request to the resident process. Any failure gives an empty reply. */
export function ask<Reply>($: Host, request: object): Promise<Partial<Reply>> {
  const reply = queue.then(() => askInTurn($, `${JSON.stringify(request)}\n`));
  queue = reply;
  return reply;
}
