import type { Environment } from "../state/environment.ts";

/** How a command hook is sealed: after it has gathered its files, or before. */
export interface SandboxMode {
  mode: "gather" | "strict";
  /** False if the variable holds something else. */
  isUnderstood: boolean;
}

/** Reads `DOWNSHIFT_SANDBOX`. Whoever set it wanted more than the default, so a slip means strict. */
export function sandboxMode(env: Environment): SandboxMode {
  const word = env("DOWNSHIFT_SANDBOX")?.trim().toLowerCase() || "gather";
  const mode = word === "gather" ? "gather" : "strict";
  return { mode, isUnderstood: word === mode };
}
