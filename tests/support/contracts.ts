import * as z from "zod/mini";

const object = z.looseObject({});
const note = z.optional(z.string());
const hookOutput = (extra) =>
  z.strictObject({
    systemMessage: note,
    hookSpecificOutput: z.optional(
      z.strictObject({ hookEventName: z.literal("PreToolUse"), updatedInput: object, ...extra }),
    ),
  });

/**
 * What each harness demands of a hook, written apart from the adapters.
 *
 * - `unchanged`: the output that leaves a call alone.
 * - `models`: a session's list, from small to frontier.
 * - `reply`: the schema of any valid JSON output. Without it, there must be no output.
 * - `args`: finds a call's arguments in a payload. `rewritten` finds them in an output.
 * - `chosen`: finds the model that a reply moves the child to.
 * - `otherTool`: the fields that turn a spawn's payload into another tool's.
 */
export const CONTRACTS = {
  "claude-code": {
    unchanged: "{}",
    models: ["haiku", "sonnet", "opus"],
    // A `permissionDecision` would skip the user's own checks.
    reply: hookOutput({}),
    args: (payload) => payload.tool_input,
    rewritten: (output) => output.hookSpecificOutput?.updatedInput,
    otherTool: { tool_name: "Read" },
  },
  codex: {
    unchanged: "{}",
    models: ["gpt-6-luna", "gpt-5.6-terra", "gpt-6-sol"],
    reply: hookOutput({ permissionDecision: z.literal("allow") }),
    args: (payload) => payload.tool_input,
    rewritten: (output) => output.hookSpecificOutput?.updatedInput,
    otherTool: { tool_name: "apply_patch" },
  },
  opencode: {
    unchanged: '{"v":1,"action":"allow"}',
    models: ["haiku", "sonnet", "opus"].map((family) => `anthropic/claude-${family}-5-5`),
    reply: z.union([
      z.strictObject({ v: z.literal(1), action: z.literal("allow"), notice: note }),
      z.strictObject({
        v: z.literal(1),
        action: z.literal("route"),
        model: z.string(),
        variant: note,
        notice: note,
      }),
    ]),
    args: (payload) => payload,
    chosen: ({ stdout }) => JSON.parse(stdout).model,
    otherTool: { kind: "shell" },
  },
  copilot: {
    unchanged: "{}",
    models: ["claude-haiku-4.5", "claude-sonnet-5.5", "claude-opus-5.5"],
    reply: z.strictObject({ modifiedArgs: z.optional(object) }),
    args: (payload) => payload.toolArgs,
    rewritten: (output) => output.modifiedArgs,
    otherTool: { toolName: "view" },
  },
  cursor: {
    unchanged: '{"permission":"allow"}',
    models: ["composer-2.5", "claude-sonnet-5-5-high", "claude-opus-5-thinking-high"],
    reply: z.strictObject({ permission: z.literal("allow"), updated_input: z.optional(object) }),
    args: (payload) => payload.tool_input,
    rewritten: (output) => output.updated_input,
    otherTool: { tool_name: "Shell" },
  },
  antigravity: {
    unchanged: '{"decision":"allow"}',
    models: ["flash_lite", "flash", "pro"],
    reply: z.strictObject({
      decision: z.literal("allow"),
      overwrite: z.optional(z.strictObject({ Subagents: z.array(object) })),
    }),
    args: (payload) => payload.toolCall.args.Subagents[0],
    rewritten: (output) => output.overwrite?.Subagents[0],
    otherTool: { toolCall: { name: "run_command", args: {} } },
  },
  kirocrew: {
    unchanged: "",
    models: ["claude-haiku-4.5", "claude-sonnet-5.5", "claude-opus-5.5"],
    blocks: true,
    args: (payload) => payload.tool_input,
    chosen: ({ code, stderr }) => code === 2 ? /model=(\S*\w)/.exec(stderr)[1] : undefined,
    otherTool: { tool_name: "@kirocrew-core/spawn_list" },
  },
  grok: {
    unchanged: "",
    models: ["grok-build-0.1", "grok-4.3", "grok-4.6"],
    reply: hookOutput({}),
    args: (payload) => payload.toolInput,
    rewritten: (output) => output.hookSpecificOutput?.updatedInput,
    otherTool: { toolName: "read_file" },
  },
};
CONTRACTS.kilo = CONTRACTS.opencode;
