import { dirname } from "node:path";
import type { Advice } from "../../harness/installer.ts";
import type { State } from "../../store/state.ts";
import { AWAITS_COPY, isNpmPackage } from "../../system/programs.ts";
import { listed } from "../../system/terminal/format.ts";
import { plainLines, plainText, print, style, warn } from "../../system/terminal/output.ts";
import { withListAdvice } from "../shared/model_lists.ts";
import type { Change } from "./edit.ts";
import { isChange, type Plan, planInstall, planUndo, type Step } from "./plan.ts";
import { describeDoubles, findRegistrations, placeOf } from "./registrations.ts";
import type { Choices, Site } from "./site.ts";
import { applyPlan } from "./transaction.ts";

function describeChange({ kind, text }: Change): string {
  if (kind === "keep") return style.yellow(`    ${plainText(text)}`);
  return kind === "add"
    ? style.green(`    + ${plainText(text)}`)
    : style.red(`    - ${plainText(text)}`);
}

function describeStep(step: Step, site: Site): string[] {
  const { file, before, after, backup, savedAs, changes } = step;
  if (!isChange(step)) return changes.map(describeChange);
  const verb = before === undefined ? "create" : after === undefined ? "delete" : "edit";
  const copy = savedAs ?? (backup?.after === undefined ? undefined : backup.path);
  const note = copy ? ` (${savedAs ? "your edited copy" : "backup"}: ${site.show(copy)})` : "";
  return [
    `  ${verb} ${plainText(site.show(file.path))}${style.dim(plainText(note))}`,
    ...changes.map(describeChange),
  ];
}

/** Shows a plan as a diff of our own entries. The rest of a file is never shown: it may hold keys. */
export function describePlan({ site, steps, receipt }: Plan): string[] {
  const idle = receipt ? "  Already set up." : "  Nothing to undo.";
  return [
    style.bold(site.title),
    ...steps.some(isChange) ? [] : [idle],
    ...steps.flatMap((step) => describeStep(step, site)),
  ];
}

function describeCopy(site: Site): string[] {
  const folder = plainText(site.show(dirname(site.machine.executable)));
  return [
    style.bold("Downshift"),
    `  copy itself and its runtime to ${folder}, for the hooks to run`,
  ];
}

/** Shows an installer's advice. */
export function describeAdvice({ level, message, fix }: Advice): string[] {
  const label = level === "problem" ? style.yellow("To do:") : "Note:";
  return [
    `  ${label} ${plainLines(message)}`,
    ...fix ? [plainLines(fix).replace(/^/gm, "    ")] : [],
  ];
}

/** How one run of `setup` behaves. */
export interface SetupOptions {
  choices: Choices;
  state: State;
  undo?: boolean;
  dryRun?: boolean;
  yes?: boolean;
  /** The npm package has made its copy, after the changes were shown and agreed to. */
  copied?: boolean;
}

/** Runs a step for one harness, so that its failure does not stop the others. */
function attempt<Value>(site: Site, step: () => Value, { quiet = false } = {}): Value[] {
  try {
    return [step()];
  } catch (error) {
    if (!quiet) warn(`downshift: ${site.title}: ${plainLines((error as Error).message)}`);
    return [];
  }
}

function refusal({ yes, copied, dryRun }: SetupOptions): string | undefined {
  if (dryRun) return "This was a dry run: nothing was changed.";
  if (yes || copied) return undefined;
  if (!Deno.stdin.isTerminal()) {
    return "Nothing was changed, since there is no terminal to ask on. Add --yes to apply this.";
  }
  return confirm("Apply these changes?") ? undefined : "Nothing was changed.";
}

async function printAdvice({ site }: Plan, { choices, state }: SetupOptions): Promise<Advice[]> {
  const doubles = describeDoubles(findRegistrations(site, site.home))
    .map(({ message, fix }): Advice => ({
      level: "problem",
      message: `T${message.slice(1)}.`,
      fix,
    }));
  const advice = withListAdvice([...doubles, ...await site.advise(choices)], {
    harness: site.harness,
    env: site.machine.env,
    state,
  });
  if (advice.length > 0) print(style.bold(site.title), ...advice.flatMap(describeAdvice), "");
  return advice;
}

/** Names the hooks and plugins, not written by us, that still run Downshift. Tells whether there are any. */
function printLeftovers({ site }: Plan): boolean {
  const places = [...new Set(findRegistrations(site, site.home).map(placeOf))].join(", ");
  const words = `${site.title} still runs Downshift, by hooks that setup did not write: ${places}`;
  const { hasPlugin = false } = site.managed ?? {};
  if (places) print(plainLines(words));
  if (hasPlugin) print(`${site.title} still runs Downshift, by a plugin that setup did not write.`);
  return places !== "" || hasPlugin;
}

function closingWords(changed: Plan[], { undo, hasToDo }: { undo?: boolean; hasToDo: boolean }) {
  const titles = listed(changed.map(({ site }) => site.title));
  if (undo) return [`Downshift is out of ${titles}. Restart any session that is running.`];
  const steps = [
    ...hasToDo ? ['Do what is marked "To do" above.'] : [],
    `Restart ${changed.length > 1 ? "each agent" : titles}: settings are read at start-up.`,
    "Run `downshift replay` to see what it would have done with your past delegations.",
    "After some work, run `downshift stats`. If nothing moved, `downshift doctor` says why.",
  ];
  return [
    `Downshift is now set up for ${titles}. What next:`,
    ...steps.map((step, n) => `  ${n + 1}. ${step}`),
  ];
}

/** Shows what would change for each harness, asks, and applies it. Returns the exit code. */
export async function runSetup(sites: Site[], options: SetupOptions): Promise<number> {
  const { choices, undo, copied } = options;
  const plans = sites.flatMap((site) =>
    attempt(site, () => undo ? planUndo(site) : planInstall(site, choices), { quiet: copied })
  );
  const awaitsCopy = isNpmPackage() && !undo && !copied && plans.length > 0;
  for (const plan of copied ? [] : plans) print(...describePlan(plan), "");
  if (awaitsCopy) print(...describeCopy(sites[0]!), "");
  const pending = plans.filter(({ steps }) => steps.some(isChange));
  const refused = pending.length > 0 || awaitsCopy ? refusal(options) : undefined;
  if (refused) print(refused);
  if (refused || options.dryRun) return plans.length === sites.length ? 0 : 1;
  if (awaitsCopy) return AWAITS_COPY;

  const applied = plans.filter((plan) => attempt(plan.site, () => applyPlan(plan)).length > 0);
  const advice: Advice[] = [];
  for (const plan of undo ? [] : applied) advice.push(...await printAdvice(plan, options));
  const hasToDo = advice.some(({ level }) => level === "problem");
  const stillIn = undo ? applied.filter(printLeftovers) : [];
  const changed = applied.filter((plan) => pending.includes(plan) && !stillIn.includes(plan));
  if (changed.length > 0) print(...closingWords(changed, { undo, hasToDo }));
  return applied.length === sites.length ? 0 : 1;
}
