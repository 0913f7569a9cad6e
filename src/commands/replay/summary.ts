import type { Delegation } from "../../harness/history.ts";
import { Tokens } from "../../ledger/buckets.ts";
import { compareNames, Tally } from "../../ledger/tally.ts";
import { entryOf } from "../../system/memo.ts";
import type { Replayed } from "./replay.ts";

/** Some delegations, and the tokens of those whose child was observed. */
export class Group {
  delegations = 0;
  /** It has one record for each observed child. */
  readonly #tokens = new Tokens();

  /** Adds one delegation. */
  add(delegation: Delegation): void {
    this.delegations++;
    const tokens = tokensOf(delegation);
    if (tokens) this.#tokens.add(tokens);
  }

  /** The tokens, or undefined if the group has children and none was observed. */
  get tokens(): Tokens | undefined {
    return this.delegations > 0 && this.#tokens.records === 0 ? undefined : this.#tokens;
  }

  /** How many children's tokens were not observed. */
  get unobserved(): number {
    return this.delegations - this.#tokens.records;
  }
}

/** Some delegations, and those of them that would have moved down. */
export class Split {
  readonly all = new Group();
  readonly moved = new Group();

  /** Adds one delegation. */
  add({ delegation, fate }: Replayed): void {
    this.all.add(delegation);
    if (fate === "moved_down") this.moved.add(delegation);
  }
}

/** The figures of a replay, for every view. Each list has its largest entry first. */
export interface Summary {
  total: Split;
  fates: Tally;
  /** The moves down, from one tier to another. */
  moves: { from: string; to: string; group: Group }[];
  byAgentType: [string, Split][];
  byHarness: [string, Split][];
  reasons: Tally;
  profiles: Tally;
}

/** Sums one child's tokens into a single record, or gives undefined if they were not observed. */
export function tokensOf({ usage }: Delegation): Tokens | undefined {
  if (usage.length === 0) return undefined;
  const tokens = Object.assign(new Tokens(), { records: 1 });
  for (const kind of ["input", "output", "cacheRead", "cacheWrite"] as const) {
    for (const one of usage) tokens[kind] += one[kind];
  }
  return tokens;
}

/** Names a delegation's agent type. A call that names none gets the harness's default. */
export function agentTypeOf({ spawn }: Delegation): string {
  return spawn.task.agentType ?? "default";
}

function splitBy(replayed: Replayed[], nameOf: (delegation: Delegation) => string) {
  const splits = new Map<string, Split>();
  for (const one of replayed) entryOf(splits, nameOf(one.delegation), () => new Split()).add(one);
  return [...splits].sort(([nameA, a], [nameB, b]) =>
    b.all.delegations - a.all.delegations || compareNames(nameA, nameB)
  );
}

function movesOf(replayed: Replayed[]): Summary["moves"] {
  const moves = new Map<string, Summary["moves"][number]>();
  for (const { decision, delegation, fate } of replayed) {
    if (fate !== "moved_down") continue;
    const [from, to] = [decision.current?.tier ?? "unknown", decision.target?.tier ?? "unknown"];
    entryOf(moves, `${from} ${to}`, () => ({ from, to, group: new Group() })).group.add(delegation);
  }
  return [...moves.values()].sort((a, b) => b.group.delegations - a.group.delegations);
}

/** Works out the figures of a replay. */
export function summarise(replayed: Replayed[]): Summary {
  const [total, fates, reasons, profiles] = [new Split(), new Tally(), new Tally(), new Tally()];
  for (const one of replayed) {
    total.add(one);
    fates.add(one.fate);
    profiles.add(one.profile);
    if (one.reason) reasons.add(one.reason);
  }
  return {
    total,
    fates,
    reasons,
    profiles,
    moves: movesOf(replayed),
    byAgentType: splitBy(replayed, agentTypeOf),
    byHarness: splitBy(replayed, ({ capabilities }) => capabilities.harness),
  };
}
