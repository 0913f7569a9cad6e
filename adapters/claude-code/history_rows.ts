import * as z from "zod/mini";
import { tryParseJson } from "../../src/state/parse_json.ts";

const text = z.optional(z.pipe(z.nullable(z.string()), z.transform((value) => value || undefined)));

const ROW = z.object({
  type: text,
  uuid: text,
  parentUuid: text,
  agentId: text,
  isSidechain: z.nullish(z.boolean()),
  timestamp: text,
  cwd: text,
  version: text,
  effort: z.catch(text, undefined),
  message: z.nullish(z.object({
    model: text,
    content: z.nullish(z.union([z.string(), z.array(z.unknown())])),
  })),
  // Each tool has its own result, and a failure's is a string.
  toolUseResult: z.catch(
    z.optional(z.object({ agentId: text, resolvedModel: text, status: text })),
    undefined,
  ),
});

const CALL = z.object({
  id: z.string(),
  name: z.enum(["Task", "Agent"]),
  input: z.object({
    prompt: z.string(),
    description: text,
    subagent_type: text,
    model: text,
    effort: text,
    resume: text,
    team_name: text,
  }),
});

const RESULT = z.object({ tool_use_id: z.string(), is_error: z.nullish(z.boolean()) });
const TEXT_BLOCK = z.object({ text: z.string() });

/** The parts of a transcript's row that tell of a delegation. */
export type HistoryRow = z.infer<typeof ROW>;

/** A call of the tool that starts a child. It was named `Task` before it was named `Agent`. */
export type CallBlock = z.infer<typeof CALL>;

/** Parses a row, or gives undefined for a malformed one. */
export function parseRow(line: string): HistoryRow | undefined {
  return ROW.safeParse(tryParseJson(line)).data;
}

function blocks<Block>(
  { message }: HistoryRow,
  [type, schema]: [string, z.ZodMiniType<Block>],
): Block[] {
  const content = Array.isArray(message?.content) ? message.content : [];
  // A failed parse is slow, and most blocks are of another type.
  return content.filter((block) => (block as { type?: unknown } | null)?.type === type)
    .flatMap((block) => schema.safeParse(block).data ?? []);
}

/** Lists a row's calls that start a child. One that resumes an earlier child starts none. */
export function callsIn(row: HistoryRow): CallBlock[] {
  return blocks(row, ["tool_use", CALL]).filter(({ input }) => !input.resume);
}

/** Lists the tool results in a row. */
export function resultsIn(row: HistoryRow): z.infer<typeof RESULT>[] {
  return blocks(row, ["tool_result", RESULT]);
}

/** Gives the text of a row's message. In a child's first row, that is its task. */
export function textOf(row: HistoryRow): string | undefined {
  const content = row.message?.content;
  return typeof content === "string" ? content : blocks(row, ["text", TEXT_BLOCK]).at(-1)?.text;
}
