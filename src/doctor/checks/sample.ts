import { CAPABILITIES } from "../../../adapters/capabilities.ts";
import { answerSample, type DryRun } from "../../hook/dry_run.ts";
import { describeChange } from "../../hook/summary.ts";
import type { Decision } from "../../route/decision.ts";
import { explainReason } from "../../route/explain_reason.ts";
import { type HoldCode, holdCode } from "../../route/reason_code.ts";
import type { Site } from "../../setup/site.ts";
import type { Examination } from "../examination.ts";
import { type Finding, findings } from "../finding.ts";
import { holdFix } from "../fixes.ts";

/** The holds that nobody chose, and that catch every spawn. */
const FAULTS: HoldCode[] = ["HELD_UNKNOWN_SESSION", "HELD_UNKNOWN_FACTS", "HELD_BROKEN_POLICY"];

function judge(decision: Decision, { wire }: DryRun): Finding {
  const { harness } = wire.capabilities;
  const { ok, warn, fail } = findings(harness);
  const [hold] = decision.corrections.map(holdCode);
  const detail = `Run: downshift try "Find where addTax is defined" ${harness} --detail`;
  if (decision.change) return ok(`the hook moves a sample look-up: ${describeChange(decision)}`);
  if (!hold) return warn("a sample look-up keeps its model", detail);
  const problems = decision.unreadable.map(({ message }) => message);
  const causes = [`${explainReason(hold)} (${hold})`, ...problems].join("; ");
  const report = FAULTS.includes(hold) ? fail : warn;
  return report(`the hook holds a sample look-up: ${causes}`, holdFix(hold, harness) ?? detail);
}

/** Runs a harness's hook logic on a made-up look-up, which ought to move down. Nothing is stored. */
export async function checkSample({ harness }: Site, examination: Examination): Promise<Finding[]> {
  const { ok, fail } = findings(harness);
  const sample = examination.samples.get(harness)!;
  if (CAPABILITIES[harness].abilities.model === "none") return [ok("it has no hook to try")];
  try {
    if (sample instanceof Error) throw sample;
    const decision = (await answerSample(sample, examination))?.decisions[0];
    if (!decision) throw new Error("it made no decision");
    return [judge(decision, sample)];
  } catch (error) {
    return [fail(
      `the hook would leave every spawn unchanged: ${(error as Error).message}`,
      "Mend that, then run `downshift doctor` again.",
    )];
  }
}
