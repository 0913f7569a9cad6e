import * as z from "zod/mini";
import type { Spawn } from "../../src/core/route/spawn.ts";
import type { Gathered, Wire } from "../../src/harness/wire.ts";
import { isCustomAgent, namedModel } from "../shared/calls.ts";
import { capabilities } from "./capabilities.ts";

/** One task of a blocked call. */
export interface BlockedTask {
  /** The model that the call gave it. */
  named?: string;
  /** The model to retry with, if it is to move. */
  target?: string;
}

const DASHED_VERSION = /^(claude-[a-z]+-\d+)-(\d)$/;

/** Kiro writes `claude-haiku-4.5`. A call that itself writes dashes shows that they work too. */
function spell(target: string, named = ""): string {
  return DASHED_VERSION.test(named) ? target : target.replace(DASHED_VERSION, "$1.$2");
}

/** Tells the agent how to call again. It quotes no task, and names each by its place. */
export function retryMessage(tasks: BlockedTask[]): string {
  const models = tasks.map(({ named, target }) => target && spell(target, named));
  const instruction = new Set(models).size === 1
    ? `with model=${models[0]}${tasks.length > 1 ? " for every task" : ""}`
    : "for all of the tasks, with " +
      models.flatMap((model, index) => model ? [`model=${model} for tasks[${index}]`] : [])
        .join(", ") +
      " (use one call for each model if a task cannot name its own)";
  return `downshift: nothing was started. Call spawn_run again ${instruction}. ` +
    "Change nothing else. The next call goes through, whichever model it names.\n";
}

/** The tool's name comes bare, or after its server's. */
const SPAWN_TOOL = /(?:^|\/|__)spawn_run$/;
const BLOCK = 2;

function payloadSchema() {
  const text = z.nullish(z.string());
  const item = z.union([z.string(), z.object({ task: z.string(), model: text })]);
  return z.object({
    cwd: text,
    session_id: text,
    tool_input: z.object({
      task: text,
      tasks: z.nullish(z.array(item)),
      model: text,
      agent: text,
      agents: z.nullish(z.array(text)),
    }),
  });
}

type Call = z.infer<ReturnType<typeof payloadSchema>>["tool_input"];

interface Input extends Gathered {
  sessionId?: string;
  spawns: Spawn[];
}

function isSpawn({ hook_event_name = "preToolUse", tool_name }: Record<string, unknown>): boolean {
  return /^preToolUse$/i.test(String(hook_event_name)) && SPAWN_TOOL.test(String(tool_name));
}

function spawnsOf(call: Call): Spawn[] {
  const items = call.tasks?.length ? call.tasks : call.task ? [call.task] : [];
  return items.map((item, index) => {
    const own = typeof item === "string" ? { task: item, model: undefined } : item;
    const model = namedModel(own.model || call.model);
    const agentType = call.agents?.[index] || call.agent || undefined;
    return {
      task: { prompt: own.task, agentType },
      facts: { model, unknownAgent: !model && isCustomAgent(agentType, capabilities) },
    };
  });
}

const unchanged = { stdout: "" };

/** KiroCrew's `preToolUse` hook. It cannot rewrite a call, so it blocks it and names the model. */
export const wire: Wire<Input> = {
  capabilities,
  unchanged,

  gather(payload) {
    if (!isSpawn(payload as Record<string, unknown>)) return;
    const { cwd, session_id, tool_input } = payloadSchema().parse(payload);
    return {
      cwd: cwd ?? undefined,
      sessionId: session_id ?? undefined,
      spawns: spawnsOf(tool_input),
    };
  },

  interpret: ({ sessionId, spawns }) => ({ sessionId, spawns }),

  encode({ spawns }, { decisions }) {
    const tasks = spawns.map(({ facts }, index) => ({
      named: facts.model?.id,
      target: decisions[index]?.change?.model,
    }));
    if (!tasks.some(({ target }) => target)) return unchanged;
    return { stdout: "", stderr: retryMessage(tasks), exitCode: BLOCK };
  },

  sample: ({ prompt, agentType, model, cwd, sessionId }) => ({
    hook_event_name: "preToolUse",
    cwd,
    session_id: sessionId,
    tool_name: "@kirocrew-core/spawn_run",
    tool_input: { task: prompt, agent: agentType, model },
  }),
};
