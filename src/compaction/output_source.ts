import { runKind } from "../core/checks/run_kind.ts";
import { invocation, shellSteps, type Step } from "../core/checks/shell_steps.ts";
import type { Line } from "./compactor.ts";
import type { Noise } from "./noise.ts";

/** Commands that run a project's hooks, and those that print a service's log. */
const OTHER_RUN = /^git (?:commit|push|clone|fetch)(?: |$)/;
const LOG = /^(?:(?:docker(?: compose|-compose)?|kubectl) logs|journalctl)(?: |$)/;

/** Commands that print nothing, or only a few words of their own. */
const BYSTANDER = new RegExp(
  "^(?:$|(?:cd|pushd|popd|pwd|export|unset|set|source|\\.|sleep|true|false|exit|test|\\[\\[?|for|" +
    "date|mkdir|rm|cp|mv|touch|chmod|kill|wait|wc|(?:nvm|fnm) use|conda activate|" +
    "git (?:add|checkout|switch|restore|rev-parse|stash(?! show| list)))(?: |$))",
);

/** Filters that pass on a run's lines without looking for any. */
const PASSES_ON = /^(?:(?:head|tail|cat)(?: -\S+| \+?\d+)*$|tee |e?grep -\w*v)/;

/** A project's own script, whose name does not say what it does. */
const SCRIPT =
  /^(?:(?:npm|pnpm|yarn|bun|mise|turbo) run|deno task|make|just|task|(?:(?:ba)?sh )?\S+\.sh)(?: |$)/;

function roleOf(step: Step): "run" | "log" | "script" | "bystander" | "other" {
  const line = invocation(step.words);
  if (runKind(line) || OTHER_RUN.test(line)) return "run";
  if (LOG.test(line)) return "log";
  if (step.target && !/^\/dev\/(?!null)/.test(step.target)) return "bystander";
  if (SCRIPT.test(line)) return "script";
  if (/^(?:echo|printf)(?: |$)/.test(line)) {
    // A substitution or a variable may hold a file; a status cannot.
    return /\$(?!\?|\{?(?:PIPESTATUS|pipestatus))|`/.test(line) ? "other" : "bystander";
  }
  return BYSTANDER.test(line) || (step.isPiped && PASSES_ON.test(line)) ? "bystander" : "other";
}

/** What an output is: that of runs alone, a log, one to keep whole, or one that must show which it is. */
export type OutputSource = "run" | "log" | "document" | "unknown";

/**
 * Tells what a shell line prints. Its steps share one output, so beside a test run a single `cat`,
 * `git diff`, `grep` or unknown program makes all of it a document.
 */
export function outputSource(command: string): OutputSource {
  const roles = shellSteps(command).map(roleOf);
  if (roles.includes("other")) return "document";
  if (roles.includes("script")) return "unknown";
  if (roles.includes("run")) return "run";
  return roles.includes("log") ? "log" : "document";
}

/** Tells whether a filter in a shell line may have dropped lines from before those that it printed. */
export function mayHaveCutLines(command: string, printed: number): boolean {
  return shellSteps(command).some(({ words, isPiped }) => {
    const line = invocation(words);
    if (!isPiped || !/^(?:tail|e?grep)\b/.test(line)) return false;
    const [isCounted, count = 10] = /^tail(?: -(?:n ?|-lines[= ])?(\d+))?$/.exec(line) ?? [];
    // A harness trims blank lines, so only an output well short of the count is known to be whole.
    return !isCounted || printed >= Number(count) * 0.75;
  });
}

const GO_START = /^=== (?:RUN|PAUSE|CONT|NAME) +(\S+)$/;
const GO_END = /^\s*--- (PASS|FAIL): (\S+) /;
const TAP_PASS = /^\s*ok \d+ - (.*)/;
const TAP_TIMING = /^\s+(?:---|duration_ms: [\d.]+|type: '\w+')$/;

function markGoStarts(lines: Line[], noise: (Noise | undefined)[]): void {
  const passed = new Map<string, boolean>();
  for (const { text } of lines) {
    const [, verdict, name] = GO_END.exec(text) ?? [];
    if (name) passed.set(name, verdict === "PASS" && passed.get(name) !== false);
  }
  if (passed.size === 0) return;
  lines.forEach(({ text }, index) => {
    if (passed.get(GO_START.exec(text)?.[1] ?? "")) noise[index] = "progress";
  });
}

function markTapFrames(lines: Line[], noise: (Noise | undefined)[]): void {
  const textAt = (index: number) => lines[index]?.text ?? "";
  lines.forEach(({ text }, index) => {
    const name = noise[index] === "pass" ? TAP_PASS.exec(text)?.[1] : undefined;
    if (name === undefined) return;
    if (textAt(index - 1).trim() === `# Subtest: ${name}`) noise[index - 1] = "pass";
    let end = index + 1;
    while (TAP_TIMING.test(textAt(end))) end++;
    if (textAt(end).trim() === "...") noise.fill("pass", index + 1, end + 1);
  });
}

/**
 * Marks the lines that are noise only because their test is seen to pass: Go's `=== RUN`, and the
 * heading and timing around a TAP result. Those of a test that failed or never ended stay.
 */
export function markCompanions(lines: Line[], noise: (Noise | undefined)[]): void {
  markGoStarts(lines, noise);
  markTapFrames(lines, noise);
}
