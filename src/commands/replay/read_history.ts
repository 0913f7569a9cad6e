import { harnessNamed, loadHistoryFormats } from "../../../adapters/mod.ts";
import {
  byTime,
  type Delegation,
  type HistoryFormat,
  type Levers,
  type Thread,
} from "../../harness/history.ts";
import type { Capabilities } from "../../harness/wire.ts";
import { compareNames } from "../../ledger/tally.ts";
import { embeddedBundle } from "../../system/embedded_bundle.ts";
import type { Environment } from "../../system/environment.ts";
import { isMissing, UnusableFile } from "../../system/files.ts";
import { findTranscripts, type TranscriptFile } from "../../harness/find_transcripts.ts";
import { type Formats, scan, type ScanJob, scanJob, type Scanned } from "./scan.ts";

/** With less than this to read, a thread would not pay for its start. */
export const BYTES_PER_THREAD = 48 * 1024 * 1024;
/** Each adds up to 100 MB, mostly garbage that waits for collection. */
const MOST_THREADS = 2;

function scanInWorker(job: ScanJob): Promise<Scanned[]> {
  const code = embeddedBundle("downshift:embed:src/entries/scan_worker.ts");
  const worker = new Worker(`data:text/javascript,${encodeURIComponent(code)}`, { type: "module" });
  worker.postMessage(job);
  return new Promise<Scanned[]>((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = (event) => {
      event.preventDefault();
      reject(new Error(`Could not read the history: ${event.message}`));
    };
  }).finally(() => worker.terminate());
}

/** Reads files on as many threads as their size is worth. The result is in the order of their paths. */
export async function scanInParallel(
  files: TranscriptFile[],
  { bytes, formats, onProgress }: {
    bytes: number;
    formats: Formats;
    onProgress?: (share: number) => void;
  },
): Promise<Scanned[]> {
  const job = scanJob(files);
  const threads = Math.min(bytes / BYTES_PER_THREAD, navigator.hardwareConcurrency, MOST_THREADS);
  const others = Array.from({ length: Math.floor(threads) - 1 }, () => scanInWorker(job));
  const own = scan(job, { formats, onProgress: (read) => onProgress?.(Math.min(1, read / bytes)) });
  return [own, ...await Promise.all(others)].flat().sort((a, b) => compareNames(a.path, b.path));
}

/** One harness that has a history. */
export interface HarnessHistory {
  capabilities: Capabilities;
  levers: Levers;
  /** Whole, even where they start before the period. */
  threads: Thread[];
}

/** The delegations of a period, oldest first, and what was read to find them. */
export interface History {
  delegations: Delegation[];
  harnesses: HarnessHistory[];
  /** When the period starts, in milliseconds since the epoch. */
  since: number;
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

function withCompanions(path: string, formats: Map<string, HistoryFormat>): string[] {
  try {
    if (Deno.statSync(path).isDirectory) return [path];
  } catch (error) {
    throw isMissing(error) ? new UnusableFile(path, "does not exist") : error;
  }
  return [path, ...formats.values().flatMap((format) => format.companions?.(path) ?? [])];
}

/** Reads each harness's history. Throws for a path that is not there. */
export async function readHistory(
  env: Environment,
  { paths = [], since = 0, onProgress }: HistoryOptions = {},
): Promise<History> {
  const formats = await loadHistoryFormats();
  const usual = [...formats.values()].flatMap((format) => format.folders(env));
  const places = [...new Set(paths.length > 0 ? paths : usual)];
  const roots = paths.length > 0 ? places.flatMap((path) => withCompanions(path, formats)) : places;
  const { files, problems } = findTranscripts(roots, { since });
  const bytes = files.reduce((sum, { size }) => sum + size, 0);
  const scanned = await scanInParallel(files, { bytes, formats, onProgress });
  const found = [];
  for (const [harness, { collect, levers }] of formats) {
    const own = scanned.filter((file) => file.harness === harness).map(({ findings }) => findings);
    const { capabilities } = harnessNamed(harness);
    if (own.length > 0) found.push({ capabilities, levers, ...await collect(own, env) });
  }
  return {
    delegations: found.flatMap(({ delegations }) => delegations)
      .filter(({ time = 0 }) => time >= since).sort(byTime),
    harnesses: found,
    since,
    places,
    transcripts: scanned.filter(({ problem }) => !problem).length,
    bytes,
    skippedLines: scanned.reduce((sum, { skippedLines }) => sum + skippedLines, 0),
    problems: [
      ...problems,
      ...scanned.flatMap(({ problem }) => problem ?? []),
      ...found.flatMap(({ problems }) => problems ?? []),
    ],
  };
}
