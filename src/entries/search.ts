import { runSearchHook } from "../search/hook.ts";

// Named here, since the registry would bring every adapter into this bundle.
await runSearchHook(Deno.args[2] ?? "", {
  "claude-code": () => import("../../adapters/claude-code/read_rules.ts"),
  "codex": () => import("../../adapters/codex/read_rules.ts"),
  "opencode": () => import("../../adapters/opencode/read_rules.ts"),
  "kilo": () => import("../../adapters/kilo/read_rules.ts"),
});
