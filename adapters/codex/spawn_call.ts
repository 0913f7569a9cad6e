import * as z from "zod/mini";
import type { Task } from "../../src/core/classify/classification.ts";

/** What a call to either spawn tool asks for. */
export interface SpawnCall {
  task: Task;
  model?: string;
  effort?: string;
  /** The child starts with the parent's history. */
  isFork: boolean;
  /** The newer tool names its task, forks by default and hides the task's text. */
  tool: "v1" | "v2";
}

/** The service's tokens start with this. Any other long run of base64 is no text either. */
const CIPHERTEXT = /^gAAAAA|^[\w+/=-]{120,}$/;

/** Tells whether a tool is Codex's own spawn tool. Its prefix varies; an MCP server's is not it. */
export function isSpawnTool(name: string | undefined): boolean {
  return name !== undefined && name.endsWith("spawn_agent") && !name.startsWith("mcp__");
}

/** Reads the arguments of either spawn tool. Throws if they are malformed. */
export function parseSpawnCall(toolInput: unknown): SpawnCall {
  const text = z.nullish(z.string());
  const input = z.object({
    task_name: text,
    message: text,
    items: z.nullish(z.array(z.object({ text }))),
    agent_type: text,
    model: text,
    reasoning_effort: text,
    fork_turns: text,
    fork_context: z.nullish(z.boolean()),
  }).parse(toolInput);

  const message = (input.message || input.items?.map(({ text }) => text ?? "").join("\n"))?.trim();
  const tool = input.task_name ? "v2" : "v1";
  const turns = input.fork_turns?.trim().toLowerCase() || (tool === "v2" ? "all" : "none");
  return {
    task: {
      prompt: message && !CIPHERTEXT.test(message) ? message : undefined,
      description: input.task_name?.replaceAll("_", " "),
      agentType: input.agent_type?.trim() || undefined,
    },
    model: input.model || undefined,
    effort: input.reasoning_effort || undefined,
    isFork: turns !== "none" || input.fork_context === true,
    tool,
  };
}
