import type { Environment } from "../state/environment.ts";
import { isMissing, UnusableFile } from "../state/open_file.ts";
import { byTime, type Delegation } from "./delegation.ts";
import { findTranscripts } from "./find_transcripts.ts";
import { FORMATS } from "./scan.ts";
import { scanInParallel } from "./scan_in_parallel.ts";

/** The delegations of a period, oldest first, and what was read to find them. */
export interface History {
  delegations: Delegation[];
  /** The files and folders that were searched. */
  places: string[];
  transcripts: number;
  bytes: number;
  skippedLines: number;
  /** Why each file that was left out could not be read. */
  problems: string[];
}

/** Options for {@linkcode readHistory}. */
export interface HistoryOptions {
  /** Files and folders to read in place of the harnesses' own. */
  paths?: string[];
  /** The earliest time that counts, in milliseconds since the epoch. */
  since?: number;
  /** Is told, often, what share of the bytes has been read. */
  onProgress?: (share: number) => void;
}

function withCompanions(path: string): string[] {
  try {
    if (Deno.statSync(path).isDirectory) return [path];
  } catch (error) {
    throw isMissing(error) ? new UnusableFile(path, "does not exist") : error;
  }
  return [path, ...FORMATS.flatMap((format) => format.companions?.(path) ?? [])];
}

/** Reads the delegations in the Claude Code and Codex history. Throws for a path that is not there. */
export async function readHistory(
  env: Environment,
  { paths = [], since = 0, onProgress }: HistoryOptions = {},
): Promise<History> {
  const usual = FORMATS.toReversed().flatMap((format) => format.folders(env));
  const places = [...new Set(paths.length > 0 ? paths : usual)];
  const roots = paths.length > 0 ? places.flatMap(withCompanions) : places;
  const { files, problems } = findTranscripts(roots, { since });
  const bytes = files.reduce((sum, { size }) => sum + size, 0);
  const scanned = await scanInParallel(files, { bytes, onProgress });
  const found = await Promise.all(FORMATS.map((format, index) => {
    const own = scanned.filter((file) => file.format === index);
    return format.delegations(own.map(({ findings }) => findings), env);
  }));
  return {
    delegations: found.flat().filter(({ time = 0 }) => time >= since).sort(byTime),
    places,
    transcripts: scanned.filter(({ problem }) => !problem).length,
    bytes,
    skippedLines: scanned.reduce((sum, { skippedLines }) => sum + skippedLines, 0),
    problems: [...problems, ...scanned.flatMap(({ problem }) => problem ?? [])],
  };
}
