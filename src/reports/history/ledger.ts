import type { Catalog } from "../../catalog/catalog.ts";
import { type Model, modelLookup } from "../../catalog/model.ts";
import { loadCatalog } from "../../config/catalog_file.ts";
import {
  type ChildEvent,
  type Dated,
  type DecisionEvent,
  isDecision,
  parseEvent,
} from "../../log/event.ts";
import { isInSession } from "../../log/find_recent.ts";
import { type Log, ownLog } from "../../log/log_files.ts";
import { type LogOptions, LogReader } from "../../log/reader.ts";
import type { State } from "../../state/state.ts";
import { entryOf } from "../entry_of.ts";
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
}

/** The ids by which a child that has not met its spawn yet may find it. */
type Links = Pick<ChildEvent, "session_id" | "tool_use_hash" | "linked_decision">;

function loggedModels(catalog: Catalog, harness: string): LoggedModels {
  const lookUp = modelLookup(catalog, harness);
  const known = new Map<string, Model>();
  return (id, tier) =>
    !id || id === UNKNOWN ? undefined : entryOf(known, `${id} ${tier}`, () => {
      const model = lookUp(id);
      return { ...model, tier: asTier(tier) ?? model.tier };
    });
}

/** Joins records, in any order and with any repeats, into a {@linkcode Ledger}. */
export class LedgerBuilder {
  readonly #models = new Map<string, LoggedModels>();
  readonly #runs = new Map<string, Run>();
  readonly #byDecision = new Map<string, LoggedSpawn>();
  /** Some providers number their tool calls from one in every session, so a hash may have several. */
  readonly #byCall = new Map<string, Map<string | undefined, LoggedSpawn>>();
  readonly #children = new Map<string, LoggedChild>();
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
    for (const [child, links] of this.#strays) {
      const spawn = this.#spawnOfChild(links);
      spawn?.children.push(child);
      if (spawn) this.#strays.delete(child);
    }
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
    return this.#byDecision.get(correlationId);
  }

  #modelsOf(harness: string): LoggedModels {
    return entryOf(this.#models, harness, () => loggedModels(this.catalog, harness));
  }

  #spawnOfCall({ tool_use_hash = "", session_id }: Links): LoggedSpawn | undefined {
    return this.#byCall.get(tool_use_hash)?.get(session_id || undefined);
  }

  #spawnOfChild(links: Links): LoggedSpawn | undefined {
    const { session_id, tool_use_hash = "", linked_decision = "" } = links;
    const [first] = this.#byCall.get(tool_use_hash)?.values() ?? [];
    // A run that spawned nothing is the child's own, and not another that used the same call id.
    const mayBeOwn = isInSession({ session_id: first?.run.id }, session_id) ||
      !this.#runs.has(session_id!);
    return this.#spawnOfCall(links) ?? (mayBeOwn ? first : undefined) ??
      this.spawnOf(linked_decision);
  }

  #addDecision(event: Dated<DecisionEvent>): void {
    const { correlation_id: id, tool_use_hash: call, session_id, harness, at } = event;
    const sameId = this.spawnOf(id ?? "");
    let spawn = this.#spawnOfCall(event);
    if (sameId && (call ? sameId === spawn : sameId.at === at)) return;

    // No figure needs the vector, and it would be most of a long log's memory.
    const decision = readDecision(
      { ...event, features: undefined },
      this.#modelsOf(harness || UNKNOWN),
    );
    if (spawn) spawn.decideAgain(decision);
    else {
      const key = session_id || `${harness} ${Math.floor(at / DAY_MS)}`;
      const run = entryOf(this.#runs, key, () => ({ id: session_id || undefined, spawns: [] }));
      run.spawns.push(spawn = new LoggedSpawn(decision, run));
      if (call) entryOf(this.#byCall, call, () => new Map()).set(run.id, spawn);
    }
    if (id && !sameId) this.#byDecision.set(id, spawn);
  }

  #addChild(event: Dated<ChildEvent>): void {
    const { agent_hash, tool_use_hash, session_id, linked_decision } = event;
    const id = agent_hash || tool_use_hash;
    const key = (id && `${id} ${session_id}`) || linked_decision || event.correlation_id;
    const child = entryOf(this.#children, key || crypto.randomUUID(), () => {
      const child = new LoggedChild(event.harness || UNKNOWN);
      const spawn = this.#spawnOfCall(event);
      if (spawn) spawn.children.push(child);
      else this.#strays.set(child, { session_id });
      return child;
    });
    const links = this.#strays.get(child);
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
