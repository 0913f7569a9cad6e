// An extra thread of `replay`, which does one job.
import { history as claudeCode } from "../../adapters/claude-code/history.ts";
import { history as codex } from "../../adapters/codex/history.ts";
import { history as copilot } from "../../adapters/copilot/history.ts";
import { history as opencode } from "../../adapters/opencode/history.ts";
import { type Formats, scan, type ScanJob } from "../commands/replay/scan.ts";

// Named here, since the registry would bring every adapter into this bundle.
const formats: Formats = new Map(
  Object.entries({ "claude-code": claudeCode, codex, opencode, copilot }),
);
const scope = self as unknown as Pick<Worker, "onmessage" | "postMessage">;
scope.onmessage = ({ data }: MessageEvent<ScanJob>) => scope.postMessage(scan(data, { formats }));
