import { dirname, resolve } from "node:path";
import { HARNESS_NAMES } from "../../catalog/harness_name.ts";
import { DISCOVERED_FILE } from "../../config/session_lists.ts";
import { check, discover, list, pull } from "../../models/actions.ts";
import { codexFiles } from "../../models/codex_cache.ts";
import { discoveryPipe } from "../../models/sources.ts";
import { defineCommand } from "../command.ts";
import { oneOf, UsageError } from "../usage_error.ts";

const ACTIONS = { list, discover, check, pull };
const SUBCOMMANDS = Object.keys(ACTIONS) as (keyof typeof ACTIONS)[];

/** `downshift models` */
export const command = defineCommand({
  help: `Usage: downshift models [list] [flags]
       downshift models discover|check|pull [FILE] [flags]

  list      the catalog in force, with your own rows
  discover  store the models that a harness offers, for its hook to choose from
  check     name the offered models that the catalog lacks
  pull      add those that have no tier to your catalog.json

FILE is what the harness prints, or - for standard input. Without it, Codex's own cache is read,
and check and pull also use what was last discovered. To list models by hand, least capable first,
write session-models.json in the state directory: {"cursor": ["small-id", "mid-id", "top-id"]}

Flags:
  --harness A,B  only these harnesses; exactly one with FILE
  --dry-run      store nothing
  --json         print JSON

Examples:
  downshift models list --harness codex
  ${discoveryPipe("cursor")}
  ${discoveryPipe("kirocrew")}`,
  flags: {
    "harness": { type: "string" },
    "dry-run": { type: "boolean" },
    "json": { type: "boolean" },
  },
  subcommands: SUBCOMMANDS,
  mostArgs: 2,
  access: {
    state: "write",
    reads: "FILE, Codex's settings and cache of models",
    writes: "the folder of DOWNSHIFT_DISCOVERED, if that is set",
    paths({ args: [, file], env, state }) {
      const moved = state.locations.moved[DISCOVERED_FILE];
      const write = moved ? [dirname(resolve(moved))] : [];
      return { read: [...write, ...Object.values(codexFiles(env)), ...file ? [file] : []], write };
    },
  },
  run({ args: [word = "list", file], flags, env, state }) {
    const subcommand = oneOf(word, { name: "subcommand", choices: SUBCOMMANDS });
    if (subcommand === "list" && file) throw new UsageError(`Unexpected argument "${file}".`);
    const named = (flags.harness?.split(",") ?? [])
      .map((name) => oneOf(name.trim(), { name: "harness", choices: HARNESS_NAMES }));
    const { json, "dry-run": dryRun } = flags;
    return ACTIONS[subcommand]({ named: [...new Set(named)], file, json, dryRun, env, state });
  },
});
