import type { Outside } from "../../src/harness/wire.ts";
import { baseName } from "../../src/system/path.ts";

/** One entry of a folder. A link is neither a file nor a folder. */
export type FolderEntry = Pick<Deno.DirEntry, "name" | "isFile" | "isDirectory">;

/** What a search asks of its driver. A missing file is undefined, and a missing folder empty. */
export type FileRequest = { read: string } | { list: string } | { isFile: string };

/**
 * A search that yields for each read, since a command hook must read synchronously and a plugin
 * module cannot.
 */
export type Search<Result> = Generator<FileRequest, Result, unknown>;

/** Reads a file within a search. */
export function* read(path: string): Search<string | undefined> {
  return (yield { read: path }) as string | undefined;
}

/** Lists a folder within a search. */
export function* list(path: string): Search<FolderEntry[]> {
  return (yield { list: path }) as FolderEntry[];
}

/** Runs a search in a command hook. */
export function runSearch<Result>(search: Search<Result>, outside: Outside): Result {
  let step = search.next();
  while (!step.done) {
    const request = step.value;
    if ("read" in request) step = search.next(outside.text(request.read));
    else if ("list" in request) step = search.next(outside.list(request.list));
    else step = search.next(outside.isFile(request.isFile));
  }
  return step.value;
}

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
