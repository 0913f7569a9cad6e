import { embeddedBundle } from "../../adapters/shared/embedded_bundle.ts";
import { compareNames } from "../reports/figures/tally.ts";
import type { TranscriptFile } from "./find_transcripts.ts";
import { scan, type ScanJob, scanJob, type Scanned } from "./scan.ts";

/** With less than this to read, a thread would not pay for its start. */
export const BYTES_PER_THREAD = 48 * 1024 * 1024;
/** Each adds up to 100 MB, mostly garbage that waits for collection. */
const MOST_THREADS = 2;

function scanInWorker(job: ScanJob): Promise<Scanned[]> {
  const code = embeddedBundle("downshift:embed:src/replay/scan_worker.ts");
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
  { bytes, onProgress }: { bytes: number; onProgress?: (share: number) => void },
): Promise<Scanned[]> {
  const job = scanJob(files);
  const threads = Math.min(bytes / BYTES_PER_THREAD, navigator.hardwareConcurrency, MOST_THREADS);
  const others = Array.from({ length: Math.floor(threads) - 1 }, () => scanInWorker(job));
  const own = scan(job, (read) => onProgress?.(Math.min(1, read / bytes)));
  return [own, ...await Promise.all(others)].flat().sort((a, b) => compareNames(a.path, b.path));
}
