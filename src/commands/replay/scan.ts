import type { TranscriptReader } from "../../harness/history.ts";
import { Transcript } from "../../harness/transcript.ts";
import type { TranscriptFile } from "../../harness/find_transcripts.ts";

/** Each harness's format, by its name. The last that recognises a transcript reads it. */
export type Formats = Map<string, TranscriptReader>;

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
  harness?: string;
  findings?: unknown;
  skippedLines: number;
  problem?: string;
}

/** Makes a job. Large files go first, so that no thread is left alone with one at the end. */
export function scanJob(files: TranscriptFile[]): ScanJob {
  const counters = new Int32Array(new SharedArrayBuffer(2 * Int32Array.BYTES_PER_ELEMENT));
  return { files: files.toSorted((a, b) => b.size - a.size), counters };
}

function scanFile(transcript: Transcript, formats: Formats): Scanned {
  const { path } = transcript;
  try {
    const head = transcript.head();
    const [harness, format] = [...formats].findLast(([, { recognises }]) => recognises(head)) ?? [];
    return { path, harness, findings: format?.read(transcript), skippedLines: transcript.skipped };
  } catch (error) {
    return { path, skippedLines: 0, problem: (error as Error).message };
  }
}

/** Reads a job's files until none is left. `onProgress` is told the bytes that all threads have read. */
export function scan(
  { files, counters }: ScanJob,
  { formats, onProgress }: { formats: Formats; onProgress?: (bytes: number) => void },
): Scanned[] {
  const onRead = (bytes: number) => {
    const kilobytes = Atomics.add(counters, KILOBYTES_READ, Math.round(bytes / 1024));
    onProgress?.(kilobytes * 1024);
  };
  const scanned = [];
  for (let file; (file = files[Atomics.add(counters, NEXT_FILE, 1)]);) {
    scanned.push(scanFile(new Transcript(file.path, { onRead }), formats));
  }
  return scanned;
}
