import { tierRank } from "../catalog/tier.ts";
import { applyLimits, assess, type Assessment, type Ruling } from "./assess.ts";
import type { Classification, Complexity, Profile, Task } from "./classification.ts";
import { summarize } from "./features.ts";
import { secondOpinion } from "./opinion.ts";
import { type Reading, readTask } from "./reading.ts";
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

/** Classifies one task under any profile. */
export type TaskClassifier = (profile: Profile) => Classification;

type Measured = Assessment & Pick<Classification, "features">;

/** Playing a task down must gain nothing, so it is also measured without any such remarks. */
function measure(task: Task, { lexicon, model }: Weights): [Measured, Measured?] {
  const reading = readTask(task, lexicon);
  const measured = (text: Reading) => {
    const assessment = assess(text, model);
    return { ...assessment, features: summarize(reading, assessment) };
  };
  const rest = withoutRemarks(reading);
  return [measured(reading), rest && measured(rest)];
}

/** Reads and scores a task now, which is nearly all of the work and the same for every profile. */
export function classifierOf(task: Task, weights: Weights = SHIPPED_WEIGHTS): TaskClassifier {
  const [whole, plain] = measure(task, weights);
  return (profile) => {
    const limits = weights.limits[profile];
    let [chosen, ruling] = [whole, applyLimits(whole, limits[whole.form])];
    if (plain) {
      const other = applyLimits(plain, limits[plain.form]);
      const risks = [...new Set([...ruling.risks, ...other.risks])];
      const confident = ruling.confident && other.confident;
      if (tierRank(other.tier) > tierRank(ruling.tier) || confident !== ruling.confident) {
        [chosen, ruling] = [plain, other];
      }
      ruling.risks = risks;
    }
    const opinion = secondOpinion(chosen.scores, ruling);
    const complexity = complexityOf(ruling);
    return { ...ruling, complexity, features: chosen.features, ...opinion && { opinion } };
  };
}

/** Works out the cheapest tier that will do a task well, and what is risky about it. */
export function classify(task: Task, options: ClassifyOptions = {}): Classification {
  return classifierOf(task, options.weights)(options.profile ?? "balanced");
}
