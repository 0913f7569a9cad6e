import type { Tier } from "../../core/catalog/tier.ts";
import { plainText, print } from "../../system/terminal/output.ts";
import { exchange } from "./exchange.ts";
import { judge } from "./judge.ts";
import { readRun, writeRun } from "./runs.ts";
import type { OutcomeTask } from "./task.ts";

/** Options for {@linkcode record}. */
export interface RecordOptions {
  runs: string;
  tier: Tier;
  model: string;
  /** A shell command that reads a request and prints a reply. */
  solver: string;
  /** The time limit of each check. */
  seconds: number;
}

const SOLVER_SECONDS = 600;

/** Takes the module from a reply: its last code block that exports something, or all of it. */
export function extractModule(reply: string): string {
  const blocks = Array.from(reply.matchAll(/^(`{3,}).*\r?\n([^]*?)^\1\s*$/gm), (match) => match[2]);
  return blocks.findLast((block) => block?.includes("export")) ?? reply;
}

async function solve(task: OutcomeTask, solver: string): Promise<string> {
  const isWindows = Deno.build.os === "windows";
  const result = await exchange(isWindows ? "cmd" : "sh", {
    args: [isWindows ? "/c" : "-c", solver],
    windowsRawArguments: true,
    input: task.request,
    seconds: SOLVER_SECONDS,
  });
  if ("code" in result && result.code === 0) return extractModule(result.stdout);
  // An outage or a bad key says nothing about the model, so it is not recorded as a wrong answer.
  const cause = "stopped" in result
    ? result.stopped
    : `exit status ${result.code}\n${result.stderr}`;
  throw new Error(
    `The solver failed on ${task.id}: ${cause.trim()}\nRun this again to go on from there.`,
  );
}

/** Has a solver answer each task that the tier's run lacks, and stores each answer as it comes. */
export async function record(tasks: OutcomeTask[], options: RecordOptions): Promise<void> {
  const { runs, tier, model, solver, seconds } = options;
  const run = readRun(runs, tier) ?? { model, results: {} };
  if (run.model !== model) {
    throw new Error(`${runs} has a ${tier} run by ${run.model}; delete it, or use another --runs`);
  }
  for (const task of tasks.filter(({ id }) => !run.results[id])) {
    const answer = await solve(task, solver);
    const { passed, reason } = await judge(answer, { check: task.check, seconds });
    run.results[task.id] = { passed, answer };
    writeRun(runs, { tier, run });
    print(plainText(passed ? `pass  ${task.id}` : `fail  ${task.id}: ${reason}`));
  }
  const passes = tasks.filter(({ id }) => run.results[id]?.passed).length;
  print(plainText(`${model} passed ${passes} of ${tasks.length}; the run is in ${runs}`));
}
