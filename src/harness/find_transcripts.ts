import { isMissing } from "../system/files.ts";

const HISTORY_FILE = /\.jsonl$|^opencode[\w.-]*\.db$/i;
const NEVER_HISTORY = [".git", "node_modules"];

/** A transcript on disk. */
export interface TranscriptFile {
  path: string;
  size: number;
}

/** What a search found, and why each file or folder that it had to leave out could not be used. */
export interface Found {
  files: TranscriptFile[];
  problems: string[];
}

/**
 * Lists the named files and the transcripts and databases under the named folders, each once however it is
 * reached. A file last written before `since` cannot hold anything newer, and is left out.
 */
export function findTranscripts(roots: string[], { since = 0 } = {}): Found {
  const found: Found = { files: [], problems: [] };
  const seen = new Set<string>();

  function visitFolder(folder: string): void {
    const entries = [...Deno.readDirSync(folder)].sort((a, b) => a.name < b.name ? -1 : 1);
    for (const { name, isFile, isSymlink } of entries) {
      const path = `${folder}/${name}`;
      const isWanted = HISTORY_FILE.test(name);
      if (name.endsWith(".jsonl.zst")) found.problems.push(`${path} is compressed`);
      else if (isWanted || !(isFile || NEVER_HISTORY.includes(name))) {
        visit(path, { isWanted, isReal: !isSymlink });
      }
    }
  }

  function visit(given: string, { isWanted = true, isReal = false }): void {
    try {
      const path = isReal ? given : Deno.realPathSync(given);
      const key = path.replaceAll("\\", "/");
      if (seen.has(key)) return;
      seen.add(key);
      const { isDirectory, isFile, size, mtime } = Deno.statSync(path);
      if (isDirectory) return visitFolder(path);
      if (!isWanted) return;
      // A database's latest changes are in a file beside it.
      const isRecent = Number(mtime ?? since) >= since || path.endsWith(".db");
      if (!isFile) found.problems.push(`${given} is not a regular file`);
      else if (size > 0 && isRecent) found.files.push({ path, size });
    } catch (error) {
      if (!isMissing(error)) found.problems.push(`${given}: ${(error as Error).message}`);
    }
  }

  for (const root of roots) visit(root, {});
  return found;
}
