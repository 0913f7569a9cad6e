import { planUndo } from "../../setup/plan.ts";
import type { Site } from "../../setup/site.ts";
import type { Examination } from "../examination.ts";
import { type Finding, findings } from "../finding.ts";
import { findRegistrations } from "../registrations.ts";
import { checkInstallation } from "./installation.ts";
import { checkRegistrations } from "./registrations.ts";
import { checkSample } from "./sample.ts";

function isSetUp(site: Site, cwd: string): boolean {
  return site.receipt !== undefined || findRegistrations(site, cwd).length > 0 ||
    planUndo(site).steps.some(({ before, after }) => before !== after);
}

async function checkHarness(site: Site, examination: Examination): Promise<Finding[]> {
  const { note, fail } = findings(site.harness);
  const setup = `Run: downshift setup ${site.harness}`;
  try {
    if (!isSetUp(site, examination.cwd)) return [note(`${site.title} is not set up`, setup)];
    // The sample shows whether a list of models is lacking.
    const advice = (await site.advise()).filter(({ asksForModels }) => !asksForModels).map((
      { level, message, fix },
    ) => level === "problem" ? fail(message, fix ?? setup) : note(message, fix));
    return [
      ...checkInstallation(site, examination),
      ...checkRegistrations(site, examination),
      ...advice,
      ...await checkSample(site, examination),
    ];
  } catch (error) {
    return [fail((error as Error).message, `Mend that file first. ${setup}`)];
  }
}

/** Checks each installed harness: its files, its installer's advice and a sample spawn. */
export async function checkHarnesses(examination: Examination): Promise<Finding[]> {
  const each = await Promise.all(examination.sites.map((site) => checkHarness(site, examination)));
  const all = each.flat();
  if (all.some(({ status }) => status !== "note")) return all;
  const { fail } = findings("hooks");
  return [...all, fail("no coding agent is set up, so nothing is routed", "Run: downshift setup")];
}
