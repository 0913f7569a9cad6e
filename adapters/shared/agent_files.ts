import { baseName } from "../../src/state/path.ts";
import { list, read, type Search } from "./file_search.ts";

/** A Markdown file that may define the agent that was looked for. */
export interface AgentFile {
  path?: string;
  /** The file's name less its extension, which may name an agent that has no `name`. */
  stem: string;
  frontmatter: string;
}

const EXTENSION = /(\.agent)?\.md$/i;
/** Ends a loop of links. */
const MOST_LINKS = 4;
/** With one of these, a name need not appear in the file as it is spelled. */
const YAML_ESCAPE = /\\[xuU\n]/;

/** Drops the letter case and the separators, which a call may get wrong and still start the agent. */
export function looseName(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, "");
}

/** Gives the YAML between the `---` marks that open a Markdown file, or "" if it has none. */
export function frontmatterOf(text: string): string {
  const start = text.trimStart();
  if (!start.startsWith("---")) return "";
  const lines = start.replace(/\r\n?/g, "\n");
  const first = lines.indexOf("\n");
  const end = lines.indexOf("\n---", first);
  // Claude Code also takes a closing mark that does not start a line.
  return lines.slice(first + 1, end < 0 ? Math.max(lines.indexOf("---", first), first + 1) : end);
}

/** Finds the files that may define an agent, at a path or anywhere under it. */
export function* agentFilesAt(path: string, name: string, links = 0): Search<AgentFile[]> {
  if (!EXTENSION.test(path)) return yield* agentFilesIn(path, name, links);
  const stem = baseName(path).replace(EXTENSION, "");
  const frontmatter = frontmatterOf((yield* read(path)) ?? "");
  const mayDefine = looseName(`${stem}:${frontmatter}`).includes(looseName(name)) ||
    YAML_ESCAPE.test(frontmatter);
  return mayDefine ? [{ path, stem, frontmatter }] : [];
}

function* agentFilesIn(folder: string, name: string, links: number): Search<AgentFile[]> {
  const found: AgentFile[] = [];
  for (const entry of yield* list(folder)) {
    const path = `${folder}/${entry.name}`;
    if (entry.isDirectory) {
      if (entry.name !== ".git") found.push(...yield* agentFilesIn(path, name, links));
    } else if (EXTENSION.test(path) || (!entry.isFile && links < MOST_LINKS)) {
      found.push(...yield* agentFilesAt(path, name, links + 1));
    }
  }
  return found;
}
