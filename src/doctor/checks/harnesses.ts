import { planUndo } from "../../setup/plan.ts";
import { findRegistrations } from "../../setup/registrations.ts";
import type { Site } from "../../setup/site.ts";
import type { Examination } from "../examination.ts";
import { type Finding, findings } from "../finding.ts";
import { checkInstallation } from "./installation.ts";
import { checkRegistrations } from "./registrations.ts";
import { checkSample } from "./sample.ts";

function isSetUp(site: Site, cwd: string): boolean {
  return site.receipt !== undefined || findRegistrations(site, cwd).length > 0 ||
    planUndo(site).steps.some(({ before, after }) => before !== after);
}

async function checkHarness(site: Site, examination: Examination): Promise<Finding[]> {
  const { note, warn, fail } = findings(site.harness);
  const setup = `Run: downshift setup ${site.harness}`;
  try {
    const managed = site.installer.managed?.(site.context());
    if (!managed?.hasPlugin && !isSetUp(site, examination.cwd)) {
      const locked =
        "Its managed settings admit no hooks of yours: `downshift setup` says what to ask for.";
      return [note(`${site.title} is not set up`, managed?.isExclusive ? locked : setup)];
    }
    // The sample shows whether a list of models is lacking.
    const advice = (await site.advise()).filter(({ asksForModels }) => !asksForModels).map((
      { level, message, fix },
    ) => level === "problem" ? fail(message, fix ?? setup) : note(message, fix));
    // The user's own files do not count while the harness ignores them, and matter less while the
    // organisation's do the routing.
    const own = managed?.isExclusive ? [] : checkInstallation(site, examination);
    const isManaged = managed?.hasHook || managed?.hasPlugin;
    const all = [
      ...own.map((one) => isManaged && one.status === "fail" ? warn(one.message, one.fix) : one),
      ...checkRegistrations(site, examination),
      ...advice,
      ...await checkSample(site, examination),
    ];
    // What would work if the harness ran our hooks is no comfort while it does not.
    const isStopped = advice.some(({ status }) => status === "fail");
    return all.filter(({ status }) => !isStopped || status !== "ok");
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
