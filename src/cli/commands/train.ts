import { resolve } from "node:path";
import { plainText } from "../../terminal/plain_text.ts";
import { print } from "../../terminal/print.ts";
import { formatComparison } from "../../tuning/benchmark/format_report.ts";
import { readExamples } from "../../tuning/training/read_examples.ts";
import { formatWeights, train } from "../../tuning/training/train.ts";
import { validate } from "../../tuning/training/validate.ts";
import { defineCommand } from "../command.ts";
import { numberFlag, UsageError } from "../usage_error.ts";

/** `downshift train` */
export const command = defineCommand({
  help: `Usage: downshift train FILE... [flags]

Fits classifier weights to labelled tasks, in the format that \`downshift benchmark\` reads. The same
files in the same order give the same bytes. The weights are written, never activated.

Flags:
  --output=FILE            Where to write them (candidate-weights.json)
  --validation-split=0.2   First measure a fit that leaves out this share of the tasks; 0 skips it
  --epochs=16              Passes over the tasks
  --learning-rate=1        The size of each step, up to 1

Example:
  downshift train tasks.jsonl --output=weights.json
  downshift benchmark other-tasks.jsonl --candidate-weights=weights.json`,
  flags: {
    "output": { type: "string", default: "candidate-weights.json" },
    "validation-split": { type: "string", default: "0.2" },
    "epochs": { type: "string" },
    "learning-rate": { type: "string" },
  },
  mostArgs: Infinity,
  access: {
    state: "none",
    reads: "the files named",
    writes: "the output file",
    paths: ({ args, flags }) => ({ read: args, write: flags.output ? [flags.output] : [] }),
  },
  async run({ args, flags, cwd }) {
    if (args.length === 0) throw new UsageError("Name at least one file of labelled tasks.");
    if (!flags.output || args.some((file) => resolve(cwd, file) === resolve(cwd, flags.output))) {
      throw new UsageError("--output must name a file other than the tasks'.");
    }
    const share = numberFlag(flags["validation-split"], { name: "validation-split", max: 0.5 })!;
    const schedule = {
      epochs: numberFlag(flags.epochs, { name: "epochs", min: 1, max: 1000 }),
      learningRate: numberFlag(flags["learning-rate"], {
        name: "learning-rate",
        min: 0.001,
        max: 1,
      }),
    };
    const examples = await readExamples(args);
    const validation = validate(examples, { share, ...schedule });
    if (validation) {
      print(formatComparison({ [`${validation.count} left out`]: validation.measures }), "");
    }
    Deno.writeTextFileSync(flags.output, formatWeights(train(examples, schedule)));
    print(`Trained on all ${examples.length} tasks and wrote ${plainText(flags.output)}.`);
  },
});
