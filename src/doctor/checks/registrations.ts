import { look } from "../../setup/disk.ts";
import { describeDoubles, findRegistrations, placeOf } from "../../setup/registrations.ts";
import type { Site } from "../../setup/site.ts";
import type { Examination } from "../examination.ts";
import { type Finding, findings } from "../finding.ts";

/** Looks for a hook that is registered twice, or whose executable is gone. */
export function checkRegistrations(site: Site, { cwd }: Examination): Finding[] {
  const { fail } = findings(site.harness);
  const registrations = findRegistrations(site, cwd);
  const doubled = describeDoubles(registrations).map(({ message, fix }) => fail(message, fix));
  // The check of the installation covers the executable that `setup` wrote.
  const broken = registrations
    .filter(({ program }) => program && program !== site.receipt?.executable && !look(program));
  const missing = [...Map.groupBy(broken, ({ program }) => program)].map(([program, [first]]) =>
    fail(
      `${placeOf(first!)} runs ${program}, which is missing or has moved`,
      `Remove that hook, and run: downshift setup ${site.harness}`,
    )
  );
  return [...doubled, ...missing];
}
