import * as z from "zod/mini";
import { isCheckCommand } from "../../src/checks/verification.ts";
import type { Usage, Verification } from "../../src/harness/usage.ts";
import { tryParseJson } from "../../src/state/parse_json.ts";
import { bashVerification } from "./bash_result.ts";
import { UsageCounter } from "./transcript_usage.ts";

/** What a child's transcript shows. */
export interface ChildSummary {
  usage: Usage[];
  verification: Verification;
  /** Whether it reaches the child's last response. Claude Code may write that after the stop event. */
  isWhole: boolean;
  /** The last error from the API: its kind, status and text. */
  error?: string;
}

function buildBlockSchema() {
  const text = z.optional(z.string());
  return z.object({
    id: text,
    name: text,
    input: z.optional(z.object({ command: text, run_in_background: z.optional(z.unknown()) })),
    tool_use_id: text,
    is_error: z.optional(z.boolean()),
    content: z.optional(z.union([z.string(), z.array(z.object({ text }))])),
  });
}

type Block = z.infer<ReturnType<typeof buildBlockSchema>>;

function textOf({ content = "" }: Block): string {
  return typeof content === "string" ? content : content.map(({ text }) => text).join("\n");
}

/** Reads a child's tokens, and the result of its last test, lint or type check. */
export function summariseChild(lines: Iterable<string>): ChildSummary {
  const schema = buildBlockSchema();
  const blocksOf = (content: unknown) =>
    Array.isArray(content) ? content.flatMap((block) => schema.safeParse(block).data ?? []) : [];
  const counter = new UsageCounter();
  const runningChecks = new Map<string | undefined, Block["input"]>();
  let verification: Verification = "none";
  let isWhole = false;
  let error: string | undefined;

  for (const line of lines) {
    const row = counter.add(line);
    if (row) {
      const calls = blocksOf(row.content);
      isWhole = (row.stopReason ?? "tool_use") !== "tool_use" ||
        calls.some(({ name }) => name === "SubagentHandback");
      for (const { id, name, input } of calls) {
        if (name === "Bash" && isCheckCommand(input?.command ?? "")) runningChecks.set(id, input);
      }
    } else if (line.includes('"isApiErrorMessage":true')) {
      isWhole = true;
      const { error: kind, apiErrorStatus, message } = Object(tryParseJson(line));
      error = JSON.stringify([kind, apiErrorStatus, message?.content]);
    } else if (runningChecks.size > 0 && line.includes('"tool_result"')) {
      const { message } = (tryParseJson(line) ?? {}) as { message?: { content?: unknown } };
      for (const result of blocksOf(message?.content)) {
        const input = runningChecks.get(result.tool_use_id);
        if (!runningChecks.delete(result.tool_use_id)) continue;
        verification = bashVerification({
          command: input?.command ?? "",
          inBackground: input?.run_in_background === true,
          text: textOf(result),
          isError: result.is_error ?? false,
        }) ?? verification;
      }
    }
  }
  return { usage: counter.totals(), verification, isWhole, error };
}
