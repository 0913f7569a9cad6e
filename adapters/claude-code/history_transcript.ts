import { Buffer } from "node:buffer";
import * as z from "zod/mini";
import { parseTime, type TranscriptReader } from "../../src/harness/history.ts";
import { firstSize, RequestLog, type Requests } from "../../src/harness/history_requests.ts";
import { EVERY_LINE, type Line, type Transcript, Word } from "../../src/harness/transcript.ts";
import { baseName } from "../../src/system/path.ts";
import {
  childFrom,
  type ChildSeeker,
  InlineChildren,
  logResponse,
  type PastChild,
} from "./history_children.ts";
import { blocksOf, parseResponse, parseRow, type Row } from "./transcript.ts";

const CHILD_FILE = /^agent-(.+)\.jsonl$/i;

// Inside a JSON string every quote is escaped, so these match a row's structure and never its text.
const CALL_WORDS = [new Word('"Task"'), new Word('"Agent"')];
const CHILD_WORDS = [new Word('_tokens"')];
const OF_A_CHILD = /"isSidechain": ?true|"agent_progress"/;
/** A row of the session's own, as Claude Code writes it, and either that it is no response, or its id. */
const OWN_ROW =
  /^\{"parentUuid":[^,]*,"isSidechain":false,[^{]*"(?:(attachment":|message":\{"role":"user")|message":(?:\{(?:"model":"[^"]*",)?"id":"([^"]+)")?)/;
/** The fields that follow a row's time are nearly always shorter than this. */
const TAIL_LENGTH = 500;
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
  let last;
  TIMESTAMP.lastIndex = Math.max(0, raw.length - TAIL_LENGTH);
  for (let match; (match = TIMESTAMP.exec(raw));) last = match[1];
  return parseTime(last ?? [...raw.matchAll(TIMESTAMP)].at(-1)?.[1]);
}

/** Logs the responses in a thread's lines. Of a run of one response's rows, only the last is read. */
class ResponseReader {
  readonly #log = new RequestLog();
  #held = "";
  #heldId?: string;

  /** Takes the next line that may hold a response, with its message's id if that is known. */
  add(raw: string, id?: string): void {
    if (!id || id !== this.#heldId) this.flush();
    this.#held = raw;
    this.#heldId = id;
  }

  /** Ends the run, as any other row does: some gateways give every response one id. */
  flush(): RequestLog {
    const raw = this.#held;
    const response = raw && parseResponse(raw, () => Buffer.from(raw, "latin1").toString().trim());
    if (response) logResponse(this.#log, response, timeIn(raw));
    this.#held = "";
    this.#heldId = undefined;
    return this.#log;
  }
}

function readSession(transcript: Transcript, tracker: CallTracker) {
  const [inline, responses] = [new InlineChildren(), new ResponseReader()];
  for (const line of transcript.lines(() => EVERY_LINE)) {
    const { raw } = line;
    const own = OWN_ROW.exec(raw);
    // Most bytes are the output of tools, which need not even be searched.
    const isInput = own?.[1] !== undefined;
    const mayBeChilds = !own && OF_A_CHILD.test(raw);
    if (isInput || mayBeChilds) responses.flush();
    else responses.add(raw, own?.[2]);
    const matters = isInput ? tracker.isAnswer(raw) : mayBeChilds || tracker.concerns(raw);
    const row = matters && parseOrSkip(line, transcript);
    if (!row) continue;
    if (mayBeChilds && row.type === "assistant" && !row.isSidechain) responses.add(raw);
    inline.add(row);
    tracker.add(row);
  }
  return { children: inline.list(), requests: responses.flush().pack() };
}

function readChild(transcript: Transcript, { id, tracker }: { id: string; tracker: CallTracker }) {
  const responses = new ResponseReader();
  let start: { row?: Row } | undefined;
  for (
    const line of transcript.lines(() => start && !tracker.isWaiting ? CHILD_WORDS : EVERY_LINE)
  ) {
    start ??= { row: parseRow(line.text()) };
    responses.add(line.raw);
    const row = tracker.concerns(line.raw) && parseOrSkip(line, transcript);
    if (row) tracker.add(row);
  }
  const log = responses.flush();
  return {
    children: start ? [{ ...childFrom(start.row, { id, log }), path: transcript.path }] : [],
  };
}

function readTranscript(transcript: Transcript): Findings {
  const { path } = transcript;
  const id = CHILD_FILE.exec(baseName(path))?.[1];
  const tracker = new CallTracker();
  const found = id ? readChild(transcript, { id, tracker }) : readSession(transcript, tracker);
  const startTokens = firstSize("requests" in found ? found.requests : found.children[0]?.requests);
  return { ...found, path, calls: tracker.calls.map((call) => ({ ...call, path, startTokens })) };
}

/** Reads a session's transcript or a child's, of any version. Its first row may be of any kind. */
export const reader: TranscriptReader<Findings> = { recognises: () => true, read: readTranscript };
