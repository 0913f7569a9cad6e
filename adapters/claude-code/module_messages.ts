import * as z from "zod/mini";
import { once } from "../../src/system/memo.ts";
import { usageSchema } from "../shared/usage_schema.ts";

const requestSchema = once(() => {
  const text = z.optional(z.string());
  const count = z.number().check(z.nonnegative());
  const table = z.record(z.string(), z.unknown());
  const spawn = z.object({
    callId: text,
    prompt: z.string(),
    description: z.string(),
    agentType: z.string(),
    isBuiltIn: z.boolean(),
    agentFiles: z.array(z.object({ path: text, stem: z.string(), frontmatter: z.string() })),
    model: text,
    effort: text,
    isTeammate: z.optional(z.boolean()),
    isInWorkflow: z.optional(z.boolean()),
    scriptStartedAt: z.optional(count),
    /** What a child has started with, if it is decided at its first request. */
    started: z.optional(z.object({
      model: z.string(),
      effort: text,
      /** What its skill or definition is seen to set. */
      pins: z.object({ model: text, effort: text }),
    })),
    parentModel: z.string(),
    parentEffort: text,
    startTokens: z.optional(count),
    settings: table,
    /** The organisation's settings alone. */
    managedSettings: z.optional(table),
    unreadable: z.optional(z.array(
      z.object({ kind: z.enum(["policy", "agent", "settings", "file"]), message: z.string() }),
    )),
    rateLimits: z.array(z.object({ kind: z.string(), percentUsed: count, resetsAt: text })),
  });
  const child = z.object({
    agentId: text,
    callId: text,
    model: text,
    refused: z.optional(z.boolean()),
    status: z.optional(
      z.enum(["completed", "launched", "interrupted", "error", "stopped", "unknown"]),
    ),
    usage: z.optional(z.array(usageSchema())),
    verification: z.optional(z.enum(["passed", "failed", "none"])),
  });
  return z.object({
    sessionId: z.string(),
    // The runner reads these.
    policies: z.optional(z.unknown()),
    spawn: z.optional(spawn),
    child: z.optional(child),
  });
});

/** One line from the plugin module: a spawn to decide, or news of a child. */
export type ModuleRequest = z.infer<ReturnType<typeof requestSchema>>;

/** The resident process's answer. What is absent stays as it is. */
export interface ModuleReply {
  model?: string;
  effort?: string;
  /** What the child would have had, to go back to if the API refuses `model`. */
  baseline?: { model: string; effort?: string };
  notice?: string;
}

/** Validates a line from the plugin module. */
export function parseModuleRequest(payload: unknown): ModuleRequest {
  return requestSchema().parse(payload);
}
