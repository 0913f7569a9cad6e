import type { Catalog } from "../core/catalog/catalog.ts";
import { type Model, pricedLookup } from "../core/catalog/model.ts";
import {
  type ChildEvent,
  type Dated,
  type DecisionEvent,
  isDecision,
  parseEvent,
} from "../store/log/event.ts";
import { type Log, ownLog } from "../store/log/files.ts";
import { type LogOptions, LogReader } from "../store/log/reader.ts";
import { isInSession } from "../store/log/recent.ts";
import { loadCatalog } from "../store/settings/catalog_file.ts";
import type { State } from "../store/state.ts";
import { entryOf } from "../system/memo.ts";
import { asTier, type LoggedModels, readDecision, UNKNOWN } from "./logged_decision.ts";
import { LoggedChild, LoggedSpawn, type Run } from "./logged_spawn.ts";

/** A day, in milliseconds. */
export const DAY_MS = 86_400_000;

/** Everything that some logs say, with each child tied to its spawn. */
export interface Ledger {
  runs: Run[];
  /** The children whose decision is not in the logs. */
  strays: LoggedChild[];
  /** The hooks that failed open. */
  failures: { at: number; code: string }[];
  /** How many lines were torn or malformed. */
  skipped: number;
  /** In a part of a ledger, tells which spawns of its runs count. */
  includes?(spawn: LoggedSpawn): boolean;
}

/** The ids by which a child that has not met its spawn yet may find it. */
type Links = Pick<ChildEvent, "session_id" | "tool_use_hash" | "linked_decision">;

/** What one session's ids stand for. */
interface SessionIds {
  calls: Map<string, LoggedSpawn>;
  children: Map<string, LoggedChild>;
}

const newSessionIds = (): SessionIds => ({ calls: new Map(), children: new Map() });

function loggedModels(catalog: Catalog, harness: string): LoggedModels {
  const lookUp = pricedLookup(catalog, harness);
  const known = new Map<string, Model[]>();
  return (id, word) => {
    if (!id || id === UNKNOWN) return undefined;
    const models = entryOf(known, id, () => [lookUp(id)]);
    const tier = asTier(word) ?? models[0]!.tier;
    return models.find((model) => model.tier === tier) ??
      models[models.push({ ...models[0]!, tier }) - 1];
  };
}

/** Joins records, in any order and with any repeats, into a {@linkcode Ledger}. */
export class LedgerBuilder {
  readonly #models = new Map<string, LoggedModels>();
  readonly #runs = new Map<string, Run>();
  /** By the session's id, since some providers number their tool calls from one in each. */
  readonly #sessions = new Map<string, SessionIds>();
  /** Records of one session mostly come together, and comparing an id is quicker than looking it up. */
  #lastSession?: { id: string; ids: SessionIds };
  readonly #byDecision = new Map<string, LoggedSpawn>();
  /** The spawns not in that map yet. Their calls tell them apart, so most readers never need it. */
  readonly #unindexed: LoggedSpawn[] = [];
  readonly #strays = new Map<LoggedChild, Links>();
  readonly #failures = new Map<string, Ledger["failures"][number]>();

  constructor(readonly catalog: Catalog) {}

  /** Takes in one record. */
  add(event: Dated): void {
    if (isDecision(event)) return this.#addDecision(event);
    if (event.outcome !== "error") return this.#addChild(event);
    const failure = { at: event.at, code: event.error_code || UNKNOWN };
    entryOf(this.#failures, event.correlation_id || crypto.randomUUID(), () => failure);
  }

  /** Gives what has been taken in so far. More records may be added afterwards. */
  build(skipped = 0): Ledger {
    if (this.#strays.size > 0) this.#linkStrays();
    const runs = [...this.#runs.values()];
    for (const { spawns } of runs) spawns.sort((a, b) => a.at - b.at);
    return {
      runs,
      strays: [...this.#strays.keys()],
      failures: [...this.#failures.values()],
      skipped,
    };
  }

  /** Finds the spawn that a decision made, by the decision's `correlation_id`. */
  spawnOf(correlationId: string): LoggedSpawn | undefined {
    for (const spawn of this.#unindexed.splice(0)) this.#index(spawn.decision.id, spawn);
    return this.#byDecision.get(correlationId);
  }

  #index(id: string | undefined, spawn: LoggedSpawn): void {
    if (id) entryOf(this.#byDecision, id, () => spawn);
  }

  #modelsOf(harness: string): LoggedModels {
    return entryOf(this.#models, harness, () => loggedModels(this.catalog, harness));
  }

  #idsOf({ session_id: id = "" }: Links): SessionIds {
    if (this.#lastSession?.id !== id) {
      this.#lastSession = { id, ids: entryOf(this.#sessions, id, newSessionIds) };
    }
    return this.#lastSession.ids;
  }

  #linkStrays(): void {
    const everyCall = [...this.#sessions.values()].flatMap(({ calls }) => [...calls]);
    const firstOfCall = new Map(everyCall.reverse());
    for (const [child, links] of this.#strays) {
      const { session_id, tool_use_hash = "", linked_decision = "" } = links;
      const first = firstOfCall.get(tool_use_hash);
      // A run that spawned nothing is the child's own, and not another that used the same call id.
      const mayBeOwn = isInSession({ session_id: first?.run.id }, session_id) ||
        !this.#runs.has(session_id!);
      const spawn = this.#idsOf(links).calls.get(tool_use_hash) ?? (mayBeOwn ? first : undefined) ??
        this.spawnOf(linked_decision);
      spawn?.adopt(child);
      if (spawn) this.#strays.delete(child);
    }
  }

  #addDecision(event: Dated<DecisionEvent>): void {
    const { correlation_id: id, tool_use_hash: call, session_id, harness, at } = event;
    const { calls } = this.#idsOf(event);
    const earlier = call ? calls.get(call) : undefined;
    if (id && (call ? earlier?.decision.id === id : this.spawnOf(id)?.at === at)) return;

    const decision = readDecision(event, this.#modelsOf(harness || UNKNOWN));
    if (earlier) {
      for (const { id } of [earlier.decision, decision]) this.#index(id, earlier);
      return earlier.decideAgain(decision);
    }
    const key = session_id || `${harness} ${Math.floor(at / DAY_MS)}`;
    const run = entryOf(this.#runs, key, () => ({ id: session_id || undefined, spawns: [] }));
    const spawn = new LoggedSpawn(decision, run);
    run.spawns.push(spawn);
    this.#unindexed.push(spawn);
    if (call) calls.set(call, spawn);
  }

  #addChild(event: Dated<ChildEvent>): void {
    const { agent_hash, tool_use_hash, session_id, linked_decision } = event;
    const { calls, children } = this.#idsOf(event);
    const id = agent_hash || tool_use_hash || linked_decision || event.correlation_id ||
      crypto.randomUUID();
    let child = children.get(id);
    if (!child) {
      const spawn = calls.get(tool_use_hash ?? "");
      children.set(id, child = new LoggedChild(event.harness || UNKNOWN));
      if (spawn) spawn.adopt(child);
      else this.#strays.set(child, { session_id });
    }
    const links = this.#strays.size > 0 && this.#strays.get(child);
    if (links) {
      links.linked_decision ||= linked_decision;
      links.tool_use_hash ||= tool_use_hash;
    }
    const named = event.outcome === "child_ended" ? undefined : event;
    child.add(event, this.#modelsOf(child.harness)(named?.final_model, named?.final_tier));
  }
}

/** Options for {@linkcode readLedger}. */
export interface LedgerSources extends Omit<LogOptions<Dated>, "parse"> {
  /** This machine's by default. */
  logs?: Log[];
}

/** Reads some logs, with their rotated files, into a ledger. */
export function readLedger(
  state: State,
  { logs = [ownLog(state)], ...options }: LedgerSources = {},
): Ledger {
  const builder = new LedgerBuilder(loadCatalog(state));
  let skipped = 0;
  for (const log of logs) {
    const reader = new LogReader(log, { ...options, parse: parseEvent });
    for (const event of reader) builder.add(event);
    skipped += reader.skipped;
  }
  return builder.build(skipped);
}
