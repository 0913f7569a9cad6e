import { NoticeBatch } from "../../../src/harness/notices.ts";
import type { ModuleReply } from "../module_messages.ts";
import { downshift } from "./executable.ts";
import type { Host } from "./host.ts";

/** Settles as the work does, or gives undefined once the time is up. */
export async function within<Value>(
  $: Host,
  ms: number,
  work: Promise<Value>,
): Promise<Value | undefined> {
  let timer: { cancel(): void } | undefined;
  const timeUp = new Promise<undefined>((resolve) => {
    timer = $.clock.after(ms, () => resolve(undefined));
  });
  try {
    return await Promise.race([work, timeUp]);
  } finally {
    timer?.cancel();
  }
}

/** One resident process. It answers in order, so requests go out at once and take turns to read. */
interface Link {
  opened: Promise<{ token: unknown }>;
  unread: string;
  lastAnswer: Promise<unknown>;
}

const DEADLINE_MS = 2500;
/** After this many processes have failed in a row, no other is tried until the next prompt. */
const MOST_FAILURES = 2;

const unanswered = new Set<Promise<unknown>>();
let current: Link | undefined;
let failures = 0;
/** The requests that got no answer, which the next process is told of so that it logs them. */
let unlogged = 0;

function connect($: Host): Link {
  return current ??= {
    opened: downshift($, ["resident", "claude-code"]).then((start) => $.process.open(start)),
    unread: "",
    lastAnswer: Promise.resolve(),
  };
}

function discard($: Host, link: Link): void {
  if (link !== current) return;
  current = undefined;
  failures++;
  link.opened.then(({ token }) => $.process.close({ token })).catch(() => {});
}

async function readLine($: Host, link: Link, token: unknown): Promise<string> {
  while (!link.unread.includes("\n")) {
    const { stream, text = "", exit } = await $.process.read({ token });
    if (exit) throw new Error("The resident process has exited");
    if (stream === "stdout") link.unread += text;
  }
  const line = link.unread.slice(0, link.unread.indexOf("\n") + 1);
  link.unread = link.unread.slice(line.length);
  return line;
}

async function exchange($: Host, link: Link, line: string): Promise<object> {
  const { token } = await link.opened;
  const sent = $.process.send({ token, text: line });
  // One failure fails every later read too, since their answers would be out of step.
  const answer = Promise.all([sent, link.lastAnswer.then(() => readLine($, link, token))]);
  link.lastAnswer = answer;
  return JSON.parse((await answer)[1]);
}

async function askUntilAnswered($: Host, request: object): Promise<object> {
  const earlier = unlogged;
  unlogged = 0;
  const line = `${JSON.stringify({ ...request, unanswered: earlier || undefined })}\n`;
  while (failures < MOST_FAILURES) {
    const link = connect($);
    const reply = await within($, DEADLINE_MS, exchange($, link, line)).catch(() =>
      "dead" as const
    );
    if (reply && reply !== "dead") {
      failures = 0;
      return reply;
    }
    discard($, link);
    // A dead process is replaced at once, but a caller that has waited out the deadline moves on.
    if (reply !== "dead") break;
  }
  unlogged += earlier + 1;
  return {};
}

/** Starts the resident process unless it is running, and tells whether it could be started. */
export async function startResident($: Host): Promise<boolean> {
  failures = 0;
  const link = connect($);
  try {
    await link.opened;
    return true;
  } catch {
    discard($, link);
    return false;
  }
}

/** Sends one request to the resident process. Any failure gives an empty reply. */
export function ask<Reply>($: Host, request: object): Promise<Partial<Reply>> {
  const reply = askUntilAnswered($, request).catch(() => ({}));
  unanswered.add(reply);
  return reply.finally(() => unanswered.delete(reply));
}

/** Waits until all that was sent is on record and shown. Claude Code ends the process when it exits. */
export async function drain(): Promise<void> {
  await Promise.all(unanswered);
  notices.flush();
}

/** Drops our name from the start of a message, since Claude Code puts the plugin's there. */
export function withoutName(message: string): string {
  return message.replace(/^downshift: /, "");
}

/** The lines that wait to be shown as one. */
export const notices = new NoticeBatch();

/** Shows the user a line that the model never sees. */
export function showNotice($: Host, { notice }: ModuleReply): void {
  notices.add(notice, {
    show: (line) => $.ui.log(withoutName(line)),
    after: (ms, run) => $.clock.after(ms, run),
  });
}
