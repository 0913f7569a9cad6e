import { loadCatalog } from "../../config/catalog_file.ts";
import { hashId } from "../../log/hash_id.ts";
import type { RecordSink } from "../../log/log_cursor.ts";
import { type Log, ownLog } from "../../log/log_files.ts";
import { LogFollower } from "../../log/log_follower.ts";
import type { LogRecord } from "../../log/parse_record.ts";
import type { State } from "../../state/state.ts";
import { type History, Ledger } from "../history/ledger.ts";
import type { Run } from "../history/spawn.ts";

/** Enough of a log's end to hold its last decision, nearly always. */
const GLANCE_BYTES = 32 * 1024;
/** How far apart two sound clocks may be. */
const CLOCK_SLACK_MS = 60_000;
const NOT_DECISIONS: unknown[] = ["resolved", "child_ended", "usage", "error"];

/** Tells whether a record's time comes from a clock that ran ahead. */
export const isAhead = (at: number): boolean => at > Date.now() + CLOCK_SLACK_MS;

/** A session as the user names it: its raw id, its hash, or the start of its hash. */
export interface SessionName {
  word: string;
  /** The hash that the log would hold if the word were the raw id. */
  hash: string;
}

/** Reads what the user gave as a session. */
export async function sessionName(word: string): Promise<SessionName> {
  return { word, hash: await hashId(word) };
}

/** Tells whether a word could be a hash, or the start of one. */
export function isHashLike(word: string): boolean {
  return /^[0-9a-f]{8,64}$/i.test(word);
}

/**
 * Passes a log's records on, and notes its last decision. The order of writing is trusted over the
 * times, since a clock may have been wrong; a decision dated in the future is not the live one.
 */
export class LastDecision implements RecordSink {
  record?: LogRecord;

  constructor(readonly ledger: Ledger) {}

  add(record: LogRecord): void {
    this.ledger.add(record);
    if (!NOT_DECISIONS.includes(record.outcome) && !isAhead(record.at)) this.record = record;
  }

  skip(): void {
    this.ledger.skip();
  }
}

/** Picks the run of the logs' last decision or, if every one is in the future, the latest run. */
export function liveRun(runs: Run[], logs: LastDecision[]): Run | undefined {
  const [last] = logs.flatMap(({ record }) => record ?? []).sort((a, b) => b.at - a.at);
  const isLive = ({ id, spawns }: Run) =>
    last?.session_id ? id === last.session_id : !id && spawns.some(({ at }) => at === last?.at);
  const lastSpawnAt = ({ spawns }: Run) => spawns.at(-1)?.at ?? 0;
  return runs.find(isLive) ?? runs.toSorted((a, b) => lastSpawnAt(a) - lastSpawnAt(b)).at(-1);
}

/** Picks the named run. Throws if a prefix fits several. */
export function namedRun(runs: Run[], name: SessionName): Run | undefined {
  const exact = runs.find(({ id }) => id === name.hash || id === name.word);
  if (exact || !isHashLike(name.word)) return exact;
  const fitting = runs.filter(({ id }) => id?.startsWith(name.word.toLowerCase()));
  if (fitting.length <= 1) return fitting[0];
  throw new RangeError(
    `"${name.word}" starts ${fitting.length} sessions' hashes. Give more of it.`,
  );
}

/** Passes over all that comes before the first mention of a session. */
function fromFirstMention(ledger: Ledger, { word, hash }: SessionName): RecordSink {
  const marks = [hash, word, word.toLowerCase()];
  let isMentioned = false;
  return {
    add: (record) => ledger.add(record),
    skip: () => ledger.skip(),
    ignores: (text) => !(isMentioned ||= marks.some((mark) => text.includes(mark))),
  };
}

function readTails(
  state: State,
  { logs, bytes, name }: { logs: Log[]; bytes?: number; name?: SessionName },
): History & { lasts: LastDecision[] } {
  const ledger = new Ledger(loadCatalog(state));
  const named = name && fromFirstMention(ledger, name);
  const lasts = logs.map((log) => {
    const last = new LastDecision(ledger);
    new LogFollower(log, bytes).finish(named ?? last);
    return last;
  });
  return { ...ledger.history(), lasts };
}

/** Finds a session, the live one by default, near the end of some logs. Their size does not matter. */
export function findSession(
  state: State,
  { name, logs = [ownLog(state)] }: { name?: SessionName; logs?: Log[] } = {},
): { run?: Run; skipped: number } {
  if (!name && logs.length === 1) {
    const hash = readTails(state, { logs, bytes: GLANCE_BYTES }).lasts[0]?.record?.session_id;
    if (hash) name = { word: hash, hash };
  }
  const { runs, skipped, lasts } = readTails(state, { logs, name });
  return { run: name ? namedRun(runs, name) : liveRun(runs, lasts), skipped };
}
