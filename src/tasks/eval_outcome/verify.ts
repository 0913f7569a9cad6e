import { TIERS } from "../../classify/tier.ts";
import { judge } from "./judge.ts";
import { readRun } from "./runs.ts";
import type { OutcomeTask } from "./task.ts";

/** Lists each stub that passes, reference that fails, and recorded result that does not recur. */
export async function verify(
  tasks: OutcomeTask[],
  { runs, seconds }: { runs: string; seconds: number },
): Promise<string[]> {
  const recorded = TIERS.map((tier) => ({ tier, results: readRun(runs, tier)?.results }));
  const problems = [];
  for (const { id, stub, reference, check } of tasks) {
    const expectations = [
      { name: "the stub", answer: stub, passed: false },
      { name: "the reference", answer: reference, passed: true },
      ...recorded.flatMap(({ tier, results }) =>
        results?.[id] ? [{ name: `the recorded ${tier} answer`, ...results[id] }] : []
      ),
    ];
    for (const { name, answer, passed } of expectations) {
      const verdict = await judge(answer, { check, seconds });
      if (verdict.passed === passed) continue;
      problems.push(`${id}: ${name} ${passed ? `should pass: ${verdict.reason}` : "should fail"}`);
    }
  }
  return problems;
}
