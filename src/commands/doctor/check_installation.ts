import { dirname } from "node:path";
import { look } from "../../system/disk.ts";
import { findOnPath, isNpmPackage } from "../../system/programs.ts";
import { VERSION } from "../../system/version.ts";
import { isChange, planInstall, type Step } from "../setup/plan.ts";
import { enabledFeatures, Site } from "../setup/site.ts";
import type { Examination } from "./examination.ts";
import { type Finding, findings, UNFINISHED } from "./finding.ts";

const { ok, note, warn } = findings("executable");

/** Tells whether two paths lead to one file. */
export function isSameFile(a: string, b: string): boolean {
  const [first, second] = [look(a), look(b)];
  return a === b || Boolean(first?.ino && first.ino === second?.ino && first.dev === second.dev);
}

/** Checks that typing `downshift` runs this copy. */
export function checkExecutable({ executable, env }: Examination): Finding[] {
  // npm's command is a script of its own, and `executable` the copy that `setup` makes.
  if (isNpmPackage()) return [ok(`downshift ${VERSION}, from its npm package`)];
  const onPath = findOnPath("downshift", env);
  const itself = `downshift ${VERSION} at ${executable}`;
  if (!onPath) return [note(`${itself} is not on your PATH; the hooks do not need it to be`)];
  if (isSameFile(onPath, executable)) return [ok(itself)];
  return [warn(
    `${itself} is shadowed by ${onPath}`,
    `Remove the copy that you do not want, or put ${dirname(executable)} first on your PATH.`,
  )];
}

function lacksEntries(changes: Step["changes"]): boolean {
  const count = (kind: string) => changes.filter((change) => change.kind === kind).length;
  return count("add") > count("remove");
}

function checkStep({ file, before, changes }: Step, site: Site): Finding {
  const { warn, fail } = findings(site.harness);
  const fix = `Run: downshift setup ${site.harness}`;
  if (before === undefined) return fail(`${file.path} is missing`, fix);
  if (file.kind === "owned") return fail(`${file.path} is not as this version writes it`, fix);
  if (file.kind === "toml") return fail(`${file.path} holds a table that 0.1.0 wrote`, fix);
  return lacksEntries(changes)
    ? fail(`${file.path} lacks some of our entries`, fix)
    : warn(`our entries in ${file.path} are not as this version writes them`, fix);
}

/** Tells whether a step mends harm, and is not merely what a new version writes otherwise. */
function isRepair({ file, before, savedAs, changes }: Step, { receipt }: Site): boolean {
  if (file.kind === "toml") return true;
  if (file.kind === "json") return lacksEntries(changes);
  return before === undefined ? receipt!.owned.includes(file.path) : savedAs !== undefined;
}

function checkSteps(steps: Step[], site: Site): Finding[] {
  const { harness, title, receipt } = site;
  if (receipt!.version === VERSION) return steps.map((step) => checkStep(step, site));
  const outdated = findings(harness).warn(
    `${title} was set up by version ${receipt!.version}, and this is ${VERSION}`,
    "Run: downshift setup",
  );
  const repairs = steps.filter((step) => isRepair(step, site));
  return [...repairs.map((step) => checkStep(step, site)), { ...outdated, code: UNFINISHED }];
}

function checkProgram(program: string, site: Site): Finding[] {
  const { warn, fail } = findings(site.harness);
  const fix = `To use this copy, run: downshift setup ${site.harness}`;
  const info = look(program);
  if (!info) return [fail(`the hooks run ${program}, which is missing or has moved`, fix)];
  if (Deno.build.os !== "windows" && !((info.mode ?? 0) & 0o111)) {
    return [fail(`the hooks run ${program}, which is not executable`, "Run chmod +x on it.")];
  }
  if (isSameFile(program, site.machine.executable)) return [];
  return [warn(`the hooks run another copy of Downshift, ${program}`, fix)];
}

/** Checks that a harness's files are as `setup` would write them, and that what they run exists. */
export function checkInstallation(site: Site, { env, state }: Examination): Finding[] {
  const { ok, note, warn } = findings(site.harness);
  const { receipt, harness, installer } = site;
  if (!receipt) {
    return [note("Downshift was not added by `downshift setup`, so its entries are not compared")];
  }
  const asInstalled = new Site(harness, { env, executable: receipt.executable }, { installer });
  const problems = [
    ...checkProgram(receipt.executable, site),
    ...checkSteps(planInstall(asInstalled).steps.filter(isChange), site),
  ];
  if (problems.length > 0) return problems;
  if (!planInstall(asInstalled, enabledFeatures(state)).steps.some(isChange)) {
    return [ok(`${site.title} is set up`)];
  }
  return [warn(
    "compaction or code search was turned on or off after the hooks were written",
    `Run: downshift setup ${harness}`,
  )];
}
