import { mkdirSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { type Tier, TIERS } from "../../core/catalog/tier.ts";
import { readFileText, writeAtomically } from "../../system/files.ts";
import { parseJson } from "../../system/json.ts";
import { judge } from "./judge.ts";
import type { OutcomeTask } from "./task.ts";

const RUN = z.object({
  model: z.string(),
  results: z.record(z.string(), z.object({ passed: z.boolean(), answer: z.string() })),
});

const FILE_LIMIT = 64 * 1024 * 1024;

/** One model's answers, by task id. */
export type Run = z.infer<typeof RUN>;

/** Reads the run recorded for a tier, if there is one. */
export function readRun(folder: string, tier: Tier): Run | undefined {
  const path = join(folder, `${tier}.json`);
  const text = readFileText(path, { limit: FILE_LIMIT, followLinks: true });
  return text === undefined ? undefined : parseJson(text, { path, schema: RUN });
}

/** Stores a tier's run. */
export function writeRun(folder: string, { tier, run }: { tier: Tier; run: Run }): void {
  mkdirSync(folder, { recursive: true });
  const text = `${JSON.stringify(run, null, 2)}\n`;
  writeAtomically(join(folder, `${tier}.json`), text, { mode: 0o644 });
}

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
