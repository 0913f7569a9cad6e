import type { Outside } from "../adapter.ts";
import { frontmatterOf } from "../shared/frontmatter.ts";

const FOLDER_DEPTH = 3;
const EXTENSION = /(\.agent)?\.md$/i;

/** A file that may define a custom agent. */
export interface AgentFile {
  /** The file's name less its extension, which names an agent that has no `name`. */
  stem: string;
  text: string;
}

/** What an agent's definition sets. */
export interface AgentDefinition {
  model?: string;
  effort?: string;
}

/** Loads the agent files in and under a folder. */
export function agentFilesIn(folder: string, outside: Outside, depth = FOLDER_DEPTH): AgentFile[] {
  return outside.list(folder).flatMap(({ name, isFile }) => {
    const path = `${folder}/${name}`;
    if (EXTENSION.test(name)) {
      return { stem: name.replace(EXTENSION, ""), text: outside.text(path) ?? "" };
    }
    return isFile || depth === 0 ? [] : agentFilesIn(path, outside, depth - 1);
  });
}

async function parseFrontmatter(text: string): Promise<Record<string, unknown> | undefined> {
  const { parse } = await import("yaml");
  try {
    return Object(parse(frontmatterOf(text).trimEnd(), { logLevel: "error" }));
  } catch {
    return undefined;
  }
}

/** A model may be a list, of which Copilot takes the first that the account has. */
function firstWord(value: unknown): string | undefined {
  const [first] = [value].flat();
  return typeof first === "string" ? first.trim() || undefined : undefined;
}

/** Finds an agent's definitions. One that is not valid YAML is left out, as Copilot leaves it. */
export async function agentDefinitions(
  agentType: string,
  files: AgentFile[],
): Promise<AgentDefinition[]> {
  const definitions: AgentDefinition[] = [];
  for (const { stem, text } of files) {
    const mayDefine = stem === agentType || text.includes(agentType);
    const fields = mayDefine ? await parseFrontmatter(text) : undefined;
    if (!fields || (firstWord(fields.name) ?? stem) !== agentType) continue;
    const effort = firstWord(fields["reasoning-effort"] ?? fields.reasoningEffort);
    definitions.push({ model: firstWord(fields.model), effort });
  }
  return definitions;
}
