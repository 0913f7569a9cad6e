import { parseTime } from "../../src/replay/delegation.ts";
import type { Transcript } from "../../src/replay/transcript.ts";
import { baseName } from "../../src/state/path.ts";
import {
  type ChildSeeker,
  childStartingWith,
  InlineChildren,
  keepFullest,
  type PastChild,
} from "./history_children.ts";
import { type CallBlock, callsIn, type HistoryRow, parseRow, resultsIn } from "./history_rows.ts";
import { firstRequestTokens } from "./parent_transcript.ts";
import { UsageCounter } from "./transcript_usage.ts";

const CHILD_FILE = /^agent-(.+)\.jsonl$/i;

// Inside a JSON string every quote is escaped, so these match a row's structure and never its text.
const CALL = /"name": ?"(?:Task|Agent)"/;
const RESULT = /"status": ?"(?:completed|async_launched|teammate_spawned)"|"is_error": ?true/;
const SIDECHAIN = /"isSidechain": ?true/;
const ANSWERED_CALL = /"tool_use_id": ?"([^"]+)"/g;
const FIRST_ROW = /"parentUuid": ?null|"fork-context-ref"/;

const anyOf = (...patterns: RegExp[]) => new RegExp(patterns.map(({ source }) => source).join("|"));
const SESSION_ROWS = anyOf(CALL, RESULT, SIDECHAIN);
const CHILD_ROWS = anyOf(/"assistant"/, RESULT, FIRST_ROW);

/** A call that started a child, or tried to. */
export interface PastCall extends ChildSeeker {
  input: CallBlock["input"];
  parent: { model?: string; effort?: string };
  cwd?: string;
  /** The version of Claude Code. */
  version?: string;
  startTokens?: number;
  result?: HistoryRow["toolUseResult"];
  hasFailed?: boolean;
}

/** All that the transcripts so far have shown, by call id and by child id. */
export interface Findings {
  calls: Map<string, PastCall>;
  children: Map<string, PastChild>;
}

/** Tells whether a file is a child's own transcript. */
export function isChildFile(name: string): boolean {
  return CHILD_FILE.test(name);
}

/** Gives the calls that are new. A resumed or forked session repeats its earlier rows. */
function noteCalls(row: HistoryRow, { calls }: Findings): PastCall[] {
  const { cwd, version, effort, message, timestamp } = row;
  return callsIn(row).filter(({ id }) => !calls.has(id)).map(({ id, input }) => {
    const parent = { model: message?.model, effort };
    const time = parseTime(timestamp);
    const call = { id, time, prompt: input.prompt, input, parent, cwd, version };
    calls.set(id, call);
    return call;
  });
}

function noteResults(row: HistoryRow, { calls }: Findings): void {
  for (const { tool_use_id: id, is_error: isError } of resultsIn(row)) {
    const call = calls.get(id);
    if (!call) continue;
    call.hasFailed = isError === true;
    call.result ??= row.toolUseResult;
    call.agentId = call.result?.agentId;
  }
}

function tellsOfCall(line: string, { calls }: Findings): boolean {
  if (CALL.test(line)) return true;
  for (const [, id = ""] of line.matchAll(ANSWERED_CALL)) if (calls.has(id)) return true;
  return false;
}

/** Adds what one transcript shows, be it a session's or a child's, of any version. */
export function readTranscript(transcript: Transcript, findings: Findings): void {
  const { path } = transcript;
  const agentId = CHILD_FILE.exec(baseName(path))?.[1];
  const counter = new UsageCounter();
  const inline = new InlineChildren();
  const fresh: PastCall[] = [];
  let own: PastChild | undefined;

  for (const line of transcript.lines(agentId ? CHILD_ROWS : SESSION_ROWS)) {
    if (agentId) {
      own ??= childStartingWith(parseRow(line), agentId);
      counter.add(line);
    }
    const isInline = !agentId && SIDECHAIN.test(line);
    if (!isInline && !tellsOfCall(line, findings)) continue;
    const row = parseRow(line);
    if (!row) {
      transcript.skipped++;
      continue;
    }
    if (isInline && row.isSidechain) inline.add(row, line);
    fresh.push(...noteCalls(row, findings));
    noteResults(row, findings);
  }

  const children = own ? [{ ...own, path, usage: counter.totals() }] : inline.list();
  for (const child of children) keepFullest(findings.children, child);
  const startTokens = fresh.length > 0 ? transcript.peek(firstRequestTokens) : undefined;
  for (const call of fresh) call.startTokens = startTokens;
}
