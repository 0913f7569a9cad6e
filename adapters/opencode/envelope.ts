import * as z from "zod/mini";
import { usageSchema } from "../shared/usage_schema.ts";

const count = () => z.number().check(z.nonnegative());

/** Makes the schema of the plugin's question about a spawn. Models are named `provider/model`. */
export function spawnSchema() {
  const text = z.optional(z.string());
  const amount = z.optional(count());
  const flag = z.optional(z.boolean());
  return z.object({
    v: z.literal(1),
    kind: z.literal("spawn"),
    cwd: text,
    session_id: text,
    call_id: text,
    /** Draws the control group, so that all the turns of one child share an arm. */
    correlation_id: text,
    agent: text,
    description: text,
    prompt: z.string(),
    model: z.string(),
    variant: text,
    pins_model: flag,
    pins_variant: flag,
    unknown_agent: flag,
    start_tokens: amount,
    models: z.optional(z.array(z.object({
      id: z.string(),
      input: amount,
      output: amount,
      long_context: z.optional(z.object({ above: count(), input: count(), output: count() })),
      window: amount,
      efforts: z.optional(z.array(z.string())),
    }))),
  });
}

/** Makes the schema of the plugin's report on one turn of a child. */
export function childDoneSchema() {
  return z.object({
    v: z.literal(1),
    kind: z.literal("child_done"),
    session_id: z.string(),
    call_id: z.string(),
    child_id: z.string(),
    status: z.enum(["completed", "interrupted", "error"]),
    refused: z.optional(z.boolean()),
    verification: z.enum(["passed", "failed", "none"]),
    usage: z.array(usageSchema()),
  });
}

/** The plugin's question about a spawn. */
export type SpawnRequest = z.infer<ReturnType<typeof spawnSchema>>;

/** The plugin's report on one turn of a child. */
export type ChildDone = z.infer<ReturnType<typeof childDoneSchema>>;

/** The answer to either. With `route`, a child gets exactly this model and variant. */
export type Answer =
  | { v: 1; action: "allow"; notice?: string }
  | { v: 1; action: "route"; model: string; variant?: string; notice?: string };

/** What `setup` writes at the top of the plugin. */
export interface Installation {
  /** `opencode`, or the name of a fork that loads the same plugin. */
  harness: string;
  executable: string;
  /** The only variables that Downshift is given. OpenCode's own hold API keys. */
  variables: string[];
}
