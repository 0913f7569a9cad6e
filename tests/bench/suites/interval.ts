import { table } from "../../../src/system/terminal/layout.ts";
import { drawn, SCENARIOS, simulate } from "../../support/simulated_arms.ts";

export const title = "how often the report's 95% interval is right, in 500 seeded experiments";

const CUT = -0.4;
const percent = (share) => `${(share * 100).toFixed(1)}%`;

/** Finds the fewest spawns, in steps of 50, at which four experiments in five show the cut. */
function spawnsNeeded(design) {
  let [tooFew, enough] = [0, 80];
  while (enough - tooFew > 1) {
    const steps = Math.floor((tooFew + enough) / 2);
    const { detection } = simulate({ ...drawn(steps * 50, design), effect: CUT });
    [tooFew, enough] = detection >= 0.8 ? [tooFew, steps] : [steps, enough];
  }
  return enough * 50;
}

export function run() {
  const rows = Object.entries(SCENARIOS).map(([name, scenario]) => {
    const [none, cut] = [0, CUT].map((effect) => simulate({ ...scenario, effect }));
    return [
      name,
      String(cut.intervals),
      ...[none.coverage, cut.coverage, cut.detection].map(percent),
    ];
  });
  const titles = ["", "intervals", "holds no effect", "holds -40%", "detects -40%"];
  console.log(table([titles, ...rows], { right: [1, 2, 3, 4] }));

  const needed = [0.1, 0.5].map((share) => [
    `${share * 100}% control`,
    ...[1, 1.5].map((sigma) => String(spawnsNeeded({ share, sigma }))),
  ]);
  console.log("\nSpawns that would move, to see a 40% cut four times in five");
  console.log(table([["", "sigma 1", "sigma 1.5"], ...needed], { right: [1, 2] }));
}
