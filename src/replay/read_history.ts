import { history as claudeCode } from "../../adapters/claude-code/history.ts";
import { history as codex } from "../../adapters/codex/history.ts";
import type { Environment } from "../state/environment.ts";
import { isMissing, UnusableFile } from "../state/open_file.ts";
import { byTime, type Delegation } from "./delegation.ts";
import { findTranscripts } from "./find_transcripts.ts";
import { Transcript } from "./transcript.ts";

/** The first format that recognises a transcript reads it. */
const FORMATS = [codex, claudeCode];
const HEAD_BYTES = 512;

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
  const readers = FORMATS.map((format) => format.reader());

  let done = 0;
  const onRead = (count: number) => onProgress?.(Math.min(1, (done += count) / bytes));
  let transcripts = 0;
  let skippedLines = 0;
  for (const { path } of files) {
    const transcript = new Transcript(path, { onRead });
    try {
      const head = transcript.peek((file) => file.head(HEAD_BYTES)) ?? "";
      readers[FORMATS.findIndex((format) => format.recognises(head))]?.add(transcript);
      transcripts++;
    } catch (error) {
      problems.push((error as Error).message);
    }
    skippedLines += transcript.skipped;
  }

  const found = await Promise.all(readers.map((reader) => reader.delegations(env)));
  const delegations = found.flat().filter(({ time = 0 }) => time >= since).sort(byTime);
  return { delegations, places, transcripts, bytes, skippedLines, problems };
}
