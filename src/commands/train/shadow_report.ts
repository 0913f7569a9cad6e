import { print, printJson } from "../../system/terminal/output.ts";
import { defineCommand } from "../shared/command.ts";
import { EVIDENCE_FLAGS, evidencePaths, loadShadowReport } from "./evidence.ts";
import { candidateView, otherPathsView, verdictView } from "./view.ts";

/** `downshift shadow-report` */
export const command = defineCommand({
  help: `Usage: downshift shadow-report [flags]

Sets the candidate from \`downshift train\` beside the weights in force, on labels that it was not
trained on, and says whether it may be activated. It also sums up adapt memory and the score path.
It prints JSON.

Flags:
  --text         Print for a reader instead
  --json         Print JSON (the default)
  --events=FILE  Take the reviews from this file, not from loop-events.jsonl
  --tasks=FILE   Also judge on these labelled tasks, kept out of training; may be repeated

Example:
  downshift shadow-report --text`,
  flags: { ...EVIDENCE_FLAGS, text: { type: "boolean" }, json: { type: "boolean" } },
  access: {
    state: "read",
    reads: "the files named",
    paths: (call) => ({ read: evidencePaths(call) }),
  },
  async run(call) {
    const report = await loadShadowReport(call);
    if (call.flags.json || !call.flags.text) return printJson(report);
    print(...candidateView(report), ...verdictView(report), ...otherPathsView(report));
  },
});
