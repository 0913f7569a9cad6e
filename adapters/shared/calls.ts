import type { Change } from "../../src/core/route/decision.ts";
import type { Facts } from "../../src/core/route/spawn.ts";
import type { Capabilities } from "../../src/harness/wire.ts";

/** Gives the model that a call names, unless it leaves the choice to the parent. */
export function namedModel(id: string | null | undefined): Facts["model"] {
  return id && id.toLowerCase() !== "inherit" ? { id, origin: "call" } : undefined;
}

/** Tells whether an agent type is one that the user defined, and so may pin a model. */
export function isCustomAgent(
  agentType: string | null | undefined,
  { builtInAgents }: Capabilities,
): agentType is string {
  return Boolean(agentType) && !builtInAgents.includes(agentType ?? "");
}

/** Writes a change into a call's `model` and `reasoning_effort`, and keeps its other arguments. */
export function withChange(args: object, { model, effort }: Change): object {
  return { ...args, ...model && { model }, ...effort && { reasoning_effort: effort } };
}

/** Gives the RFC 3339 form of a count of seconds or milliseconds since the epoch, if it is one. */
export function epochTime(value: number | string | null | undefined): string | undefined {
  const count = Number(value);
  const date = new Date(count < 1e11 ? count * 1000 : count);
  return date.getTime() > 0 ? date.toISOString() : undefined;
}
