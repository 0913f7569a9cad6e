import { TIERS } from "../../core/catalog/tier.ts";
import { Titles } from "../../ledger/titles.ts";
import { defineCommand } from "../shared/command.ts";
import { withTitles } from "../shared/title_access.ts";
import { numberFlag, oneOf, UsageError } from "../shared/usage_error.ts";
import { list, review, stats } from "./actions.ts";
import { RESULTS } from "./review.ts";

const tierFlag = (word: string | undefined) =>
  word === undefined ? undefined : oneOf(word, { name: "tier", choices: TIERS });

/** `downshift feedback` */
export const command = defineCommand({
  help: `Usage: downshift feedback ID|last success|retry|failed [flags]
       downshift feedback list [--pending] [--limit=20] [--json]
       downshift feedback stats [--json]

Records how a child's work turned out. ID is the feedback id that a hook prints and that \`list\`
shows. A second review of a decision replaces the first. No review changes a route by itself.

Flags:
  --required-tier=TIER  The cheapest tier that would have done. Only this makes a training label
  --retry-tier=TIER     With retry, the tier on which the task was tried again
  --pending             List only what has no review, children with trouble first
  --limit=20            How many to list; 0 lists all the recent ones
  --json                Print JSON

Examples:
  downshift feedback list --pending
  downshift feedback last success
  downshift feedback 3f9c21ab failed --required-tier=frontier`,
  flags: {
    "required-tier": { type: "string" },
    "retry-tier": { type: "string" },
    "pending": { type: "boolean" },
    "limit": { type: "string", default: "20" },
    "json": { type: "boolean" },
  },
  subcommands: ["list", "stats", "last"],
  mostArgs: 2,
  access: withTitles({ state: "write" }),
  gather: ({ env }) => Titles.load(env),
  run({ args: [first = "list", second], flags, state }, titles) {
    const required_tier = tierFlag(flags["required-tier"]);
    const retry_tier = tierFlag(flags["retry-tier"]);
    const word = first.toLowerCase();
    if (word === "list" || word === "stats") {
      if (second) throw new UsageError(`Unexpected argument "${second}".`);
      if (required_tier || retry_tier) throw new UsageError("A tier needs an id and a result.");
      const limit = numberFlag(flags.limit, { name: "limit" })!;
      return word === "list" ? list(state, { ...flags, limit, titles }) : stats(state, flags);
    }
    const result = oneOf(second, { name: "result", choices: RESULTS });
    if (retry_tier && result !== "retry") {
      throw new UsageError(`--retry-tier goes with retry, not with ${result}.`);
    }
    return review(state, first, { result, retry_tier, required_tier, json: flags.json });
  },
});
