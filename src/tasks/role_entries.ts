import { HARNESS_NAMES } from "../catalog/harness_name.ts";

const from = (path: string) => JSON.stringify(new URL(`../../${path}`, import.meta.url).href);

function commandHook(harness: string): string {
  return `import { runCommandHook } from ${from("src/hook/command_hook.ts")};
    import { wire } from ${from(`adapters/${harness}/wire.ts`)};
    await runCommandHook(wire, { isEnd: Deno.args[0] !== "${harness}" });`;
}

function resident(wire: string): string {
  return `import { runResident } from ${from("src/hook/resident.ts")};
    import { compactService } from ${from("src/context/compaction/service.ts")};
    import { wire } from ${from(wire)};
    await runResident(wire, { compact: compactService });`;
}

/** The source of each entry point that a harness starts, by the role's name. */
export const HOOK_ENTRIES: Record<string, string> = {
  ...Object.fromEntries(HARNESS_NAMES.map((harness) => [`hook-${harness}`, commandHook(harness)])),
  "resident-claude-code": resident("adapters/claude-code/resident_wire.ts"),
  "resident-opencode": resident("adapters/opencode/wire.ts"),
  "hook-context": `import { runCompactionHook } from ${from("src/context/compaction/hook.ts")};
    await runCompactionHook(Deno.args[2]);`,
  "hook-dci": `import { runSearchHook } from ${from("src/context/search/hook.ts")};
    await runSearchHook(Deno.args[2]);`,
  "status-line": `import { command } from ${from("src/cli/commands/quota.ts")};
    import { exitAfter, invoke } from ${from("src/cli/invoke.ts")};
    await exitAfter(() => invoke(command, { flags: {}, args: ["claude-statusline"] }));`,
};

/** The source of the CLI's entry point. */
export const CLI_ENTRY = `import { runCli } from ${from("src/cli/run_cli.ts")};
  await runCli(Deno.args);`;
