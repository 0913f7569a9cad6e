import { existsSync } from "node:fs";
import { join } from "node:path";
import { fitCorrections } from "../../../src/commands/feedback/fit_corrections.ts";
import { correctedTier } from "../../../src/core/advisors/corrections.ts";
import { isHeld } from "../../../src/core/advisors/team_weights.ts";
import { classify } from "../../../src/core/classify/classify.ts";
import { percent } from "../../../src/system/terminal/format.ts";
import { table } from "../../../src/system/terminal/layout.ts";
import { SHARED } from "../../support/scratch.ts";

export const title = "how far 24 frontier labels on one kind of real delegation reach";

const DELEGATIONS = join(SHARED, "delegations", "dev.jsonl");
const KINDS = ["review", "implement", "edit", "debug"];
const LABELS = 24;
const DRAWS = 10;

/** The delegations that the shipped classifier would move down. */
function movableTasks() {
  return Deno.readTextFileSync(DELEGATIONS).split("\n").filter(Boolean).map((line) => {
    const { kind, tier, prompt, description, agent_type } = JSON.parse(line);
    const task = { prompt, description: description ?? "", agentType: agent_type ?? "" };
    return { ...classify(task), kind: kind === "explore" && tier === "small" ? "look-up" : kind };
  }).filter((task) => !isHeld(task) && task.tier !== "frontier");
}

function reachOf(kind, tasks) {
  const ofKind = tasks.filter((task) => task.kind === kind);
  const others = Object.groupBy(
    tasks.filter((task) => task.kind !== kind),
    (task) => task.kind === "look-up",
  );
  const lifted = [[], [], []];
  for (let draw = 0; draw < DRAWS; draw++) {
    const places = Array.from({ length: LABELS }, (_, i) => draw + i * ofKind.length / LABELS);
    const labelled = places.map((place) => ofKind[Math.floor(place) % ofKind.length]);
    const corrections = fitCorrections(labelled.map((task) => ({ ...task, required: "frontier" })));
    [ofKind.filter((task) => !labelled.includes(task)), others.true, others.false].forEach((
      group,
      column,
    ) =>
      lifted[column].push(...group.map((task) => correctedTier(task, corrections) !== task.tier))
    );
  }
  const shares = lifted.map((all) => percent(all.filter(Boolean).length / all.length));
  return [kind, String(ofKind.length), ...shares];
}

export function run() {
  if (!existsSync(DELEGATIONS)) return console.log(`Skipped: there is no ${DELEGATIONS}`);
  const tasks = movableTasks();
  console.log(table([
    ["kind", "tasks", "unseen ones lifted", "look-ups lifted", "other work lifted"],
    ...KINDS.map((kind) => reachOf(kind, tasks)),
  ], { right: [1, 2, 3, 4] }));
}
