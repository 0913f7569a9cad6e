import { look } from "../../setup/disk.ts";
import type { Site } from "../../setup/site.ts";
import type { Examination } from "../examination.ts";
import { type Finding, findings } from "../finding.ts";
import { findRegistrations, type Registration } from "../registrations.ts";

const place = ({ path, line }: Registration) => `${path}:${line}`;

/** Looks for a hook that is registered twice, or whose executable is gone. */
export function checkRegistrations(site: Site, { cwd }: Examination): Finding[] {
  const { fail } = findings(site.harness);
  const registrations = findRegistrations(site, cwd);
  const doubled = [...Map.groupBy(registrations, ({ purpose }) => purpose).values()]
    .filter((copies) => copies.length > 1)
    .map((copies) =>
      fail(
        `the ${copies[0]!.event} hook is registered twice: ${copies.map(place).join(" and ")}`,
        `Keep one. \`downshift setup ${site.harness}\` removes doubles from its own file only.`,
      )
    );
  // The check of the installation covers the executable that `setup` wrote.
  const broken = registrations
    .filter(({ program }) => program && program !== site.receipt?.executable && !look(program));
  const missing = [...Map.groupBy(broken, ({ program }) => program)].map(([program, [first]]) =>
    fail(
      `${place(first!)} runs ${program}, which is missing or has moved`,
      `Remove that hook, and run: downshift setup ${site.harness}`,
    )
  );
  return [...doubled, ...missing];
}
