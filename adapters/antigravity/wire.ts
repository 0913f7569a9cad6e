import * as z from "zod/mini";
import type { Gathered, Wire } from "../../src/harness/wire.ts";
import { isCustomAgent, namedModel } from "../shared/calls.ts";
import { capabilities } from "./capabilities.ts";

/** The tool that spawns subagents. */
export const SPAWN_TOOL = "invoke_subagent";

/** The only models that the tool takes. */
const OFFERED = [{ id: "flash_lite" }, { id: "flash" }, { id: "pro" }];

function payloadSchema() {
  const text = z.nullish(z.string());
  const entry = z.object({ Prompt: text, Role: text, TypeName: text, Model: text });
  return z.object({
    conversationId: text,
    stepIdx: z.nullish(z.number()),
    workspacePaths: z.nullish(z.array(z.string())),
    toolCall: z.object({ args: z.object({ Subagents: z.array(entry) }) }),
  });
}

type Payload = z.infer<ReturnType<typeof payloadSchema>>;

interface Input extends Gathered {
  /** As it came, with the fields that the schema does not name. */
  payload: Payload;
  /** The entries that have a task, with their places in the batch. */
  tasks: { index: number; entry: Payload["toolCall"]["args"]["Subagents"][number] }[];
}

// Antigravity denies a call whose answer has no `decision`.
const unchanged = { stdout: '{"decision":"allow"}' };

/** Antigravity's `PreToolUse` hook. Each entry of a batch is a spawn of its own. */
export const wire: Wire<Input> = {
  capabilities,
  unchanged,

  gather(payload) {
    if ((payload as { toolCall?: { name?: unknown } }).toolCall?.name !== SPAWN_TOOL) return;
    const { workspacePaths, toolCall } = payloadSchema().parse(payload);
    const tasks = toolCall.args.Subagents
      .flatMap((entry, index) => entry.Prompt ? [{ index, entry }] : []);
    return { cwd: workspacePaths?.[0], payload: payload as Payload, tasks };
  },

  interpret({ payload: { conversationId, stepIdx }, tasks }) {
    const step = conversationId && typeof stepIdx === "number" && `${conversationId}:${stepIdx}`;
    const spawns = tasks.map(({ index, entry }) => {
      const model = namedModel(entry.Model);
      return {
        task: {
          prompt: entry.Prompt ?? undefined,
          description: entry.Role ?? undefined,
          agentType: entry.TypeName ?? undefined,
        },
        callId: step ? `${step}:${index}` : undefined,
        facts: {
          model,
          unknownAgent: !model && isCustomAgent(entry.TypeName, capabilities),
          offered: OFFERED,
        },
      };
    });
    return { sessionId: conversationId ?? undefined, spawns };
  },

  encode({ payload, tasks }, { decisions }) {
    if (!decisions.some(({ change }) => change?.model)) return unchanged;
    const models = new Map(tasks.map(({ index }, at) => [index, decisions[at]?.change?.model]));
    // `overwrite` is merged one level deep, so it carries the whole batch.
    const Subagents = payload.toolCall.args.Subagents
      .map((entry, index) => ({ ...entry, Model: models.get(index) ?? entry.Model }));
    return { stdout: JSON.stringify({ decision: "allow", overwrite: { Subagents } }) };
  },

  sample: ({ prompt, description, agentType = "self", model, cwd, sessionId, callId }) => ({
    // A call has no id of its own here, and is told apart by its step.
    conversationId: sessionId,
    stepIdx: [...callId].reduce((step, letter) => (step * 31 + letter.charCodeAt(0)) >>> 0, 0),
    workspacePaths: [cwd],
    toolCall: {
      name: SPAWN_TOOL,
      args: {
        Subagents: [{ TypeName: agentType, Role: description, Prompt: prompt, Model: model }],
      },
    },
  }),
};
