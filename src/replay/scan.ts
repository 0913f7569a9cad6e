import { history as claudeCode } from "../../adapters/claude-code/history.ts";
import { history as codex } from "../../adapters/codex/history.ts";
import type { HistoryFormat } from "./delegation.ts";
import type { TranscriptFile } from "./find_transcripts.ts";
import { Transcript } from "./transcript.ts";

/** The first format that recognises a transcript reads it. */
export const FORMATS: HistoryFormat[] = [codex, claudeCode];

const NEXT_FILE = 0;
const KILOBYTES_READ = 1;

/** Files to read, shared between threads. */
export interface ScanJob {
  files: TranscriptFile[];
  /** The next file that no thread has taken, and how much all have read. */
  counters: Int32Array;
}

/** What one file held, or why it could not be read. */
export interface Scanned {
  path: string;
  /** Its place in {@linkcode FORMATS}. */
  format?: number;
  findings?: unknown;
  skippedLines: number;
  problem?: string;
}

/** Makes a job. Large files go first, so that no thread is left alone with one at the end. */
export function scanJob(files: TranscriptFile[]): ScanJob {
  const counters = new Int32Array(new SharedArrayBuffer(2 * Int32Array.BYTES_PER_ELEMENT));
  return { files: files.toSorted((a, b) => b.size - a.size), counters };
}

function scanFile(transcript: Transcript): Scanned {
  const { path } = transcript;
  try {
    const head = transcript.head();
    const format = FORMATS.findIndex(({ recognises }) => recognises(head));
    const findings = FORMATS[format]?.read(transcript);
    return { path, format, findings, skippedLines: transcript.skipped };
  } catch (error) {
    return { path, skippedLines: 0, problem: (error as Error).message };
  }
}

/** Reads a job's files until none is left. `onProgress` is told the bytes that all threads have read. */
export function scan(
  { files, counters }: ScanJob,
  onProgress?: (bytes: number) => void,
): Scanned[] {
  const onRead = (bytes: number) => {
    const kilobytes = Atomics.add(counters, KILOBYTES_READ, Math.round(bytes / 1024));
    onProgress?.(kilobytes * 1024);
  };
  const scanned = [];
  for (let file; (file = files[Atomics.add(counters, NEXT_FILE, 1)]);) {
    scanned.push(scanFile(new Transcript(file.path, { onRead })));
  }
  return scanned;
}
