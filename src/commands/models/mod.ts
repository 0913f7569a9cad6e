import { dirname, resolve } from "node:path";
import { loadAccounts } from "../../../adapters/mod.ts";
import { HARNESS_NAMES } from "../../core/catalog/catalog.ts";
import { DISCOVERED_FILE } from "../../store/settings/session_lists.ts";
import { defineCommand } from "../shared/command.ts";
import { discoveryPipe } from "../shared/model_lists.ts";
import { oneOf, UsageError } from "../shared/usage_error.ts";
import { check, discover, list, pull } from "./actions.ts";
import { IMPORT_PIPES, scores } from "./scores.ts";

const ACTIONS = { list, discover, check, pull, scores };
const SUBCOMMANDS = Object.keys(ACTIONS) as (keyof typeof ACTIONS)[];

/** `downshift models` */
export const command = defineCommand({
  help: `Usage: downshift models [list] [flags]
       downshift models discover|check|pull|scores [FILE] [flags]

  list      the catalog in force, with your own rows
  discover  store the models that a harness offers, for its hook to choose from
  check     name the offered models that the catalog lacks
  pull      add those that have no tier to your catalog.json
  scores    show published benchmark scores, or import an index of them from FILE

FILE is what the harness prints, or - for standard input. Without it, Codex's own cache is read,
and check and pull also use what was last discovered. To list models by hand, least capable first,
write session-models.json in the state directory: {"cursor": ["small-id", "mid-id", "top-id"]}

Flags:
  --harness A,B  only these harnesses; exactly one with FILE
  --dry-run      store nothing
  --status       with scores, leave out the table of models
  --refresh      with scores, import from FILE or else from standard input
  --json         print JSON

Examples:
  downshift models list --harness codex
  ${discoveryPipe("cursor")}
  ${discoveryPipe("kirocrew")}
  ${IMPORT_PIPES.join("\n  ")}`,
  flags: {
    "harness": { type: "string" },
    "dry-run": { type: "boolean" },
    "status": { type: "boolean" },
    "refresh": { type: "boolean" },
    "json": { type: "boolean" },
  },
  subcommands: SUBCOMMANDS,
  mostArgs: 2,
  access: {
    state: "write",
    reads: "FILE, Codex's settings and cache of models",
    writes: "the folder of DOWNSHIFT_DISCOVERED, if that is set",
    async paths({ args: [, file], env, state }) {
      const moved = state.locations.moved[DISCOVERED_FILE.name];
      const write = moved ? [dirname(resolve(moved))] : [];
      const caches = [...(await loadAccounts()).values()].flatMap(({ modelsCache }) =>
        modelsCache?.files(env) ?? []
      );
      return { read: [...write, ...caches, ...file ? [file] : []], write };
    },
  },
  gather: loadAccounts,
  run({ args: [word = "list", file], flags, env, state }, accounts) {
    const subcommand = oneOf(word, { name: "subcommand", choices: SUBCOMMANDS });
    if (subcommand === "list" && file) throw new UsageError(`Unexpected argument "${file}".`);
    const named = (flags.harness?.split(",") ?? [])
      .map((name) => oneOf(name.trim(), { name: "harness", choices: HARNESS_NAMES }));
    const { json, status, refresh, "dry-run": dryRun } = flags;
    if ((status || refresh) && subcommand !== "scores") {
      throw new UsageError("Only scores takes --status and --refresh.");
    }
    if (refresh && !file && Deno.stdin.isTerminal()) {
      throw new UsageError(`Downshift has no network, so pipe one in:\n${IMPORT_PIPES.join("\n")}`);
    }
    const call = { named: [...new Set(named)], json, status, dryRun, env, state, accounts };
    return ACTIONS[subcommand]({ ...call, file: refresh ? file ?? "-" : file });
  },
});
