import * as z from "zod/mini";
import type { Recall } from "../../src/harness/wire.ts";

/** Makes the schema of the `task` tool's arguments. */
export function taskCallSchema() {
  const text = z.nullish(z.string());
  return z.object({
    name: text,
    description: text,
    prompt: z.string(),
    agent_type: text,
    model: text,
    reasoning_effort: text,
    context_tier: text,
    mode: text,
  });
}

/** The arguments of a call to the `task` tool. */
export type TaskCall = z.infer<ReturnType<typeof taskCallSchema>>;

/** Who made a call, the moment from which it is looked at, and what is on record. */
export interface CallPlace {
  /** The calling session or agent. */
  caller: string;
  at: number;
  recall: Recall;
}

/**
 * Names a call, since Copilot gives hooks no id for it. Both a hook's payload and the events file
 * hold the caller and the arguments that no rewrite touches, so both lead to the same name; only
 * its hash is stored. A word-for-word repeat is told apart by how many came before it:
 * `latest` names the last one decided before `at`, and `next` a new one.
 */
export async function nameCall(
  { name, description, prompt, agent_type }: TaskCall,
  { caller, at, recall }: CallPlace,
): Promise<{ next: string; latest?: string }> {
  const content = JSON.stringify([caller, name, description, agent_type, prompt]);
  let latest: string | undefined;
  for (let repeats = 0;; repeats++) {
    const callId = `${repeats}:${content}`;
    const recorded = await recall(callId);
    if (!recorded || recorded.since >= at) return { next: callId, latest };
    latest = callId;
  }
}
