import type { Command } from "./shared/command.ts";

/** A command as the help lists it. Its code is loaded only when needed. */
export interface CommandEntry {
  name: string;
  summary: string;
  load(): Promise<{ command: Command }>;
}

/** Every command, under its heading in the help. The first group is all that most people need. */
export const COMMAND_GROUPS: Record<string, CommandEntry[]> = {
  "Start here": [
    {
      name: "replay",
      summary: "Show what it would have saved on your past sessions",
      load: () => import("./replay/mod.ts"),
    },
    {
      name: "setup",
      summary: "Add Downshift to your coding agents, or take it out",
      load: () => import("./setup/mod.ts"),
    },
    {
      name: "session",
      summary: "Show each subagent of the current session, or pause routing",
      load: () => import("./session/mod.ts"),
    },
    {
      name: "report",
      summary: "Show what was saved, and whether quality held",
      load: () => import("./report/mod.ts"),
    },
    {
      name: "doctor",
      summary: "Check the installation and say how to fix it",
      load: () => import("./doctor/mod.ts"),
    },
  ],
  "Look closer": [
    {
      name: "try",
      summary: "Show where one task would be routed, and why",
      load: () => import("./try.ts"),
    },
    {
      name: "stats",
      summary: "Count decisions and the tokens that moved",
      load: () => import("./stats/mod.ts"),
    },
    {
      name: "watch",
      summary: "Follow the current agent run live",
      load: () => import("./session/watch.ts"),
    },
    {
      name: "dsmon",
      summary: "Keep a live summary on screen",
      load: () => import("./session/dsmon.ts"),
    },
    {
      name: "export",
      summary: "Print one row for each spawn, as JSON Lines or CSV",
      load: () => import("./export.ts"),
    },
    {
      name: "verification-report",
      summary: "Show how children's own checks came out, by tier",
      load: () => import("./verification_report.ts"),
    },
  ],
  "Configure": [
    {
      name: "config",
      summary: "Show or change the settings",
      load: () => import("./config.ts"),
    },
    {
      name: "models",
      summary: "List, discover and check models",
      load: () => import("./models/mod.ts"),
    },
    {
      name: "quota",
      summary: "Show or import usage limits",
      load: () => import("./quota/mod.ts"),
    },
  ],
  "Opt in": [
    {
      name: "context",
      summary: "Shorten noisy tool output (opt-in)",
      load: () => import("./context/mod.ts"),
    },
    {
      name: "dci",
      summary: "Add relevant code to your prompts (opt-in)",
      load: () => import("./dci/mod.ts"),
    },
  ],
  "Tune the router": [
    {
      name: "feedback",
      summary: "Say how a routed child did",
      load: () => import("./feedback/mod.ts"),
    },
    {
      name: "train",
      summary: "Fit, activate or roll back classifier weights",
      load: () => import("./train/mod.ts"),
    },
    {
      name: "shadow-report",
      summary: "Score candidate weights against your feedback",
      load: () => import("./train/shadow_report.ts"),
    },
    {
      name: "benchmark",
      summary: "Measure the router on labelled tasks",
      load: () => import("./benchmark.ts"),
    },
  ],
  "About": [
    {
      name: "sandbox",
      summary: "Show each role's permissions and prove them",
      load: () => import("./sandbox.ts"),
    },
    {
      name: "completions",
      summary: "Print a shell completion script",
      load: () => import("./completions.ts"),
    },
    { name: "version", summary: "Print the version", load: () => import("./version.ts") },
  ],
};

/** Every command. */
export const COMMANDS: CommandEntry[] = Object.values(COMMAND_GROUPS).flat();
