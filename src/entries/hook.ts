// Built once for each harness: the build maps "#wire" to its adapter, and `deno.json` to Claude Code's.
import { wire } from "#wire";
import { runCommandHook } from "../hook/command_hook.ts";

await runCommandHook(wire, { isEnd: Deno.args[0] !== wire.capabilities.harness });
