import { SHADOW_WEIGHTS } from "../../store/learned/weights_file.ts";
import { loadSettings } from "../../store/settings/config_file.ts";
import { loadReviews } from "../feedback/review_store.ts";
import { recentDecisions } from "../feedback/find_subject.ts";
import type { Invocation } from "../shared/command.ts";
import { readExamples } from "../training/example.ts";
import { weightsInForce } from "./actions.ts";
import { buildShadowReport, type Evidence, type ShadowReport } from "./report.ts";

/** The flags that name what a candidate is judged on. */
export const EVIDENCE_FLAGS = {
  events: { type: "string" },
  tasks: { type: "string", multiple: true },
} as const;

/** A call of a command that takes those flags. */
export type EvidenceCall = Pick<Invocation<typeof EVIDENCE_FLAGS>, "flags" | "state" | "env">;

/** Lists the files that the flags name. */
export function evidencePaths({ flags }: Pick<EvidenceCall, "flags">): string[] {
  return [flags.events || [], flags.tasks ?? []].flat();
}

/** Reads the labels, the recent decisions and any labelled tasks. */
export async function loadEvidence({ flags, state, env }: EvidenceCall): Promise<Evidence> {
  return {
    labels: loadReviews(state, flags.events).labels,
    decisions: recentDecisions(state),
    examples: await readExamples(flags.tasks ?? []),
    profile: loadSettings(state, { env }).profile,
  };
}

/** Reports on the shadow paths as they stand. A broken candidate throws. */
export async function loadShadowReport(call: EvidenceCall): Promise<ShadowReport> {
  const candidate = call.state.read(SHADOW_WEIGHTS);
  const current = weightsInForce(call.state);
  return buildShadowReport({ candidate, current }, await loadEvidence(call));
}
