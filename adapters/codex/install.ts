import { join } from "node:path";
import {
  hookCommand,
  NEVER_FAIL,
  routesSpawns,
  writtenAs,
} from "../../src/harness/hook_command.ts";
import type {
  InstallContext,
  Installer,
  ListEntry,
  SharedTomlFile,
} from "../../src/harness/installer.ts";
import { advise } from "./advice.ts";
import { codexHome } from "./capabilities.ts";
import { inlineHooks, managedFolder, managedPolicy } from "./hook_sources.ts";

/** Codex asks for trust again whenever a hook's text changes, so none of it depends on our version. */
function hookEntries(context: InstallContext): ListEntry[] {
  const ending = context.os === "windows" ? "" : NEVER_FAIL;
  const commandLine = (args: string[]) => hookCommand(args, context) + ending;
  function group(args: string[], { matcher, timeout = 5 }: { matcher?: string; timeout?: number }) {
    const hooks = [{ type: "command", command: commandLine(args), timeout }];
    return [{ ...matcher && { matcher }, hooks }];
  }

  const [end, search] = [["end", "codex"], ["dci", "hook", "codex"]];
  const isOurs = writtenAs([["codex"], end, search].map(commandLine), context);
  // A user who has moved our hooks into config.toml wants no second copy.
  const isInline = routesSpawns(inlineHooks(context).hooks.PreToolUse, "codex");
  return Object.entries({
    // A plain word must match the whole name, and the tools' names have a prefix that varies.
    PreToolUse: group(["codex"], { matcher: "spawn_agent$" }),
    PostToolUse: group(end, { matcher: "wait_agent$" }),
    SubagentStop: group(end, {}),
    Stop: group(end, {}),
    // Codex allows this one no longer.
    SessionEnd: group(end, { timeout: 3 }),
    UserPromptSubmit: context.features.codeSearch ? group(search, {}) : [],
  }).map(([event, items]) => ({ at: ["hooks", event], items: isInline ? [] : items, isOurs }));
}

/** `config.toml` is left alone unless a window is asked for, or ours is in it. */
function windowFile({ env, home, compactAt: wanted, previous }: InstallContext): SharedTomlFile[] {
  const written = previous?.window;
  // Codex compacts at nine tenths of a model's window, and its largest is 500,000 tokens.
  const window = { key: "model_auto_compact_token_limit", usual: 450_000, wanted, written };
  const path = join(codexHome(env, home), "config.toml");
  return wanted || (written && wanted !== false) ? [{ kind: "toml", path, window }] : [];
}

/** Adds our hooks to Codex's `hooks.json`. Trusting them is left to the user. */
export const installer: Installer = {
  commands: ["codex"],
  folders: ({ env, home }) => [codexHome(env, home)],
  files: (context) => [{
    kind: "json",
    path: join(codexHome(context.env, context.home), "hooks.json"),
    allowsComments: false,
    entries: hookEntries(context),
  }, ...windowFile(context)],
  managedFolder,
  managed: managedPolicy,
  otherHookFiles: ({ env, home, cwd }) => [
    join(codexHome(env, home), "config.toml"),
    ...["hooks.json", "config.toml"].map((name) => join(cwd, ".codex", name)),
  ],
  advise,
};
