import { shareOf } from "../figures/tally.ts";
import type { VerificationFigures } from "../figures/verification.ts";
import { counted, percent, whole } from "../format.ts";
import { columns, header } from "./layout.ts";

/** Draws the table of `verification-report --text`. */
export function verificationView(figures: VerificationFigures): string[] {
  if (figures.usage_events === 0) return [];
  const titles = header("ran on", "passed", "failed", "pass rate", "no check", "unrecorded");
  const rows = figures.tiers.map(({ tier, passed, failed, none, unrecorded }) => [
    tier,
    whole(passed),
    whole(failed),
    percent(shareOf(passed, passed + failed)),
    whole(none),
    whole(unrecorded),
  ]);
  const coverage = `${percent(figures.verification_coverage)} of ${
    counted(figures.usage_events, "usage record")
  } say how the child's last check came out.`;
  return ["", coverage, "", ...columns([titles, ...rows], [1, 2, 3, 4, 5])];
}
