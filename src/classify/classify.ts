import {
  type Classification,
  type ClassifierCode,
  type Profile,
  RISKS,
  type Task,
} from "./classification.ts";
import { conceptId } from "./concept.ts";
import { gatherEvidence } from "./evidence.ts";
import { readTask } from "./reading.ts";
import { score, sigmoid } from "./score.ts";
import { SHIPPED_WEIGHTS, type Weights } from "./weights.ts";

/** Options for {@link classify}. */
export interface ClassifyOptions {
  /** Defaults to `balanced`. */
  profile?: Profile;
  /** Defaults to the shipped weights. */
  weights?: Weights;
}

/** Works out the cheapest tier that will do a task well, and what is risky about it. */
export function classify(task: Task, options: ClassifyOptions = {}): Classification {
  const { profile = "balanced", weights = SHIPPED_WEIGHTS } = options;
  const limits = weights.limits[profile];
  const reading = readTask(task, weights.lexicon);
  const logits = score(gatherEvidence(reading), weights.model);
  const frontier = sigmoid(logits.frontier);
  const aboveSmall = Math.max(frontier, sigmoid(logits.aboveSmall));
  const concepts = reading.description.concepts.concat(reading.prompt.concepts);
  const risks = sigmoid(logits.risk) < limits.risk
    ? []
    : RISKS.filter((risk) => concepts.includes(conceptId(risk)));

  const codes: ClassifierCode[] = [];
  if (reading.prompt.foreignLetters > reading.prompt.stems.length) {
    codes.push("UNSUPPORTED_LANGUAGE");
  } else if (!concepts.some((concept) => concept >= conceptId("locate"))) codes.push("NO_SIGNAL");
  const confident = codes.length === 0;
  if (!task.prompt) codes.push("NAME_ONLY");
  const small = confident && aboveSmall < limits.aboveSmall;
  if (small && risks.length > 0) codes.push("RISK_FLOOR");
  const tier = confident && frontier >= limits.frontier
    ? "frontier"
    : small && risks.length === 0
    ? "small"
    : "mid";
  return {
    tier,
    complexity: tier === "frontier"
      ? "COMPLEX"
      : tier === "mid"
      ? "MEDIUM"
      : aboveSmall < 0.1
      ? "TRIVIAL"
      : "SIMPLE",
    confident,
    chances: { small: 1 - aboveSmall, mid: aboveSmall - frontier, frontier },
    risks,
    codes,
    features: Object.values(logits).map((logit) => Math.round(logit * 100) / 100),
  };
}
