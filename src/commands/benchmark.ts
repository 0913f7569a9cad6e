import { PROFILES } from "../core/classify/classification.ts";
import { SHIPPED_WEIGHTS } from "../core/classify/weights.ts";
import { parseWeights, WEIGHTS_LIMIT } from "../store/learned/weights_file.ts";
import { print, printJson, warn } from "../system/terminal/output.ts";
import { defineCommand, type Invocation } from "./shared/command.ts";
import { readInput } from "./shared/named_files.ts";
import { numberFlag, oneOf, UsageError } from "./shared/usage_error.ts";
import { readExamples, withoutPrompt } from "./training/example.ts";
import { formatComparison, formatReport } from "./training/format_report.ts";
import { measure } from "./training/measures.ts";
import { buildReport, gateFailures } from "./training/report.ts";
import {
  type Batch,
  compareProfiles,
  crossValidate,
  runBatches,
  runExamples,
} from "./training/run.ts";

const FLAGS = {
  "json": { type: "boolean" },
  "report": { type: "boolean" },
  "profile": { type: "string", default: "balanced" },
  "name-only": { type: "boolean" },
  "compare": { type: "boolean" },
  "candidate-weights": { type: "string" },
  "cross-validate": { type: "boolean" },
  "gate": { type: "boolean" },
  "min-tier-accuracy": { type: "string" },
  "max-frontier-to-mid": { type: "string" },
} as const;

async function loadBatches({ args, flags }: Invocation<typeof FLAGS>): Promise<Batch[]> {
  const [file, ...extra] = args;
  const candidate = flags["candidate-weights"];
  if (file === undefined) throw new UsageError("Name a file of labelled tasks.");
  if (!flags["cross-validate"] && extra.length > 0) {
    throw new UsageError("Only --cross-validate takes more than one file.");
  }
  if (flags["cross-validate"] && candidate !== undefined) {
    throw new UsageError("--cross-validate trains its own weights; drop --candidate-weights.");
  }
  const examples = await readExamples([file]);
  if (flags["name-only"] && !examples.some(({ task }) => task.description || task.agentType)) {
    throw new UsageError('--name-only needs tasks with a "description" or an "agent_type".');
  }
  if (flags["cross-validate"]) return crossValidate(examples, await readExamples(extra));
  const weights = candidate === undefined
    ? SHIPPED_WEIGHTS
    : parseWeights(await readInput(candidate, { limit: WEIGHTS_LIMIT }), candidate);
  return [{ examples, weights }];
}

/** `downshift benchmark` */
export const command = defineCommand({
  help: `Usage: downshift benchmark FILE [flags]

FILE is a JSON array or JSON Lines ("-" for standard input). Each task has a "prompt" and a "label"
or "tier": small, mid or frontier, or a class as the log has it. It may have "description",
"agent_type", "risk" (true or false) and "source" (owner/repository).

Flags:
  --json, --report           Print JSON
  --profile=NAME             cautious, balanced (the default) or aggressive
  --name-only                Hide each prompt, as Codex does
  --compare                  Also measure every profile, and sending every child to mid
  --candidate-weights=FILE   Judge weights from \`downshift train\`, beside the shipped ones
  --cross-validate [FILE...] Judge each owner's tasks with weights trained on the others' and
                             on these further files
  --gate                     Exit with 1 on any frontier → small, or past either of these:
  --min-tier-accuracy=0.6
  --max-frontier-to-mid=0.7

Examples:
  downshift benchmark tasks.jsonl --compare
  downshift benchmark tasks.json --candidate-weights=weights.json --gate`,
  flags: FLAGS,
  mostArgs: Infinity,
  access: {
    state: "none",
    reads: "the files named",
    paths: ({ args, flags }) => ({ read: args.concat(flags["candidate-weights"] || []) }),
  },
  async run(invocation) {
    const { flags } = invocation;
    const profile = oneOf(flags.profile, { name: "profile", choices: PROFILES });
    const share = (name: "min-tier-accuracy" | "max-frontier-to-mid") =>
      numberFlag(flags[name], { name, max: 1 });
    const gate = {
      minTierAccuracy: share("min-tier-accuracy"),
      maxFrontierToMid: share("max-frontier-to-mid"),
    };
    const batches = await loadBatches(invocation);
    if (flags["name-only"]) {
      for (const batch of batches) batch.examples = batch.examples.map(withoutPrompt);
    }

    const outcomes = runBatches(batches, profile);
    const report = buildReport(outcomes);
    const comparison = {
      ...flags["candidate-weights"] && {
        candidate: measure(outcomes),
        shipped: measure(runExamples(batches[0]!.examples, { profile })),
      },
      ...flags.compare && compareProfiles(batches),
    };
    const compared = Object.keys(comparison).length > 0;
    if (flags.json || flags.report) {
      printJson({ profile, ...report, ...compared && { comparison } });
    } else {
      print(`Tasks: ${report.total}. Profile: ${profile}.`, "", formatReport(report));
      if (compared) print("", formatComparison(comparison));
    }
    if (!flags.gate) return 0;
    const failures = gateFailures(report, gate);
    warn(failures.length > 0 ? `Gate failed: ${failures.join("; ")}.` : "Gate passed.");
    return failures.length > 0 ? 1 : 0;
  },
});
