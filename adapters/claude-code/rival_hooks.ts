import type { Unreadable } from "../../src/core/route/spawn.ts";
import { hookCallIn, UNLESS_MODULE } from "../../src/harness/hook_command.ts";
import { resolvePath } from "../../src/system/path.ts";
import type { Search } from "../shared/agent_files.ts";
import { matchesTool } from "../shared/rival_hooks.ts";
import { listOf, type Plugin, readTable, type Table } from "./plugins.ts";

const matchesSpawn = (matcher: unknown) =>
  typeof matcher !== "string" || matchesTool(matcher, ["Agent", "Task"]);

function mayRewrite(hook: Table): boolean {
  const command = [hook.command, ...listOf(hook.args)].join(" ");
  const isOurs = command.includes(UNLESS_MODULE) || hookCallIn(command)?.args === "claude-code";
  // An `if` is a permission rule, such as `Bash(git *)`.
  const tool = typeof hook.if === "string" ? hook.if.split("(")[0] : undefined;
  return hook.async !== true && matchesSpawn(tool) && !isOurs;
}

/** Tells whether a `hooks` table has a hook besides ours that could rewrite a spawn. */
export function hasRivalHook(hooks: unknown): boolean {
  return listOf(Object(hooks).PreToolUse).map(Object).some((group) =>
    matchesSpawn(group.matcher) && listOf(group.hooks).map(Object).some(mayRewrite)
  );
}

/** Reads the `hooks` tables of some plugins: in the usual file, and in or named by a manifest. */
export function* pluginHooks(plugins: Plugin[], unreadable: Unreadable[]): Search<unknown[]> {
  const tables: unknown[] = [];
  for (const { root, manifests } of plugins) {
    for (const source of ["hooks/hooks.json", ...manifests.flatMap(({ hooks }) => listOf(hooks))]) {
      const table = typeof source === "string"
        ? yield* readTable(resolvePath(root, source), unreadable)
        : source;
      tables.push(Object(table).hooks ?? table);
    }
  }
  return tables;
}
