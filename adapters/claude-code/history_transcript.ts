import * as z from "zod/mini";
import { parseTime } from "../../src/harness/history.ts";
import { RequestLog, type Requests } from "../../src/harness/history_requests.ts";
import { EVERY_LINE, type Line, type Transcript, Word } from "../../src/harness/transcript.ts";
import { baseName } from "../../src/system/path.ts";
import {
  childFrom,
  type ChildSeeker,
  InlineChildren,
  logResponse,
  type PastChild,
} from "./history_children.ts";
import { firstRequestTokens } from "./live_transcript.ts";
import { blocksOf, parseResponse, parseRow, type Row } from "./transcript.ts";

const CHILD_FILE = /^agent-(.+)\.jsonl$/i;

// Inside a JSON string every quote is escaped, so these match a row's structure and never its text.
const CALL_WORDS = [new Word('"Task"'), new Word('"Agent"')];
const CHILD_WORDS = [new Word('_tokens"')];
const OF_A_CHILD = /"isSidechain": ?true|"agent_progress"/;
/** A row of the session's own, as Claude Code writes it, and whether it is no response. */
const OWN_ROW =
  /^\{[^{]*"isSidechain":false,[^{]*?"(?:(attachment":|message":\{"role":"user")|message":)/;
const TIMESTAMP = /"timestamp": ?"([^"]+)"/g;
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
  input: z.infer<typeof CALL_INPUT> & { isInWorkflow?: boolean };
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
  path: string;
  calls: PastCall[];
  children: PastChild[];
  /** The session's own requests. A child's transcript has none. */
  requests?: Requests;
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

  /** Tells, without parsing it, whether a line may answer a call. */
  isAnswer(line: string): boolean {
    return this.isWaiting &&
      [...line.matchAll(ANSWERED_CALL)].some(([, id = ""]) => this.#open.has(id));
  }

  /** Tells the same of making or answering one. */
  concerns(line: string): boolean {
    return CALL_WORDS.some((word) => word.findIn(line, 0) < Infinity) || this.isAnswer(line);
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

/** A row's own time comes after its message, in which a tool's input may hold another. */
function timeIn(raw: string): number | undefined {
  TIMESTAMP.lastIndex = Math.max(0, raw.lastIndexOf('"timestamp":'));
  return parseTime(TIMESTAMP.exec(raw)?.[1]);
}

function logLine(log: RequestLog, { raw, text }: Line): void {
  const response = parseResponse(raw, text);
  if (response) logResponse(log, response, timeIn(raw));
}

function readSession(transcript: Transcript, tracker: CallTracker) {
  const [inline, log] = [new InlineChildren(), new RequestLog()];
  for (const line of transcript.lines(() => EVERY_LINE)) {
    // Most bytes are the output of tools, which need not even be searched.
    const own = OWN_ROW.exec(line.raw);
    const mayBeChilds = !own && OF_A_CHILD.test(line.raw);
    if (!own?.[1] && !mayBeChilds) logLine(log, line);
    const matters = own?.[1]
      ? tracker.isAnswer(line.raw)
      : mayBeChilds || tracker.concerns(line.raw);
    const row = matters && parseOrSkip(line, transcript);
    if (!row) continue;
    if (mayBeChilds && row.type === "assistant" && !row.isSidechain) logLine(log, line);
    inline.add(row);
    tracker.add(row);
  }
  return { children: inline.list(), requests: log.pack() };
}

function readChild(transcript: Transcript, { id, tracker }: { id: string; tracker: CallTracker }) {
  const log = new RequestLog();
  let start: { row?: Row } | undefined;
  for (
    const line of transcript.lines(() => start && !tracker.isWaiting ? CHILD_WORDS : EVERY_LINE)
  ) {
    start ??= { row: parseRow(line.text()) };
    logLine(log, line);
    const row = tracker.concerns(line.raw) && parseOrSkip(line, transcript);
    if (row) tracker.add(row);
  }
  return {
    children: start ? [{ ...childFrom(start.row, { id, log }), path: transcript.path }] : [],
  };
}

/** Reads one transcript, be it a session's or a child's, of any version. */
export function readTranscript(transcript: Transcript): Findings {
  const { path } = transcript;
  const id = CHILD_FILE.exec(baseName(path))?.[1];
  const tracker = new CallTracker();
  const found = id ? readChild(transcript, { id, tracker }) : readSession(transcript, tracker);
  const startTokens = tracker.calls.length > 0 ? transcript.peek(firstRequestTokens) : undefined;
  return { ...found, path, calls: tracker.calls.map((call) => ({ ...call, startTokens })) };
}
