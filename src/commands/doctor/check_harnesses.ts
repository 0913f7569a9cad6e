import type { Decision } from "../../core/route/decision.ts";
import type { HoldCode } from "../../core/route/guardrails.ts";
import { explainReason } from "../../core/route/reasons.ts";
import { answerSample, type DryRun } from "../../hook/dry_run.ts";
import { describeChange } from "../../hook/notices.ts";
import { look } from "../../system/disk.ts";
import { planUndo } from "../setup/plan.ts";
import { describeDoubles, findRegistrations, placeOf } from "../setup/registrations.ts";
import { hookEnvironment, type Site } from "../setup/site.ts";
import { checkInstallation } from "./check_installation.ts";
import type { Examination } from "./examination.ts";
import { type Finding, findings, UNFINISHED } from "./finding.ts";
import { holdFix } from "./fixes.ts";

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

/** The holds that nobody chose, and that catch every spawn. */
const FAULTS: HoldCode[] = ["HELD_UNKNOWN_SESSION", "HELD_UNKNOWN_FACTS"];

function judge(decision: Decision, { wire }: DryRun): Finding {
  const { harness } = wire.capabilities;
  const { ok, note, warn, fail } = findings(harness);
  const [hold] = decision.guardrails;
  const detail = `Run: downshift try "Find where addTax is defined" ${harness} --detail`;
  if (decision.change) return ok(`the hook moves a sample look-up: ${describeChange(decision)}`);
  if (!hold) return warn("a sample look-up is not moved", detail);
  // The check of policies has already failed for it.
  if (hold === "HELD_BROKEN_POLICY") {
    return note("the hook holds a sample look-up, for that policy");
  }
  const problems = decision.unreadable.map(({ message }) => message);
  const causes = [explainReason(hold), ...problems].join("; ");
  const report = FAULTS.includes(hold) ? fail : warn;
  const fix = holdFix(hold, harness) ?? detail;
  return { ...report(`the hook holds a sample look-up: ${causes}`, fix), code: hold };
}

/** Runs a harness's hook logic on a made-up look-up, which ought to move down. Nothing is stored. */
export async function checkSample(site: Site, examination: Examination): Promise<Finding[]> {
  const { harness } = site;
  const { fail } = findings(harness);
  const sample = examination.samples.get(harness)!;
  try {
    if (sample instanceof Error) throw sample;
    const runner = { ...examination, env: hookEnvironment([site], site.machine.env) };
    const decision = (await answerSample(sample, runner))?.decisions[0];
    if (!decision) throw new Error("it made no decision");
    return [judge(decision, sample)];
  } catch (error) {
    return [fail(
      `the hook would leave every spawn unchanged: ${(error as Error).message}`,
      "Mend that, then run `downshift doctor` again.",
    )];
  }
}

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
    if (managed?.marketplace && !look(managed.marketplace)) {
      const message = `your organisation's plugin is missing from ${managed.marketplace}`;
      return [fail(message, "Ask your administrator to put it there.")];
    }
    // The sample shows whether a list of models is lacking.
    const advice = (await site.advise()).filter(({ asksForModels }) => !asksForModels).map((
      { level, message, fix, isNextStep },
    ) =>
      level === "problem"
        ? { ...fail(message, fix ?? setup), code: isNextStep && UNFINISHED }
        : note(message, fix)
    );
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

/** The failure that every new user has. */
export const NONE_SET_UP: Finding = findings("hooks")
  .fail("no coding agent is set up, so nothing is routed", "Run: downshift setup");

/** Checks each installed harness: its files, its installer's advice and a sample spawn. */
export async function checkHarnesses(examination: Examination): Promise<Finding[]> {
  const each = await Promise.all(examination.sites.map((site) => checkHarness(site, examination)));
  const all = each.flat();
  return all.some(({ status }) => status !== "note") ? all : [...all, NONE_SET_UP];
}
