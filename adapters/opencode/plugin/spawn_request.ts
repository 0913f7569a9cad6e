import type { SpawnRequest } from "../envelope.ts";
import type { TurnIds } from "./children.ts";
import type { Client, Host, ModelChoice, Part, TaskCall, UserMessage } from "./host.ts";
import { type HostSettings, modelName, offeredModels } from "./inventory.ts";

/** A child's prompt, on its way to the model. */
export interface PendingSpawn {
  ids: TurnIds;
  call: TaskCall;
  message: UserMessage;
  /** The model that OpenCode itself chose, before any plugin ran. */
  chosen?: ModelChoice;
}

/** Joins the text that a message's author wrote. */
export function textOf(parts: Part[]): string {
  return parts.filter(({ type, synthetic }) => type === "text" && !synthetic)
    .map(({ text }) => text).join("\n");
}

/** Reads what a resumed child was asked before, and how large its context has grown. */
async function history(client: Client, id: string) {
  const { data: messages } = await client.session.messages({ path: { id } });
  if (!messages) throw new Error("OpenCode did not give the child's history");
  const sizes = messages.flatMap(({ info }) => info.role === "assistant" ? info.tokens : [])
    .map(({ input, output, cache }) => input + output + cache.read + cache.write);
  return {
    prompts: messages.flatMap(({ info, parts }) => info.role === "user" ? textOf(parts) : []),
    tokens: sizes.findLast((size) => size > 0),
  };
}

/** Gathers the facts of a spawn from OpenCode. */
export async function spawnRequest(
  { ids, call, message, chosen }: PendingSpawn,
  { client, directory, settings }: Host & { settings: Promise<HostSettings> },
): Promise<SpawnRequest> {
  const [{ providers, agents }, commands, earlier] = await Promise.all([
    settings,
    call.command ? client.command.list() : undefined,
    call.task_id ? history(client, ids.child_id) : undefined,
  ]);
  const agent = agents.find(({ name }) => name === message.agent);
  const command = commands?.data?.find(({ name }) => name === call.command);
  const model = modelName(message.model);
  const isAnotherPluginsChoice = chosen && modelName(chosen) !== model;
  return {
    v: 1,
    kind: "spawn",
    cwd: directory,
    session_id: ids.session_id,
    call_id: ids.call_id,
    correlation_id: ids.child_id,
    agent: message.agent,
    description: call.description,
    // A follow-up such as "go on" means nothing without the task that it follows.
    prompt: [...earlier?.prompts ?? [], call.prompt].join("\n\n"),
    model,
    variant: message.model.variant,
    pins_model: Boolean(agent?.model || command?.model || isAnotherPluginsChoice),
    pins_variant: Boolean(agent?.variant),
    unknown_agent: !agent,
    start_tokens: earlier?.tokens,
    models: offeredModels(providers, message.model),
  };
}
