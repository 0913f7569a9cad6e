import { loadCatalog } from "../../config/catalog_file.ts";
import { hashId } from "../../log/hash_id.ts";
import type { RecordSink } from "../../log/log_cursor.ts";
import { type Log, ownLog } from "../../log/log_files.ts";
import { LogFollower } from "../../log/log_follower.ts";
import type { State } from "../../state/state.ts";
import { type History, Ledger } from "../history/ledger.ts";
import type { Run } from "../history/spawn.ts";

/** Enough of a log's end to hold its last decision, nearly always. */
const GLANCE_BYTES = 32 * 1024;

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

const lastSpawnAt = ({ spawns }: Run) => spawns.at(-1)?.at ?? 0;

/** Picks the named run, or the one with the latest spawn. Throws if a prefix fits several. */
export function pickRun(runs: Run[], name?: SessionName): Run | undefined {
  if (!name) {
    return runs.reduce<Run | undefined>(
      (latest, run) => latest && lastSpawnAt(latest) > lastSpawnAt(run) ? latest : run,
      undefined,
    );
  }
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
): History {
  const ledger = new Ledger(loadCatalog(state));
  const sink = name ? fromFirstMention(ledger, name) : ledger;
  for (const log of logs) new LogFollower(log, bytes).finish(sink);
  return ledger.history();
}

/** Finds a session, the latest by default, near the end of some logs. Their size does not matter. */
export function findSession(
  state: State,
  { name, logs = [ownLog(state)] }: { name?: SessionName; logs?: Log[] } = {},
): { run?: Run; skipped: number } {
  if (!name && logs.length === 1) {
    const hash = pickRun(readTails(state, { logs, bytes: GLANCE_BYTES }).runs)?.id;
    if (hash) name = { word: hash, hash };
  }
  const { runs, skipped } = readTails(state, { logs, name });
  return { run: pickRun(runs, name), skipped };
}
