import { scan, type ScanJob } from "./scan.ts";

// The entry point of an extra thread, which does one job.
const scope = self as unknown as Pick<Worker, "onmessage" | "postMessage">;
scope.onmessage = ({ data }: MessageEvent<ScanJob>) => scope.postMessage(scan(data));
