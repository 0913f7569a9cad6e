import type { HarnessName } from "../src/catalog/harness_name.ts";
import type { Wire } from "./adapter.ts";

type LoadWire = () => Promise<{ wire: Wire }>;

/** Each harness's command-hook format, for the commands that try one. A hook is built with its own. */
export const WIRES: Record<HarnessName, LoadWire> = {
  "claude-code": () => import("./claude-code/wire.ts"),
  "codex": () => import("./codex/wire.ts"),
  "opencode": () => import("./opencode/wire.ts"),
  "copilot": () => import("./copilot/wire.ts"),
  "cursor": () => import("./cursor/wire.ts"),
  "antigravity": () => import("./antigravity/wire.ts"),
  "kirocrew": () => import("./kirocrew/wire.ts"),
  "grok": () => import("./grok/wire.ts"),
};
