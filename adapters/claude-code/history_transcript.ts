import * as z from "zod/mini";
import { parseTime } from "../../src/harness/history.ts";
import { EVERY_LINE, type Line, type Transcript, Word } from "../../src/harness/transcript.ts";
import { baseName } from "../../src/system/path.ts";
import {
  type ChildSeeker,
  childStartingWith,
  InlineChildren,
  type PastChild,
} from "./history_children.ts";
import { firstRequestTokens } from "./live_transcript.ts";
import { blocksOf, parseResponse, parseRow, type Row, UsageCounter } from "./transcript.ts";

const CHILD_FILE = /^agent-(.+)\.jsonl$/i;

// Inside a JSON string every quote is escaped, so these match a row's structure and never its text.
const CALL_WORDS = [new Word('"Task"'), new Word('"Agent"')];
const SESSION_WORDS = [...CALL_WORDS, new Word('"agent_progress"')];
const CHILD_WORDS = [new Word('_tokens"')];
const OF_A_CHILD = /"isSidechain": ?true|"agent_progress"/;
const ANSWERED_CALL = /"tool_use_id": ?"([^"]+)"/g;

const text = z.optional(z.pipe(z.nullable(z.string()), z.transform((value) => value || undefined)));
const CALL_INPUT = z.object({
  prompt: z.string(),
  description: text,
  subagent_type: text,
  model: text,
  effort: text,
  resume: text,
  team_name: text,
});

/** The tool was named `Task` before it was named `Agent`. A call that resumes a child starts none. */
function callsIn(row: Row): Pick<PastCall, "id" | "input">[] {
  return blocksOf(row, "tool_use").flatMap(({ id, name, input: given }) => {
    const input = name === "Task" || name === "Agent"
      ? CALL_INPUT.safeParse(given).data
      : undefined;
    return input && !input.resume ? { id, input } : [];
  });
}

/** A call that started a child, or tried to. */
export interface PastCall extends ChildSeeker {
  input: z.infer<typeof CALL_INPUT>;
  parent: { model?: string; effort?: string };
  cwd?: string;
  /** The version of Claude Code. */
  version?: string;
  startTokens?: number;
  result?: Row["toolUseResult"];
  /** Absent until the call has its result. */
  hasFailed?: boolean;
}

/** What one transcript shows. */
export interface Findings {
  calls: PastCall[];
  children: PastChild[];
}

/** Tells whether a file is a child's own transcript. */
export function isChildFile(name: string): boolean {
  return CHILD_FILE.test(name);
}

/** Follows the calls in one transcript. Between a call and its result, every row may matter. */
class CallTracker {
  readonly calls: PastCall[] = [];
  readonly #open = new Map<string, PastCall>();

  get isWaiting(): boolean {
    return this.#open.size > 0;
  }

  /** Tells, without parsing it, whether a line may make or answer a call. */
  concerns(line: string): boolean {
    const answers = () =>
      [...line.matchAll(ANSWERED_CALL)].some(([, id = ""]) => this.#open.has(id));
    return CALL_WORDS.some((word) => word.findIn(line, 0) < Infinity) ||
      (this.isWaiting && answers());
  }

  add(row: Row): void {
    for (const block of callsIn(row)) this.#start(block, row);
    for (const { tool_use_id: id, is_error: isError } of blocksOf(row, "tool_result")) {
      const call = this.#open.get(id);
      if (!call) continue;
      call.hasFailed = isError === true;
      call.result = row.toolUseResult;
      call.agentId = call.result?.agentId;
      this.#open.delete(id);
    }
  }

  #start({ id, input }: Pick<PastCall, "id" | "input">, row: Row): void {
    const { cwd, version, effort, message, timestamp } = row;
    const parent = { model: message?.model, effort };
    const call = {
      id,
      time: parseTime(timestamp),
      prompt: input.prompt,
      input,
      parent,
      cwd,
      version,
    };
    this.#open.set(id, call);
    this.calls.push(call);
  }
}

function parseOrSkip(line: Line, transcript: Transcript): Row | undefined {
  const row = parseRow(line.text());
  if (!row) transcript.skipped++;
  return row;
}

function readSession(transcript: Transcript, tracker: CallTracker): PastChild[] {
  const inline = new InlineChildren();
  for (const line of transcript.lines(() => tracker.isWaiting ? EVERY_LINE : SESSION_WORDS)) {
    const row = (OF_A_CHILD.test(line.raw) || tracker.concerns(line.raw)) &&
      parseOrSkip(line, transcript);
    if (!row) continue;
    inline.add(row);
    tracker.add(row);
  }
  return inline.list();
}

function readChild(
  transcript: Transcript,
  { agentId, tracker }: { agentId: string; tracker: CallTracker },
): PastChild[] {
  const counter = new UsageCounter();
  let child: PastChild | undefined;
  const wanted = () => child && !tracker.isWaiting ? CHILD_WORDS : EVERY_LINE;
  for (const line of transcript.lines(wanted)) {
    child ??= childStartingWith(parseRow(line.text()), agentId);
    counter.add(parseResponse(line.raw, line.text));
    const row = tracker.concerns(line.raw) && parseOrSkip(line, transcript);
    if (row) tracker.add(row);
  }
  return child ? [{ ...child, path: transcript.path, usage: counter.totals(child) }] : [];
}

/** Reads one transcript, be it a session's or a child's, of any version. */
export function readTranscript(transcript: Transcript): Findings {
  const agentId = CHILD_FILE.exec(baseName(transcript.path))?.[1];
  const tracker = new CallTracker();
  const children = agentId
    ? readChild(transcript, { agentId, tracker })
    : readSession(transcript, tracker);
  const startTokens = tracker.calls.length > 0 ? transcript.peek(firstRequestTokens) : undefined;
  return { calls: tracker.calls.map((call) => ({ ...call, startTokens })), children };
}
