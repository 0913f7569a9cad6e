import * as z from "zod/mini";
import { compact } from "../../compaction/compactor.ts";
import { parseJson } from "../../system/json.ts";

/** One shell call and its result. */
export interface Sample {
  command: string;
  output: string;
  failed?: boolean;
}

const times = (count: number, line: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => `${line(index + 1)}\n`).join("");

/** Made-up outputs in the formats of real tools: they show what goes, not how much usually does. */
export function builtInSamples(): Sample[] {
  return [
    {
      command: "go test -v ./...",
      output: times(40, (n) => `=== RUN   TestCart${n}\n--- PASS: TestCart${n} (0.00s)`) +
        "PASS\nok  \texample.com/shop\t0.012s\n",
    },
    {
      command: "pytest -v",
      failed: true,
      output: times(40, (n) => `tests/test_cart.py::test_total[${n}] PASSED`) +
        "tests/test_cart.py::test_tax FAILED\n\n===== FAILURES =====\n___ test_tax ___\n" +
        "E   assert 107 == 108\n\ntests/test_cart.py:31: AssertionError\n" +
        "===== 1 failed, 40 passed in 0.21s =====\n",
    },
    {
      command: "cargo build",
      output: times(40, (n) => `   Compiling part${n} v1.0.${n}`) +
        "    Finished `dev` profile [unoptimized + debuginfo] target(s) in 9.10s\n",
    },
    {
      command: "git diff",
      output: `@@ -1,40 +1,41 @@\n${times(40, (n) => ` ✓ step ${n}`)}+✓ step 41\n`,
    },
  ];
}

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
