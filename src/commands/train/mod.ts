import { resolve } from "node:path";
import { ACTIVE_WEIGHTS, SHADOW_WEIGHTS } from "../../store/learned/weights_file.ts";
import { counted } from "../../system/terminal/format.ts";
import { print, printJson, warn } from "../../system/terminal/output.ts";
import { defineCommand, type Invocation } from "../shared/command.ts";
import { numberFlag, UsageError } from "../shared/usage_error.ts";
import { readExamples } from "../training/example.ts";
import { formatComparison } from "../training/format_report.ts";
import { formatWeights, train } from "../training/train.ts";
import { validate } from "../training/validate.ts";
import {
  activateCandidate,
  type Outcome,
  storeCandidate,
  trainFromEvents,
  undoActivation,
} from "./actions.ts";
import { EVIDENCE_FLAGS, evidencePaths } from "./evidence.ts";

const FLAGS = {
  ...EVIDENCE_FLAGS,
  "from-events": { type: "boolean" },
  "activate": { type: "boolean" },
  "rollback": { type: "boolean" },
  "output": { type: "string" },
  "validation-split": { type: "string", default: "0.2" },
  "epochs": { type: "string" },
  "learning-rate": { type: "string" },
  "json": { type: "boolean" },
} as const;

type Call = Invocation<typeof FLAGS>;

function checkCall(call: Call): void {
  const { args, flags, cwd, state } = call;
  const modes = [args.length > 0, flags["from-events"], flags.activate, flags.rollback];
  if (modes.filter(Boolean).length !== 1) {
    throw new UsageError(
      "Give one of: files of labelled tasks, --from-events, --activate or --rollback.",
    );
  }
  if (flags.output === undefined) return;
  if (flags.activate || flags.rollback) throw new UsageError("Only training takes --output.");
  const taken = [".", ...args, ...evidencePaths(call), state.path(ACTIVE_WEIGHTS.name)];
  if (taken.some((file) => resolve(cwd, file) === resolve(cwd, flags.output!))) {
    throw new UsageError("--output must name a file other than the tasks' or the active weights.");
  }
}

async function trainFromFiles({ args, flags, state }: Call, share: number): Promise<Outcome> {
  const schedule = {
    epochs: numberFlag(flags.epochs, { name: "epochs", min: 1, max: 1000 }),
    learningRate: numberFlag(flags["learning-rate"], { name: "learning-rate", min: 0.001, max: 1 }),
  };
  const examples = await readExamples(args);
  const validation = validate(examples, { share, ...schedule });
  const trial = validation
    ? [formatComparison({ [`${validation.count} left out`]: validation.measures }), ""]
    : [];
  const text = formatWeights(train(examples, schedule));
  const stored = storeCandidate(text, { state, output: flags.output });
  return {
    lines: [...trial, `Trained on ${counted(examples.length, "task")}.`, ...stored.lines],
    json: { ...stored.json, tasks: examples.length, validation },
  };
}

function act(call: Call): Outcome | Promise<Outcome> {
  const { flags } = call;
  if (flags.rollback) return undoActivation(call.state);
  if (flags.activate) return activateCandidate(call);
  const share = numberFlag(flags["validation-split"], { name: "validation-split", max: 0.5 })!;
  if (!flags["from-events"]) return trainFromFiles(call, share);
  if (flags.epochs || flags["learning-rate"]) {
    warn("--epochs and --learning-rate have no effect with --from-events.");
  }
  return trainFromEvents(call, { share, output: flags.output });
}

/** `downshift train` */
export const command = defineCommand({
  help: `Usage: downshift train --from-events [flags]   learn corrections from your feedback
       downshift train FILE... [flags]         fit word-level weights to labelled tasks
       downshift train --activate [flags]      put the candidate in force
       downshift train --rollback              undo the last activation

Training makes a candidate, which hooks log and do not use. Activation refuses one that is less safe
than the weights in force, on labels that it was not trained on. FILE is in the format that
\`downshift benchmark\` reads; the same files in the same order give the same bytes.

Flags:
  --output=FILE            Write the candidate there, not as the shadow weights
  --validation-split=0.2   The share of labels to hold back. With FILE, only for a first, trial fit
  --epochs=10              With FILE, the passes over the tasks
  --learning-rate=1        With FILE, the size of each step, up to 1
  --events=FILE            Take the reviews from this file, not from loop-events.jsonl
  --tasks=FILE             Also judge on these labelled tasks, kept out of training
  --json                   Print JSON

Examples:
  downshift train --from-events && downshift train --activate
  downshift train tasks.jsonl && downshift train --activate --tasks=other-tasks.jsonl`,
  flags: FLAGS,
  mostArgs: Infinity,
  access: {
    state: "write",
    reads: "the files named",
    writes: "the output file, or the one in DOWNSHIFT_SHADOW_WEIGHTS",
    paths(call) {
      const output = call.flags.output ?? call.state.locations.moved[SHADOW_WEIGHTS.name];
      return { read: [...call.args, ...evidencePaths(call)], write: output ? [output] : [] };
    },
  },
  async run(call) {
    checkCall(call);
    const { lines, json, refusal } = await act(call);
    if (call.flags.json) printJson(json);
    else print(...lines);
    if (refusal) throw new Error(refusal);
  },
});
