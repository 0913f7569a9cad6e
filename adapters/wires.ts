import type { HarnessName } from "../src/catalog/harness_name.ts";
import type { Wire } from "./adapter.ts";

type LoadWire = () => Promise<{ wire: Wire }>;

/** Each harness's command-hook format, loaded on demand so that a hook pays only for its own. */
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

/** The formats that plugins speak to the resident process. */
export const RESIDENT_WIRES: Partial<Record<HarnessName, LoadWire>> = {
  "claude-code": () => import("./claude-code/resident_wire.ts"),
  "opencode": WIRES.opencode,
};
