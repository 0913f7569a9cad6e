import type { Catalog } from "../../catalog/catalog.ts";
import { isInSession } from "../../log/find_recent.ts";
import type { RecordSink } from "../../log/log_cursor.ts";
import type { ChildRecord, DecisionRecord, LogRecord } from "../../log/parse_record.ts";
import { Child } from "./child.ts";
import { Choices } from "./choices.ts";
import { idKey, IdTable } from "./id_table.ts";
import { ModelNames, UNKNOWN } from "./model_names.ts";
import { type Run, Spawn } from "./spawn.ts";

/** A day, in milliseconds. */
export const DAY_MS = 86_400_000;

/** A hook that failed open. */
export interface HookFailure {
  at: number;
  code: string;
}

/** Everything that some logs say, with each child tied to its spawn. */
export interface History {
  runs: Run[];
  /** The children whose decision is not in the logs. */
  strays: Child[];
  failures: HookFailure[];
  /** How many lines were torn or malformed. */
  skipped: number;
}

/** The keys by which a child that has not met its spawn yet may find it. */
interface Leads {
  session?: string;
  call?: number;
  callInSession?: number;
  decision?: number;
}

const keyOf = (id: string | undefined) => id ? idKey(id) : undefined;

/** Some providers number their tool calls from one in every session. */
const keyInSession = (call: number, session = "") => idKey(`${call} ${session}`);

/** Gathers records, in any order and with any repeats, into a {@linkcode History}. */
export class Ledger implements RecordSink {
  readonly #models: ModelNames;
  readonly #choices: Choices;
  readonly #runs = new Map<string, Run>();
  readonly #byDecision = new IdTable<Spawn>();
  readonly #byCall = new IdTable<Spawn>();
  readonly #children = new IdTable<Child>();
  readonly #strays = new Map<Child, Leads>();
  readonly #failures = new IdTable<HookFailure>();
  #skipped = 0;

  constructor(catalog: Catalog) {
    this.#models = new ModelNames(catalog);
    this.#choices = new Choices(this.#models);
  }

  /** Counts a line that could not be read. */
  skip(): void {
    this.#skipped++;
  }

  /** Takes in one record. */
  add(record: LogRecord): void {
    switch (record.outcome) {
      case "resolved":
      case "child_ended":
      case "usage":
        return this.#addChild(record);
      case "error":
        return this.#failures.add(idKey(record.correlation_id || crypto.randomUUID()), {
          at: record.at,
          code: record.error_code || UNKNOWN,
        });
      default:
        return this.#addDecision(record);
    }
  }

  /** Gives what has been gathered so far. More records may be added afterwards. */
  history(): History {
    for (const [child, leads] of this.#strays) {
      const first = this.#spawnAt(leads.call);
      // A run that spawned nothing is the child's own, and not another that used the same call id.
      const isInRun = first &&
        (isInSession({ session_id: first.run.id }, leads.session) ||
          !this.#runs.has(leads.session!));
      const spawn = this.#spawnAt(leads.callInSession) ?? (isInRun ? first : undefined) ??
        (leads.decision ? this.#byDecision.get(leads.decision) : undefined);
      if (spawn) this.#adopt(spawn, child);
    }
    const runs = [...this.#runs.values()];
    for (const { spawns } of runs) spawns.sort((a, b) => a.at - b.at);
    const strays = [...this.#strays.keys()];
    return { runs, strays, failures: this.#failures.values, skipped: this.#skipped };
  }

  /** Finds the spawn that a decision made, by the decision's `correlation_id`. */
  spawnOf(correlationId: string): Spawn | undefined {
    return this.#byDecision.get(idKey(correlationId));
  }

  #spawnAt(call: number | undefined): Spawn | undefined {
    return call ? this.#byCall.get(call) : undefined;
  }

  #spawnInSession(call: number, session: string | undefined): Spawn | undefined {
    const first = this.#byCall.get(call);
    if (!first || first.run.id === (session || undefined)) return first;
    return this.#byCall.get(keyInSession(call, session || undefined));
  }

  #runOf({ session_id, harness, at }: DecisionRecord): Run {
    const key = session_id || `${harness} ${Math.floor(at / DAY_MS)}`;
    let run = this.#runs.get(key);
    if (!run) {
      // An id that was cut from a chunk of the log would keep all of the chunk in memory.
      const copy = JSON.parse(JSON.stringify(key));
      this.#runs.set(copy, run = { id: session_id ? copy : undefined, spawns: [] });
    }
    return run;
  }

  #addDecision(record: DecisionRecord): void {
    const [id, call] = [keyOf(record.correlation_id), keyOf(record.tool_use_hash)];
    const sameId = id ? this.#byDecision.get(id) : undefined;
    let spawn = call ? this.#spawnInSession(call, record.session_id) : undefined;
    if (sameId && (call ? sameId === spawn : sameId.at === record.at)) return;

    const choice = this.#choices.of(record);
    if (spawn) spawn.decideAgain(choice, record.at);
    else {
      spawn = new Spawn(choice, record.at, this.#runOf(record));
      spawn.run.spawns.push(spawn);
      if (call) {
        this.#byCall.add(this.#byCall.get(call) ? keyInSession(call, spawn.run.id) : call, spawn);
      }
    }
    if (id) this.#byDecision.add(id, spawn);
  }

  #addChild(record: ChildRecord): void {
    const { agent_hash, tool_use_hash, session_id } = record;
    const id = agent_hash || tool_use_hash;
    const name = (id && `${id} ${session_id}`) || record.linked_decision || record.correlation_id ||
      crypto.randomUUID();
    const key = idKey(name);
    let child = this.#children.get(key);
    if (!child) {
      this.#children.add(key, child = new Child(this.#models.harness(record.harness)));
      const spawn = tool_use_hash && this.#spawnInSession(idKey(tool_use_hash), session_id);
      if (spawn) this.#adopt(spawn, child);
      else this.#strays.set(child, { session: session_id });
    }
    const leads = this.#strays.get(child);
    if (leads) {
      leads.decision ??= keyOf(record.linked_decision);
      leads.call ??= keyOf(tool_use_hash);
      leads.callInSession ??= leads.call && keyInSession(leads.call, session_id || undefined);
    }
    const model = record.outcome === "child_ended"
      ? undefined
      : this.#models.find(child.harness, { id: record.final_model, tier: record.final_tier });
    child.add(record, model);
  }

  #adopt(spawn: Spawn, child: Child): void {
    spawn.adopt(child);
    this.#strays.delete(child);
  }
}
