import { isHarnessName } from "../catalog/harness_name.ts";
import type { ErrorCode } from "../log/event.ts";
import { modelListFix } from "../models/list_advice.ts";
import type { HoldCode } from "../route/reason_code.ts";

const HOLD_FIXES: Partial<Record<HoldCode, string>> = {
  HELD_UNCONFIDENT_DOWNSHIFT: "To move more tasks, run: downshift config set profile aggressive",
  HELD_UNRECOGNISED_MODEL:
    "Give the model a tier in catalog.json; `downshift models pull` adds its row.",
  HELD_FOREIGN_MODEL: "Give the model a row and a tier for this harness in catalog.json.",
  HELD_UNKNOWN_BASELINE: "Name a model in the harness's settings, or upgrade the harness.",
  HELD_GUESSED_BASELINE: "Upgrade the harness, so that it tells hooks the parent's model.",
  AGENT_PINS_MODEL:
    "Remove the model from the agent's definition, or the variable that forces one.",
  HELD_NAMED_MODEL:
    "To move such calls when the task is small, run: downshift config set named_model small-only",
  HELD_PERMISSION_RULE: "Take the model out of your deny or ask rules for subagents.",
  HELD_RIVAL_HOOK:
    "Narrow the other PreToolUse hook's matcher so that it leaves out the spawn tool. Claude Code's plugin routes beside any hook.",
  HELD_SAFETY_REVIEW: "The plugin routes in every mode. Run: downshift setup claude-code --plugin",
  HELD_UNKNOWN_FACTS:
    "Make the harness's files readable, and unset DOWNSHIFT_SANDBOX if it is strict.",
  HELD_BROKEN_POLICY: "Correct the policy file; `downshift doctor` in its project names it.",
  HELD_NO_TARGET: "Add a cheaper model to the session's list: see `downshift models --help`.",
  HELD_OTHER_PROVIDER: "Add a cheaper model of the parent's provider to the harness.",
  HELD_REFUSED_MODEL: "Check that your account may use the cheaper model, then restart the agent.",
  HELD_PRICE: "If the prices in `downshift models list` are wrong, set them in catalog.json.",
  CREDIT_HELD: "See `downshift quota status`; import fresh usage, or delete quota.json.",
};

/** Says what would let spawns that were held for some reason move. Some holds are simply right. */
export function holdFix(code: string, harness: string): string | undefined {
  if (code === "HELD_UNKNOWN_SESSION" && isHarnessName(harness)) return modelListFix(harness);
  return Object.hasOwn(HOLD_FIXES, code) ? HOLD_FIXES[code as HoldCode] : undefined;
}

const REPORT = "Upgrade Downshift; if it goes on, report it with `downshift doctor --json`.";
const RUN_SETUP = "Run `downshift setup`, and check that nothing else wraps the hook's command.";

const ERRORS: Record<ErrorCode, { cause: string; fix: string }> = {
  INPUT_TIMEOUT: { cause: "the payload did not end within 2 seconds", fix: RUN_SETUP },
  READ_ERROR: { cause: "standard input could not be read", fix: RUN_SETUP },
  PAYLOAD_TOO_LARGE: { cause: "the payload was over 1 MiB", fix: "Delegate shorter tasks." },
  INVALID_EVENT: { cause: "the payload had a shape that this version does not know", fix: REPORT },
  INVALID_STATE_FILE: {
    cause: "a state file could not be used",
    fix: "Mend any state file named above. If none is, it has been mended since.",
  },
  DEADLINE_EXCEEDED: {
    cause: "the hook ran out of time",
    fix: "Keep the state directory on a local disk, and let no other program hold the log's lock.",
  },
  NO_ANSWER: {
    cause: "the resident process died or answered too late",
    fix: "Nothing, if the machine was overloaded. If it goes on, run `downshift setup`.",
  },
  SANDBOX_ERROR: {
    cause: "the sandbox did not hold",
    fix: "Have the hook run the released executable or its launcher: run `downshift setup`.",
  },
  OUTPUT_ENCODE_ERROR: { cause: "the answer could not be written", fix: REPORT },
  PANIC: { cause: "the hook met an unexpected error, such as a full disk", fix: REPORT },
};

/** Explains why a hook gave its unchanged answer, including for a code of a newer version. */
export function explainError(code: string): { cause: string; fix: string } {
  return Object.hasOwn(ERRORS, code)
    ? ERRORS[code as ErrorCode]
    : { cause: "this version does not know the code", fix: REPORT };
}
