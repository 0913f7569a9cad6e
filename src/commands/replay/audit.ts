import { totalTokens, type Usage } from "../../harness/usage.ts";
import { compareNames } from "../../ledger/tally.ts";
import { EVENT_LOG } from "../../store/log/append.ts";
import { loadCatalog } from "../../store/settings/catalog_file.ts";
import type { State } from "../../store/state.ts";
import { agentsUsingMost, type AgentUse } from "./agents.ts";
import { readConversations } from "./conversations.ts";
import { listOptions, type Option } from "./options.ts";
import { Prices } from "./prices.ts";
import type { History } from "./read_history.ts";
import type { Replayed, Rerun } from "./replay.ts";
import { Scale } from "./saving.ts";

/** With fewer of the children observed than this, their figures tell little. */
const LEAST_OBSERVED = 0.5;
/** With more of the main conversations' tokens unpriced, or of the children's, so do the shares. */
const MOST_UNPRICED = 0.5;

/** Some of a history's usage. */
export interface Part {
  tokens: number;
  /** Its share of all weighted usage. */
  share: number;
}

/** Where a history's usage went, and what would cut it. */
export interface Audit {
  main: Part;
  children: Part;
  /** The models that have no price, and so no part in any share. */
  unpriced: { tokens: number; models: string[] };
  /** Whether enough usage could be weighed. If not, the shares mean nothing. */
  isWeighed: boolean;
  delegations: number;
  observed: number;
  tooFewObserved: boolean;
  /** Downshift has been at work here, so some children may have been moved already. */
  hasRouted: boolean;
  /** The largest saving first. */
  options: Option[];
  agents: AgentUse[];
}

const noUsage = () => ({ tokens: 0, unpriced: 0, weight: 0 });

/** Weighs a whole history, and works out what each option would have saved of it. */
export function audit(
  { harnesses, since }: History,
  { replayed, rerun, state }: { replayed: Replayed[]; rerun: Rerun; state: State },
): Audit {
  const catalog = loadCatalog(state);
  const all = harnesses.map((history) =>
    readConversations(history, { prices: new Prices(catalog, history.capabilities.harness), since })
  );
  const pricesOf = new Map(all.map(({ capabilities, prices }) => [capabilities.harness, prices]));
  const observed = replayed.filter(({ delegation }) => delegation.usage.length > 0);

  const [main, children] = [noUsage(), noUsage()];
  const unpricedModels = new Set<string>();
  function add(part: typeof main, { usage, prices }: { usage: Usage[]; prices: Prices }): void {
    for (const one of usage) {
      const weight = prices.weigh(one);
      part.tokens += totalTokens(one);
      part.weight += weight ?? 0;
      if (weight !== undefined) continue;
      part.unpriced += totalTokens(one);
      unpricedModels.add(one.model);
    }
  }
  for (const { prices, ...used } of all) {
    add(main, { usage: used.main, prices });
    add(children, { usage: used.otherChildren, prices });
  }
  for (const { delegation: { usage, capabilities } } of observed) {
    add(children, { usage, prices: pricesOf.get(capabilities.harness)! });
  }

  const scale = new Scale(main.weight + children.weight, pricesOf);
  return {
    main: { tokens: main.tokens, share: scale.share(main.weight) },
    children: { tokens: children.tokens, share: scale.share(children.weight) },
    unpriced: {
      tokens: main.unpriced + children.unpriced,
      models: [...unpricedModels].sort(compareNames),
    },
    isWeighed: scale.total > 0 &&
      [main, children].every(({ tokens, unpriced }) => unpriced <= tokens * MOST_UNPRICED),
    delegations: replayed.length,
    observed: observed.length,
    tooFewObserved: observed.length < replayed.length * LEAST_OBSERVED,
    hasRouted: state.mayHave(EVENT_LOG),
    options: listOptions(all, { replayed, rerun, scale }),
    agents: agentsUsingMost(observed, { rerun, scale }),
  };
}
