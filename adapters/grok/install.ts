import { join } from "node:path";
import { SHIPPED_CATALOG } from "../../src/core/catalog/catalog.ts";
import { commandsIn, hookCommand, NEVER_FAIL, writtenAs } from "../../src/harness/hook_command.ts";
import type {
  Advice,
  InstallContext,
  Installer,
  SharedJsonFile,
} from "../../src/harness/installer.ts";
import { numbered, ownPath } from "../../src/harness/own_path.ts";
import { tryParseJson } from "../../src/system/json.ts";
import { grokHome, SPAWN_TOOL } from "./capabilities.ts";

const TIMEOUT_SECONDS = 5;

/** The file is named for us, but the user may add hooks to it as to any other. */
function hooksFile(context: InstallContext): SharedJsonFile {
  function group(args: string[], matcher?: string) {
    const command = hookCommand(args, context) + (context.os === "windows" ? "" : NEVER_FAIL);
    const hooks = [{ type: "command", command, timeout: TIMEOUT_SECONDS }];
    return [{ ...matcher && { matcher }, hooks }];
  }
  const end = ["end", "grok"];
  const hooks = {
    PreToolUse: group(["grok"], SPAWN_TOOL),
    PostToolUse: group(end, SPAWN_TOOL),
    PostToolUseFailure: group(end, SPAWN_TOOL),
    // A child's tokens are written after `SubagentStop`, and before its session ends.
    SessionEnd: group(end),
  };
  const isOurs = writtenAs(commandsIn(hooks), context);
  return {
    kind: "json",
    path: ownPath(context, {
      paths: numbered(join(grokHome(context.env, context.home), "hooks", "downshift"), ".json"),
      isOurs: (text) => commandsIn(tryParseJson(text)).some(isOurs),
    }),
    isOwn: true,
    allowsComments: false,
    entries: Object.entries(hooks).map(([event, items]) => ({
      at: ["hooks", event],
      items,
      isOurs,
    })),
  };
}

/** The role that 0.1.0 added. On Grok 1.0.5, a `subagents` table without `enabled` turns them off. */
const OLD_TABLE = "[subagents.roles.downshift-lookup]";
const OLD_ROLE = [
  'description = "Look-ups and mechanical edits that need little reasoning"',
  'reasoning_effort = "low"',
];

/** 0.1.0 knew nothing of `GROK_HOME`. */
const oldFolder = (home: string) => `${home}/.grok`;
const oldConfig = (home: string) => `${oldFolder(home)}/config.toml`;

function oldTableAdvice({ home, read }: InstallContext): Advice[] {
  const config = read(oldConfig(home)) ?? "";
  const isEnabled = /^\s*\[subagents\][^[]*^\s*enabled\s*=/m.test(config);
  if (!config.includes(OLD_TABLE) || isEnabled) return [];
  return [{
    level: "problem",
    message: `${OLD_TABLE} in ${oldConfig(home)} switches subagents off on Grok 1.0.5.`,
    fix: "`downshift setup grok` removes it, unless you have edited it. To keep yours, " +
      "set enabled = true under [subagents].",
  }];
}

/** Grok's built-in models cost the same, so there may be nothing to move to. */
function modelAdvice({ env, home, read }: InstallContext): Advice[] {
  const config = join(grokHome(env, home), "config.toml");
  const known = `${read(config)} ${read(join(grokHome(env, home), "models_cache.json"))}`;
  const cheaper = SHIPPED_CATALOG.models
    .filter(({ harness, tier }) => harness === "grok" && tier !== "frontier");
  const names = cheaper.flatMap(({ id, aliases = [] }) => [id, ...aliases]);
  if (names.some((name) => known.includes(name))) return [];
  return [{
    level: "note",
    asksForModels: true,
    message: "Grok lists no model that is cheaper than its default, so nothing moves yet.",
    fix: `If your account has ${
      cheaper.map(({ id }) => id).join(" or ")
    }, declare it in ${config}: ` +
      '[model."ID"], with model = "ID" on the next line.',
  }];
}

/** Writes a hooks file of our own into Grok's folder. */
export const installer: Installer = {
  commands: ["grok"],
  folders: ({ env, home }) => [...new Set([grokHome(env, home), oldFolder(home)])],
  files: (context) => [hooksFile(context)],
  retiredFiles: ({ home }) => [
    { kind: "toml", path: oldConfig(home), table: [OLD_TABLE, ...OLD_ROLE] },
  ],
  advise: (context) => [...oldTableAdvice(context), ...modelAdvice(context)],
};
