import { isHarnessName } from "./catalog/harness_name.ts";

/** The harnesses whose plugins talk to a resident process. */
const RESIDENT_HARNESSES = ["claude-code", "opencode"] as const;

/** Older names of `end claude-code`, which settings may still hold. */
export const END_ALIASES = ["claude-code-post-tool-use", "claude-code-subagent-stop"];

/** Names the role that some arguments ask for. Each role is a bundle of its own. */
export function pickRole(args: string[]): string {
  const [first = "", second] = args;
  if (args.includes("--help") || args.includes("-h")) return "cli";
  if (isHarnessName(first)) return `hook-${first}`;
  if (first === "end" && isHarnessName(second)) return `hook-${second}`;
  if (END_ALIASES.includes(first)) return "hook-claude-code";
  if (first === "resident" && RESIDENT_HARNESSES.some((name) => name === second)) {
    return `resident-${second}`;
  }
  if (second === "hook" && (first === "context" || first === "dci")) return `hook-${first}`;
  if (args.join(" ") === "quota claude-statusline") return "status-line";
  return "cli";
}
