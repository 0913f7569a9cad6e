import type { Advice } from "../../adapters/installer.ts";
import { plainLines, plainText } from "../terminal/plain_text.ts";
import { style } from "../terminal/style.ts";
import type { Change } from "./edit.ts";
import { isChange, type Plan, type Step } from "./plan.ts";
import type { Site } from "./site.ts";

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

/** Shows an installer's advice. */
export function describeAdvice({ level, message, fix }: Advice): string[] {
  const label = level === "problem" ? style.yellow("To do:") : "Note:";
  return [
    `  ${label} ${plainLines(message)}`,
    ...fix ? [plainLines(fix).replace(/^/gm, "    ")] : [],
  ];
}
