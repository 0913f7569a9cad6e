import { tierRank } from "../catalog/tier.ts";
import { applyLimits, assess, type Ruling } from "./assess.ts";
import type { Classification, Complexity, Profile, Task } from "./classification.ts";
import { summarize } from "./features.ts";
import { secondOpinion } from "./opinion.ts";
import { readTask } from "./reading.ts";
import { withoutRemarks } from "./remarks.ts";
import { SHIPPED_WEIGHTS, type Weights } from "./weights.ts";

/** Options for {@link classify}. */
export interface ClassifyOptions {
  /** Defaults to `balanced`. */
  profile?: Profile;
  /** Defaults to the shipped weights. */
  weights?: Weights;
}

/** The chance of small from which a small task counts as mechanical. */
const TRIVIAL_CHANCE = 0.9;

function complexityOf({ tier, chances }: Ruling): Complexity {
  if (tier === "small") return chances.small >= TRIVIAL_CHANCE ? "TRIVIAL" : "SIMPLE";
  return tier === "mid" ? "MEDIUM" : "COMPLEX";
}

/** Works out the cheapest tier that will do a task well, and what is risky about it. */
export function classify(task: Task, options: ClassifyOptions = {}): Classification {
  const { profile = "balanced", weights = SHIPPED_WEIGHTS } = options;
  const limits = weights.limits[profile];
  const reading = readTask(task, weights.lexicon);
  let assessment = assess(reading, weights.model);
  let ruling = applyLimits(assessment, limits[assessment.form]);

  // Playing a task down must gain nothing, so it is also judged without those remarks.
  const rest = withoutRemarks(reading);
  if (rest) {
    const plain = assess(rest, weights.model);
    const other = applyLimits(plain, limits[plain.form]);
    const risks = [...new Set([...ruling.risks, ...other.risks])];
    const confident = ruling.confident && other.confident;
    if (tierRank(other.tier) > tierRank(ruling.tier) || confident !== ruling.confident) {
      [assessment, ruling] = [plain, other];
    }
    ruling.risks = risks;
  }

  const opinion = secondOpinion(assessment.scores, ruling);
  const complexity = complexityOf(ruling);
  return {
    ...ruling,
    complexity,
    features: summarize(reading, assessment),
    ...opinion && { opinion },
  };
}
