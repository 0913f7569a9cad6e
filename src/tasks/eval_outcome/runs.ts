import { mkdirSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import type { Tier } from "../../classify/tier.ts";
import { readFileText } from "../../state/open_file.ts";
import { parseJson } from "../../state/parse_json.ts";
import { writeAtomically } from "../../state/write_file.ts";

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
