import type { Model } from "../../catalog/model.ts";
import type { ChildStatus, Verification } from "../../log/event.ts";
import type { ChildRecord, UsageRecord } from "../../log/parse_record.ts";
import { type Few, itemsOf, withItem } from "./few.ts";
import { idKey } from "./id_table.ts";

/** The tokens of one child on one model. The four counts do not overlap. */
export interface Usage {
  at: number;
  /** The model that the API reported. */
  model?: Model;
  /** The {@linkcode idKey} of the turn, or 0. */
  part: number;
  isHonoured?: boolean;
  verification?: Verification;
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
}

/** Every status. Where two of a child's share a timestamp, the later one here counts. */
export const STATUSES: readonly ChildStatus[] = [
  "launched",
  "unknown",
  "completed",
  "stopped",
  "interrupted",
  "error",
];

const FIRST_KNOWN_END = STATUSES.indexOf("completed");
const VERIFICATIONS: readonly Verification[] = ["passed", "failed", "none"];

/** Adds up the four counts. */
export function totalTokens(usage: Usage): number {
  return usage.input + usage.output + usage.cacheRead + usage.cacheWrite;
}

function readUsage(record: UsageRecord, model: Model | undefined): Usage {
  const cacheWrite = record.cache_write_tokens ?? 0;
  // With neither id, the record may be of any child of its decision, so it replaces only itself.
  const isNamed = record.agent_hash || record.tool_use_hash;
  const part = isNamed ? record.usage_part : record.correlation_id || crypto.randomUUID();
  return {
    at: record.at,
    model,
    part: part ? idKey(part) : 0,
    isHonoured: record.rewrite_honored ?? undefined,
    verification: VERIFICATIONS.find((result) => result === record.verification),
    input: record.input_tokens ?? 0,
    output: record.output_tokens ?? 0,
    cacheRead: Math.max(0, (record.cached_tokens ?? 0) - cacheWrite),
    cacheWrite,
  };
}

/** Tells whether one end of a child overrides another. An unknown one never hides a known one. */
export function endsLater(a: Pick<Child, "status" | "statusAt">, b: Child): boolean {
  const [rankA, rankB] = [STATUSES.indexOf(a.status!), STATUSES.indexOf(b.status!)];
  const goesByTime = a.statusAt !== b.statusAt &&
    (rankA === rankB || Math.min(rankA, rankB) >= FIRST_KNOWN_END);
  return goesByTime ? a.statusAt > b.statusAt : rankA > rankB;
}

/** What the log says about one child. The records may come in any order, and more than once. */
export class Child {
  status?: ChildStatus;
  statusAt = 0;
  /** The model that the harness said it started on. */
  model?: Model;
  /** What the harness said of the rewrite when the child started. */
  isHonoured?: boolean;
  #usage: Few<Usage>;

  constructor(readonly harness: string) {}

  /** Its tokens, by model and turn. */
  get usage(): readonly Usage[] {
    return itemsOf(this.#usage);
  }

  /** Takes in one of the child's records. `model` is the one that the record names. */
  add(record: ChildRecord, model: Model | undefined): void {
    if (record.outcome === "usage") return this.#addUsage(readUsage(record, model));
    if (record.outcome === "child_ended") return this.#addStatus(record.child_status, record.at);
    if (this.isHonoured === false) return;
    this.model = model ?? this.model;
    this.isHonoured = record.error_code ? false : record.rewrite_honored ?? this.isHonoured;
  }

  #addStatus(word: string | undefined, statusAt: number): void {
    const status = STATUSES.find((status) => status === word) ?? "unknown";
    if (!endsLater({ status, statusAt }, this)) return;
    this.status = status;
    this.statusAt = statusAt;
  }

  #addUsage(usage: Usage): void {
    const earlier = this.usage.find(({ model, part }) =>
      part === usage.part && model?.id === usage.model?.id
    );
    if (!earlier) this.#usage = withItem(this.#usage, usage);
    else if ((usage.at - earlier.at || totalTokens(usage) - totalTokens(earlier)) >= 0) {
      Object.assign(earlier, usage);
    }
  }
}
