// An extra thread of `replay`, which does one job.
import { reader as claudeCode } from "../../adapters/claude-code/history_transcript.ts";
import { reader as codex } from "../../adapters/codex/history_rollout.ts";
import { reader as copilot } from "../../adapters/copilot/history_session.ts";
import { reader as opencode } from "../../adapters/opencode/history_database.ts";
import { type Formats, scan, type ScanJob } from "../commands/replay/scan.ts";

// Named here, since the registry would bring every adapter into this bundle.
const formats: Formats = new Map(
  Object.entries({ "claude-code": claudeCode, codex, opencode, copilot }),
);
const scope = self as unknown as Pick<Worker, "onmessage" | "postMessage">;
scope.onmessage = ({ data }: MessageEvent<ScanJob>) => scope.postMessage(scan(data, { formats }));
