import { classify } from "../src/core/classify/classify.ts";
import { examplesIn, OWN_FILES } from "./support/examples.ts";
import { assertSnapshot } from "./support/snapshot.ts";

Deno.test("the scores of our fifty longest briefs are as recorded", () => {
  const longest = examplesIn(...OWN_FILES).map(({ task }) => task)
    .sort((a, b) => (b.prompt?.length ?? 0) - (a.prompt?.length ?? 0)).slice(0, 50);
  const scores = longest.map((task) => {
    const { tier, chances, risks } = classify(task);
    const figures = Object.values(chances).map((chance) => chance.toFixed(3));
    return [task.prompt.slice(0, 40), tier, ...figures, ...risks].join(" | ");
  });
  assertSnapshot("classifier-scores", scores);
});
