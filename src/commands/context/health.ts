import { readMetrics } from "../../compaction/metrics.ts";
import { compactionMode } from "../../compaction/settings.ts";
import type { State } from "../../store/state.ts";
import { explainError } from "../../system/hook_error.ts";

/** One thing that `context doctor` looked at. */
export interface Finding {
  status: "ok" | "warn" | "fail";
  detail: string;
  fix?: string;
}

function attempt(check: () => Finding[], fix: string): Finding[] {
  try {
    return check();
  } catch (error) {
    return [{ status: "fail", detail: (error as Error).message, fix }];
  }
}

function checkLog(state: State, { isOn }: { isOn: boolean }): Finding[] {
  const { outputs, errors } = readMetrics(state);
  const findings: Finding[] = Object.entries(errors).map(([code, count]) => ({
    status: "warn",
    detail: `Outputs left alone as ${explainError(code)}: ${count}`,
  }));
  if (outputs > 0) findings.unshift({ status: "ok", detail: `Outputs measured: ${outputs}` });
  else if (isOn) {
    const fix = "Run `downshift setup`, restart your agent, and have it run a shell command.";
    findings.unshift({ status: "warn", detail: "No output has arrived yet", fix });
  }
  return findings;
}

/** Checks the switch, and whether outputs arrive. */
export function checkCompaction(state: State): Finding[] {
  let isOn = false;
  const settings = attempt(() => {
    const mode = compactionMode(state);
    isOn = mode !== "off";
    return [{ status: "ok", detail: `The mode is ${mode}` }];
  }, "Run `downshift context enable` or `disable` to write it again.");
  return [...settings, ...attempt(() => checkLog(state, { isOn }), "Delete that file.")];
}
