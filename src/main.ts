import { RESIDENT_WIRES, WIRES } from "../adapters/wires.ts";
import { type HarnessName, isHarnessName } from "./catalog/harness_name.ts";

// Each role is imported only when it runs, since a hook pays for its code on every spawn.

async function runHook(harness: HarnessName, { isEnd }: { isEnd: boolean }): Promise<void> {
  const [{ runCommandHook }, { wire }] = await Promise.all([
    import("./hook/command_hook.ts"),
    WIRES[harness](),
  ]);
  await runCommandHook(isEnd ? { ...wire, unchanged: { stdout: "{}" } } : wire);
}

function pickHookRole([first, second, third]: string[]): (() => Promise<void>) | undefined {
  if (isHarnessName(first)) return () => runHook(first, { isEnd: false });
  if (first === "end" && isHarnessName(second)) return () => runHook(second, { isEnd: true });
  if (first === "claude-code-post-tool-use" || first === "claude-code-subagent-stop") {
    return () => runHook("claude-code", { isEnd: true });
  }
  if (first === "context" && second === "hook") {
    return async () => (await import("./context/compaction/hook.ts")).runCompactionHook(third);
  }
  if (first === "dci" && second === "hook") {
    return async () => (await import("./context/search/hook.ts")).runSearchHook(third);
  }
  const loadWire = first === "resident" && isHarnessName(second)
    ? RESIDENT_WIRES[second]
    : undefined;
  return loadWire && (async () => {
    const { runResident } = await import("./hook/resident.ts");
    const { compactService } = await import("./context/compaction/service.ts");
    await runResident((await loadWire()).wire, { compact: compactService });
  });
}

const wantsHelp = Deno.args.includes("--help") || Deno.args.includes("-h");
const hookRole = wantsHelp ? undefined : pickHookRole(Deno.args);
if (hookRole) await hookRole();
else await (await import("./cli/run_cli.ts")).runCli(Deno.args);
