import { weightedUsage } from "../../core/catalog/weighted_usage.ts";
import { RequestTotals, unpack } from "../../harness/history_requests.ts";
import { requestSize, type Usage } from "../../harness/usage.ts";
import { simulate, type Simulated, type Step, WINDOWS } from "./early_compaction.ts";
import type { Prices } from "./prices.ts";
import type { HarnessHistory } from "./read_history.ts";

/** What one harness's threads used in the period, with each response counted once. */
export interface Conversations extends Omit<HarnessHistory, "threads"> {
  prices: Prices;
  /** The main conversations' tokens, for each model. */
  main: Usage[];
  /** The same of the children that no known hand-off started. */
  otherChildren: Usage[];
  /** The main conversations under the harness's own window, then under each of `WINDOWS`. */
  simulated: Simulated[];
}

/** Adds up a harness's threads, and tries each compaction window on them. */
export function readConversations(
  { threads, capabilities, levers }: HarnessHistory,
  { prices, since }: { prices: Prices; since: number },
): Conversations {
  const [main, otherChildren] = [new RequestTotals(), new RequestTotals()];
  const windows = [Infinity, ...WINDOWS];
  const simulated = windows.map(() => ({ weight: 0, compactions: 0 }));
  const seen = new Set<number>();
  // Of several copies of a response, the one in the longest conversation has its final counts.
  const ordered = threads.toSorted((a, b) =>
    Number(a.isChild ?? 0) - Number(b.isChild ?? 0) ||
    b.requests.numbers.length - a.requests.numbers.length
  );
  for (const { requests, isChild } of ordered) {
    const steps = unpack(requests).map(({ key, time, isAside, usage }): Step => {
      const counts = time >= since && !seen.has(key);
      if (counts) (isChild ? otherChildren : main).add(usage);
      if (counts && key) seen.add(key);
      const [model, size] = [prices.model(usage.model), requestSize(usage)];
      const weight = counts ? weightedUsage(usage, model, size) : undefined;
      return { time, isAside, usage, model, size, weight };
    });
    const lever = levers.compaction;
    if (isChild || !lever) continue;
    windows.forEach((window, at) => simulate(steps, { window, lever, total: simulated[at]! }));
  }
  return {
    capabilities,
    levers,
    prices,
    main: main.list(),
    otherChildren: otherChildren.list(),
    simulated,
  };
}
