import { CAPABILITIES } from "../../../adapters/capabilities.ts";
import { WIRES } from "../../../adapters/wires.ts";
import { HARNESS_NAMES } from "../../catalog/harness_name.ts";
import { PROFILES } from "../../classify/classification.ts";
import { explain } from "../../classify/explain.ts";
import { answerSample, gatherSample } from "../../hook/dry_run.ts";
import { PAYLOAD_LIMIT } from "../../io/read_payload.ts";
import type { Environment } from "../../state/environment.ts";
import { print, printJson } from "../../terminal/print.ts";
import { defineCommand } from "../command.ts";
import { readInput } from "../read_input.ts";
import { trialDetail, trialJson, trialSummary } from "../trial_view.ts";
import { oneOf, UsageError } from "../usage_error.ts";

/** `downshift try` */
export const command = defineCommand({
  help: `Usage: downshift try TASK [HARNESS] [MODEL] [flags]

Sends a made-up spawn through the real adapter and router, with your settings. Nothing is stored.
TASK is the text that a parent would delegate, or - for standard input. HARNESS is claude-code
by default, and MODEL is the harness's frontier model.

Flags:
  --description TEXT  the short title that the parent gives the task
  --agent-type NAME   the kind of agent, such as Explore
  --profile NAME      cautious, balanced or aggressive
  --detail            show the chance of each tier, the guardrails and what weighed most
  --json              print all of that as JSON

Examples:
  downshift try "Find where addTax is defined"
  downshift try "Add pagination to the orders endpoint" codex gpt-6.3-astra --detail`,
  flags: {
    "description": { type: "string" },
    "agent-type": { type: "string" },
    "profile": { type: "string" },
    "detail": { type: "boolean" },
    "json": { type: "boolean" },
  },
  mostArgs: 3,
  access: { state: "read", reads: "what the harness's command hook gathers" },

  async gather({ args: [text, harnessName = "claude-code", named], flags, env, cwd }) {
    const harness = oneOf(harnessName, { name: "harness", choices: HARNESS_NAMES });
    const prompt = text === "-" ? await readInput("-", { limit: PAYLOAD_LIMIT }) : text;
    if (!prompt?.trim()) {
      throw new UsageError('Give a task, as in: downshift try "List the config files"');
    }
    const task = { prompt, description: flags.description, agentType: flags["agent-type"] };
    const model = named ?? CAPABILITIES[harness].frontierModel;
    const { wire } = await WIRES[harness]();
    return {
      task,
      model,
      dryRun: gatherSample(wire, { ...task, model, cwd, env }),
    };
  },

  async run({ flags, env, state }, { task, model, dryRun }) {
    const profile = flags.profile && oneOf(flags.profile, { name: "profile", choices: PROFILES });
    const withProfile: Environment = (name) =>
      (name === "DOWNSHIFT_PROFILE" && profile) || env(name);
    const answer = await answerSample(dryRun, { env: withProfile, state });
    const { capabilities } = dryRun.wire;
    const decision = answer?.decisions[0];
    if (!decision) {
      throw new Error(`${capabilities.title}'s adapter made no decision for this task`);
    }

    const trial = {
      capabilities,
      model,
      decision,
      profile: answer.settings.profile,
      weighed: explain(task, { profile: answer.settings.profile }),
    };
    if (flags.json) return printJson(trialJson(trial));
    print(trialSummary(trial), ...flags.detail ? ["", trialDetail(trial)] : []);
  },
});
