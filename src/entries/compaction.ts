import { runCompactionHook } from "../compaction/hook.ts";

await runCompactionHook(Deno.args[2]);
