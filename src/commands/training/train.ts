import { assess } from "../../core/classify/assess.ts";
import { type Profile, PROFILES } from "../../core/classify/classification.ts";
import { FORMS, readTask } from "../../core/classify/reading.ts";
import { type Weights, WEIGHTS_VERSION } from "../../core/classify/weights.ts";
import { chooseLimits, type Trial } from "./choose_limits.ts";
import { type Example, withoutPrompt } from "./example.ts";
import { fitModel, type Schedule } from "./fit_model.ts";
import { splitByOwner } from "./folds.ts";
import { buildLexicon } from "./lexicon.ts";
import { viewsOf } from "./views.ts";

/** The folds from whose mistakes the limits are chosen. */
const LIMIT_FOLDS = 8;

/** Trains a classifier. The same examples in the same order give the same weights. */
export function train(examples: readonly Example[], schedule: Schedule = {}): Weights {
  const lexicon = buildLexicon();
  const views = new Map(examples.map((example) => [example, viewsOf(example, lexicon)]));
  const fit = (some: readonly Example[]) =>
    fitModel(some.flatMap((example) => views.get(example)!), schedule);

  const trials = splitByOwner(examples, LIMIT_FOLDS).flatMap(({ learn, judge }) => {
    const model = fit(learn);
    const names = judge.filter(({ task }) => task.prompt && task.description).map(withoutPrompt);
    return [...judge, ...names]
      .map((example): Trial => ({
        example,
        assessment: assess(readTask(example.task, lexicon), model),
      }));
  });
  const byForm = Object.groupBy(trials, ({ assessment }) => assessment.form);
  const limitsFor = (profile: Profile) =>
    Object.fromEntries(FORMS.map((form) => [form, chooseLimits(byForm[form] ?? [], profile)]));
  const limits = Object.fromEntries(PROFILES.map((profile) => [profile, limitsFor(profile)]));
  return {
    version: WEIGHTS_VERSION,
    limits: limits as Weights["limits"],
    lexicon,
    model: fit(examples),
  };
}

/** Returns weights as the text of their file. */
export function formatWeights(weights: Weights): string {
  return `${JSON.stringify(weights, null, 2)}\n`;
}
