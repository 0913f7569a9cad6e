import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type Tier, TIERS } from "../../core/catalog/tier.ts";

/** A programming task, read from `<folder>/<label>/<name>/`. */
export interface OutcomeTask {
  /** `<label>/<name>` */
  id: string;
  /** The cheapest tier that is expected to solve it. */
  label: Tier;
  /** What a solver is sent: the prompt and the stub, never the check. */
  request: string;
  stub: string;
  reference: string;
  check: string;
}

function readTask(folder: string, { label, name }: { label: Tier; name: string }): OutcomeTask {
  const read = (file: string) =>
    new TextDecoder().decode(readFileSync(join(folder, label, name, file)));
  const stub = read("stub.ts");
  const request = `${read("prompt.md").trim()}\n\n` +
    "Reply with the whole TypeScript module in one code block. It must import nothing.\n\n" +
    `\`\`\`ts\n${stub.trim()}\n\`\`\`\n`;
  const [reference, check] = [read("reference.ts"), read("check.ts")];
  return { id: `${label}/${name}`, label, request, stub, reference, check };
}

/** Reads every task in a folder. Throws if there is none, or one lacks a file. */
export function readTasks(folder: string): OutcomeTask[] {
  const tasks = TIERS.filter((label) => existsSync(join(folder, label))).flatMap((label) =>
    readdirSync(join(folder, label), { withFileTypes: true })
      .flatMap((entry) => entry.isDirectory() ? [entry.name] : []).sort()
      .map((name) => readTask(folder, { label, name }))
  );
  if (tasks.length > 0) return tasks;
  throw new Error(`There are no tasks in ${folder}: each is a folder under ${TIERS.join("/, ")}/`);
}
