import type { Unreadable } from "../../src/core/route/spawn.ts";
import { type AgentFile, looseName } from "./agent_files.ts";

/** The top-level fields of a file's front matter. */
export type Fields = Record<string, unknown>;

/** How a harness reads its agent files. */
export interface Dialect {
  /** YAML that does not parse gets a second try, as in Claude Code. */
  lenient: boolean;
  /** An agent with no `name` takes its file's. */
  namedByFile: boolean;
}

/** What the files say about one agent. */
export interface Definitions {
  /** Those of every file that has the agent's name, since the harness might load any of them. */
  found: (Fields & { name: string })[];
  unreadable: Unreadable[];
}

const PLAIN_LINE = /^(\w[\w-]*): +(?!null\s*$)([a-z](?:[^#:]|:\S)*)$/i;
/** A one-line value that is not in quotes and holds YAML's punctuation. */
const UNQUOTED_VALUE = /^([\w-]+): +(?!(["']).*\2$)(.*(?:[{}[\]*&#!|>%@`]|: ).*)$/gm;

function repair(yaml: string): string {
  return yaml
    .replace(UNQUOTED_VALUE, (_line, key, _quote, value) => `${key}: ${JSON.stringify(value)}`)
    .replace(/^\t+/gm, (tabs) => "  ".repeat(tabs.length));
}

/** Parses front matter, or gives undefined if it is not YAML. Of two equal keys the last counts. */
export async function parseFrontmatter(
  yaml: string,
  { lenient }: Pick<Dialect, "lenient">,
): Promise<Fields | undefined> {
  // Most files have only plain lines, and loading the library takes longer than all else.
  const lines = yaml.split("\n").filter(Boolean).map((line) => PLAIN_LINE.exec(line));
  if (lines.every((line) => line !== null)) {
    return Object.fromEntries(lines.map(([, key, value = ""]) => [key, value.trim()]));
  }
  const { parse } = await import("yaml");
  for (const text of lenient ? [yaml, repair(yaml)] : [yaml]) {
    try {
      return Object(parse(text, { logLevel: "error", merge: true, uniqueKeys: false }));
    } catch {
      continue;
    }
  }
  return undefined;
}

/** Reads a field as one word. Of a list, such as Copilot's of models, the first counts. */
export function wordOf(value: unknown): string | undefined {
  const [first] = [value].flat();
  return ["string", "number"].includes(typeof first) && String(first).trim() || undefined;
}

function seemsNamed({ stem, frontmatter }: AgentFile, name: string): boolean {
  const written = frontmatter.matchAll(/\bname["']?\s*:\s*["']?([^"'\n,}#]*)/g);
  return [stem, ...Array.from(written, ([, value = ""]) => value)].map(looseName)
    .includes(looseName(name));
}

/** Parses the files that define an agent, in any spelling of its name. */
export async function readDefinitions(
  name: string,
  { files, ...dialect }: Dialect & { files: AgentFile[] },
): Promise<Definitions> {
  const definitions: Definitions = { found: [], unreadable: [] };
  for (const file of files) {
    const fields = await parseFrontmatter(file.frontmatter, dialect);
    const own = wordOf(fields?.name) ?? (dialect.namedByFile ? file.stem : undefined);
    if (fields && own && looseName(own) === looseName(name)) {
      definitions.found.push({ ...fields, name: own });
    } else if (!fields && seemsNamed(file, name)) {
      const message = `${file.path ?? file.stem} has front matter that is not valid YAML`;
      definitions.unreadable.push({ kind: "agent", message });
    }
  }
  return definitions;
}

/** Gives the first of some models or efforts that does not leave the choice to the parent. */
export function firstPin(values: unknown[]): string | undefined {
  return values.map(wordOf).find((value) => value && value.toLowerCase() !== "inherit");
}
