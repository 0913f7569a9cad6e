import * as z from "zod/mini";
import { type Tier, TIERS } from "../../core/catalog/tier.ts";
import { COMPLEXITIES, type Complexity, type Task } from "../../core/classify/classification.ts";
import { UnusableFile } from "../../system/files.ts";
import { parseJson, tryParseJson } from "../../system/json.ts";
import { plainText, warn } from "../../system/terminal/output.ts";
import { inputName, readInput } from "../shared/named_files.ts";

/** A task with its right answer. */
export interface Example {
  task: Task;
  tier: Tier;
  /** Present where the label was a class and not a tier. */
  complexity?: Complexity;
  risk: boolean;
  /** A neighbouring tier that would be nearly as right. */
  also?: Tier;
  /** Whether its kind is "issue" or "puzzle": a bug report or a coding problem. */
  problem?: boolean;
  /** Whose task it is. One owner's tasks share a style, so they are never split across folds. */
  owner?: string;
}

/** The examples of a file, and the places of the rows that had no known label. */
export interface ExampleFile {
  examples: Example[];
  skipped: string[];
}

const CLASS_TIERS: Record<Complexity, Tier> = {
  TRIVIAL: "small",
  SIMPLE: "small",
  MEDIUM: "mid",
  COMPLEX: "frontier",
};

const text = z.nullish(z.string());
const ROW = z.object({
  prompt: text,
  description: text,
  agent_type: text,
  label: z.optional(z.unknown()),
  tier: z.optional(z.unknown()),
  risk: z.nullish(z.boolean()),
  source: text,
  kind: z.optional(z.unknown()),
  also: z.optional(z.unknown()),
});
type Row = z.infer<typeof ROW>;

/** Returns each row with its place in the file. */
function parseRows(content: string, path: string): [string, Row][] {
  if (content.trimStart().startsWith("[")) {
    const rows = parseJson(content, { path, schema: z.array(ROW) });
    return rows.map((row, i) => [`item ${i + 1}`, row]);
  }
  if (tryParseJson(content) !== undefined) {
    return [["line 1", parseJson(content, { path, schema: ROW })]];
  }
  return content.split("\n").flatMap((line, i): [string, Row][] => {
    const place = `line ${i + 1}`;
    return line.trim()
      ? [[place, parseJson(line, { path: `${path}, ${place},`, schema: ROW })]]
      : [];
  });
}

function parseLabel(label: unknown): Pick<Example, "tier" | "complexity"> | undefined {
  const word = String(label).trim().toLowerCase();
  const complexity = COMPLEXITIES.find((name) => name.toLowerCase() === word);
  const tier = complexity ? CLASS_TIERS[complexity] : TIERS.find((name) => name === word);
  return tier && { tier, complexity };
}

/** Reads labelled tasks from a JSON array or JSON Lines. Throws an error that names the cause. */
export function parseExamples(content: string, path: string): ExampleFile {
  if (content.trim() === "") throw new UnusableFile(path, "is empty");
  const examples: Example[] = [];
  const skipped: string[] = [];
  const places = new Map<string, string>();
  for (const [place, row] of parseRows(content, path)) {
    const label = parseLabel(row.label) ?? parseLabel(row.tier);
    if (!label) {
      skipped.push(place);
      continue;
    }
    const prompt = row.prompt?.trim();
    if (prompt === undefined && !row.description && !row.agent_type) {
      throw new UnusableFile(path, `has no "prompt" or "description" at ${place}`);
    }
    if (prompt && places.has(prompt)) {
      throw new UnusableFile(path, `has a duplicate prompt at ${places.get(prompt)} and ${place}`);
    }
    if (prompt) places.set(prompt, place);
    examples.push({
      ...label,
      task: {
        prompt: row.prompt ?? undefined,
        description: row.description ?? undefined,
        agentType: row.agent_type ?? undefined,
      },
      risk: row.risk ?? false,
      problem: row.kind === "issue" || row.kind === "puzzle",
      also: parseLabel(row.also)?.tier,
      owner: row.source?.split("/")[0],
    });
  }
  if (examples.length === 0) {
    const labels = TIERS.join(", ");
    throw new UnusableFile(path, `has no task whose "label" or "tier" is one of ${labels}`);
  }
  return { examples, skipped };
}

/** Returns an example as a harness that hides the prompt would send it. */
export function withoutPrompt(example: Example): Example {
  return { ...example, task: { ...example.task, prompt: undefined } };
}

/** Reads the labelled tasks of several files, in order, and warns of rows with no known label. */
export async function readExamples(paths: readonly string[]): Promise<Example[]> {
  const files = [];
  for (const path of paths) {
    const name = inputName(path);
    const { examples, skipped } = parseExamples(await readInput(path), name);
    if (skipped.length > 0) {
      const count = `${skipped.length}, the first at ${skipped[0]}`;
      warn(`${plainText(name)}: rows skipped for an unknown label: ${count}`);
    }
    files.push(examples);
  }
  return files.flat();
}
