import { rmSync } from "node:fs";
import { join } from "node:path";
import { wire } from "../../adapters/claude-code/wire.ts";
import { isHoldCode } from "../core/route/guardrails.ts";
import { explainReason } from "../core/route/reasons.ts";
import type { DecisionEvent } from "../store/log/event.ts";
import { table } from "../system/terminal/layout.ts";
import { style } from "../system/terminal/output.ts";
import { launcherPath } from "./launcher.ts";
import { ROOT } from "./run.ts";

/** Tasks of the kind that coding agents delegate, for `deno task start`. */
export const DEMO_DELEGATIONS: { description: string; prompt: string; agentType?: string }[] = [
  {
    description: "Find tax helpers",
    agentType: "Explore",
    prompt: "Search the repository for every place that computes sales tax. List each file and " +
      "function with its line number, and say which of them are exported. Do not change anything.",
  },
  {
    description: "Run the linter",
    prompt: "Run `npm run lint` in packages/web and report the warnings, grouped by rule.",
  },
  {
    description: "Add order pagination",
    prompt:
      "Implement cursor pagination for GET /orders in src/api/orders.ts, following the pattern " +
      "of the customers endpoint. Update the client hook and the orders table, add tests for the " +
      "first, middle and last page, and run `npm test` before you report back.",
  },
  {
    description: "Design the sharding plan",
    prompt: "Our Postgres primary is near its write limit. Design a plan to shard it by tenant: " +
      "compare the options, weigh the trade-offs for cross-tenant reporting, and lay out a " +
      "migration with no downtime.",
  },
  {
    description: "Fix the token check",
    prompt:
      "Change src/auth/middleware.ts so that it verifies the JWT signature and rejects expired " +
      "tokens, and add a test for each case.",
  },
];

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
      : style.yellow(event.state === "held" ? "held" : "left");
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
