import { hashId } from "../store/hash_id.ts";
import { type Dated, isDecision, parseEvent } from "../store/log/event.ts";
import { type Log, ownLog } from "../store/log/files.ts";
import { LogReader } from "../store/log/reader.ts";
import { RECENT_BYTES } from "../store/log/recent.ts";
import { loadCatalog } from "../store/settings/catalog_file.ts";
import type { State } from "../store/state.ts";
import { type Ledger, LedgerBuilder, type LedgerSources } from "./ledger.ts";
import type { Run } from "./logged_spawn.ts";

/** How far apart two sound clocks may be. */
const CLOCK_SLACK_MS = 60_000;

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

/** Follows some logs from near their ends, and knows which run is the live one. */
export class LogFollower {
  readonly #builder: LedgerBuilder;
  readonly #readers: LogReader<Dated>[];
  /** Each log's last decision. The order of writing is trusted, since a clock may have been wrong. */
  readonly #lasts = new Map<LogReader<Dated>, Dated>();

  constructor(state: State, { logs = [ownLog(state)], ...options }: LedgerSources) {
    this.#builder = new LedgerBuilder(loadCatalog(state));
    this.#readers = logs.map((log) =>
      new LogReader(log, { tailBytes: RECENT_BYTES, ...options, parse: parseEvent })
    );
  }

  /** Takes in what has been added. With `toEnd` it also closes the logs. */
  read({ toEnd = true } = {}): Ledger & { live?: Run } {
    for (const reader of this.#readers) {
      for (const event of toEnd ? reader : reader.readOn()) {
        this.#builder.add(event);
        if (isDecision(event) && !isAhead(event.at)) this.#lasts.set(reader, event);
      }
    }
    const ledger = this.#builder.build(
      this.#readers.reduce((sum, { skipped }) => sum + skipped, 0),
    );
    const [last] = [...this.#lasts.values()].sort((a, b) => b.at - a.at);
    return { ...ledger, live: liveRun(ledger.runs, last) };
  }
}

/** Picks the run of the last decision or, if every one is in the future, the latest run. */
function liveRun(runs: Run[], last: Dated | undefined): Run | undefined {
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

/** Finds a session, the live one by default, near the end of some logs. Their size does not matter. */
export function findSession(
  state: State,
  { name, logs }: { name?: SessionName; logs?: Log[] } = {},
): { run?: Run; skipped: number } {
  // Parsing only the named session's lines keeps a status line quick.
  const holding = name && [name.hash, name.word, name.word.toLowerCase()];
  const { runs, live, skipped } = new LogFollower(state, { logs, holding }).read();
  return { run: name ? namedRun(runs, name) : live, skipped };
}
