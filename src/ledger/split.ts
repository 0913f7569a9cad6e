import { entryOf } from "../system/memo.ts";
import type { Ledger } from "./ledger.ts";
import type { LoggedDecision } from "./logged_decision.ts";

/** What figures can be split by. An empty name stands for none. */
export const SPLITS = {
  label: ({ label = "" }: LoggedDecision) => label,
  agent: ({ agentName, agentType }: LoggedDecision) => agentName ?? agentType,
};

/** One of the {@linkcode SPLITS}. */
export type Split = keyof typeof SPLITS;

/** Splits a ledger by name. Each part keeps its runs whole, since a redo may be in another part. */
export function splitLedger({ runs, strays }: Ledger, by: Split): Map<string, Ledger> {
  const nameOf = SPLITS[by];
  const parts = new Map<string, Ledger>();
  const partOf = (name: string) =>
    entryOf(parts, name, (): Ledger => ({
      runs: [],
      strays: [],
      failures: [],
      skipped: 0,
      includes: ({ decision }) => nameOf(decision) === name,
    }));
  for (const run of runs) {
    for (const name of new Set(run.spawns.map(({ decision }) => nameOf(decision)))) {
      partOf(name).runs.push(run);
    }
  }
  if (strays.length > 0) partOf("").strays = strays;
  return parts;
}
