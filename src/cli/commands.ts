import type { Command } from "./command.ts";

/** A command as the overview lists it. Its code is loaded only when needed. */
export interface CommandEntry {
  name: string;
  summary: string;
  load(): Promise<{ command: Command }>;
}

/** Every command, under the heading that the overview gives it. */
export const COMMAND_GROUPS: Record<string, CommandEntry[]> = {
  "Get started": [
    {
      name: "replay",
      summary: "Show what routing would have done with your past delegations",
      load: () => import("./commands/replay.ts"),
    },
    {
      name: "setup",
      summary: "Add Downshift to your coding agents, or take it out",
      load: () => import("./commands/setup.ts"),
    },
    {
      name: "try",
      summary: "Show where one task would be routed, and why",
      load: () => import("./commands/try.ts"),
    },
    {
      name: "doctor",
      summary: "Check the installation and say how to fix it",
      load: () => import("./commands/doctor.ts"),
    },
  ],
  "See what it did": [
    {
      name: "stats",
      summary: "Count decisions and the tokens that moved",
      load: () => import("./commands/stats.ts"),
    },
    {
      name: "report",
      summary: "Compare routed spawns with the control group",
      load: () => import("./commands/report.ts"),
    },
    {
      name: "session",
      summary: "Show, explain or pause the current agent run",
      load: () => import("./commands/session.ts"),
    },
    {
      name: "watch",
      summary: "Follow the current agent run live",
      load: () => import("./commands/watch.ts"),
    },
    {
      name: "dsmon",
      summary: "Keep a live summary on screen",
      load: () => import("./commands/dsmon.ts"),
    },
    {
      name: "verification-report",
      summary: "Show how children's own checks came out, by tier",
      load: () => import("./commands/verification_report.ts"),
    },
  ],
  "Configure": [
    {
      name: "config",
      summary: "Show or change the settings",
      load: () => import("./commands/config.ts"),
    },
    {
      name: "models",
      summary: "List, discover and check models",
      load: () => import("./commands/models.ts"),
    },
    {
      name: "quota",
      summary: "Show or import usage limits",
      load: () => import("./commands/quota.ts"),
    },
    {
      name: "context",
      summary: "Shorten noisy tool output (opt-in)",
      load: () => import("./commands/context.ts"),
    },
    {
      name: "dci",
      summary: "Add relevant code to your prompts (opt-in)",
      load: () => import("./commands/dci.ts"),
    },
  ],
  "Improve the router": [
    {
      name: "feedback",
      summary: "Say how a routed child did",
      load: () => import("./commands/feedback.ts"),
    },
    {
      name: "train",
      summary: "Fit, activate or roll back classifier weights",
      load: () => import("./commands/train.ts"),
    },
    {
      name: "shadow-report",
      summary: "Score candidate weights against your feedback",
      load: () => import("./commands/shadow_report.ts"),
    },
    {
      name: "benchmark",
      summary: "Measure the router on labelled tasks",
      load: () => import("./commands/benchmark.ts"),
    },
  ],
  "About": [
    {
      name: "sandbox",
      summary: "Show each role's permissions and prove them",
      load: () => import("./commands/sandbox.ts"),
    },
    {
      name: "completions",
      summary: "Print a shell completion script",
      load: () => import("./commands/completions.ts"),
    },
    { name: "version", summary: "Print the version", load: () => import("./commands/version.ts") },
  ],
};

/** Every command. */
export const COMMANDS: CommandEntry[] = Object.values(COMMAND_GROUPS).flat();
