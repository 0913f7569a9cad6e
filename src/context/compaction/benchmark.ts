import * as z from "zod/mini";
import { parseJson } from "../../state/parse_json.ts";
import { compact } from "./compactor.ts";
import type { Sample } from "./samples.ts";

/** What compaction takes from a set of outputs. */
export interface Reduction {
  outputs: number;
  shortened: number;
  bytes: number;
  removable_bytes: number;
}

/** Reads JSON lines of samples. Throws an error that names the first bad line. */
export function parseSamples(text: string, path: string): Sample[] {
  const schema = z.object({
    command: z.string(),
    output: z.string(),
    failed: z.optional(z.boolean()),
  });
  return text.split("\n").flatMap((line, index) =>
    line.trim() === "" ? [] : parseJson(line, { path: `${path} line ${index + 1}`, schema })
  );
}

/** Compacts each sample, and adds up the bytes. */
export function measureReduction(samples: Sample[]): Reduction {
  const encoder = new TextEncoder();
  const total = { outputs: samples.length, shortened: 0, bytes: 0, removable_bytes: 0 };
  for (const { output, ...origin } of samples) {
    const bytes = encoder.encode(output).length;
    const removable = bytes - encoder.encode(compact(output, origin)).length;
    total.bytes += bytes;
    total.removable_bytes += removable;
    if (removable > 0) total.shortened++;
  }
  return total;
}
