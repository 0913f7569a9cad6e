import { table } from "../../../src/system/terminal/layout.ts";
import { SCENARIOS, simulate } from "../../support/simulated_arms.ts";

export const title = "how often the report's 95% interval is right, in 500 seeded experiments";

export function run() {
  const rows = Object.entries(SCENARIOS).map(([name, scenario]) => {
    const [none, drop] = [0, -0.3].map((effect) => simulate({ ...scenario, effect }));
    const shares = [none.coverage, drop.coverage, drop.detection];
    return [name, String(drop.intervals), ...shares.map((share) => `${(share * 100).toFixed(1)}%`)];
  });
  const titles = ["", "intervals", "holds no effect", "holds -30%", "detects -30%"];
  console.log(table([titles, ...rows], { right: [1, 2, 3, 4] }));
}
