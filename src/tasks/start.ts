import { rmSync } from "node:fs";
import { join } from "node:path";
import { wire } from "../../adapters/claude-code/wire.ts";
import type { DecisionEvent } from "../log/event.ts";
import { explainReason } from "../route/explain_reason.ts";
import { isHoldCode } from "../route/reason_code.ts";
import { style } from "../terminal/style.ts";
import { table } from "../terminal/table.ts";
import { DEMO_DELEGATIONS } from "./demo_delegations.ts";
import { launcherPath } from "./launcher.ts";
import { ROOT } from "./run.ts";

const home = Deno.makeTempDirSync({ prefix: "downshift-demo-" });
const model = wire.capabilities.frontierModel;

async function sendThroughHook(payload: unknown): Promise<DecisionEvent> {
  const hook = new Deno.Command(launcherPath(join(ROOT, "dist")), {
    args: ["claude-code"],
    cwd: home,
    clearEnv: true,
    env: { HOME: home, DOWNSHIFT_CONTROL_SHARE: "0" },
    stdin: "piped",
    stdout: "null",
    stderr: "null",
  }).spawn();
  await new Blob([JSON.stringify(payload)]).stream().pipeTo(hook.stdin);
  await hook.status;
  const log = Deno.readTextFileSync(join(home, ".downshift", "events.jsonl"));
  const event = JSON.parse(log.trimEnd().split("\n").at(-1) ?? "");
  if (event.outcome === "error") throw new Error(`The hook failed with ${event.error_code}`);
  return event;
}

function reasonFor({ reason_codes = [], risks, tier }: DecisionEvent): string {
  const holds = reason_codes.filter(isHoldCode).map(explainReason);
  return (holds.join("; ") || `it needs a ${tier} model`) + (risks ? ` (${risks.join(", ")})` : "");
}

try {
  const rows = [];
  for (const [index, task] of DEMO_DELEGATIONS.entries()) {
    const spawn = { ...task, model, cwd: home, sessionId: "demo", callId: `call-${index}` };
    const event = await sendThroughHook(wire.sample(spawn));
    const effort = event.final_reasoning_effort ? `, ${event.final_reasoning_effort} effort` : "";
    const fate = event.state === "switched"
      ? style.green(`→ ${event.final_model}${effort}`)
      : style.yellow("stays");
    rows.push([task.description, fate, style.dim(reasonFor(event))]);
  }
  console.log(`
A Claude Code parent on ${model} delegates ${rows.length} tasks. Each goes through the real, sealed hook:

${table(rows, { indent: "  " })}

No model was called, and nothing of yours was read or changed. To use it:

  deno task install   put downshift on your PATH
  downshift replay    see what it would have done with your own history
  downshift setup     add it to your coding agents`);
} finally {
  rmSync(home, { recursive: true });
}
