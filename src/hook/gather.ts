import type { Gathered, Wire } from "../../adapters/adapter.ts";
import { findPolicyFile, type PolicyFile } from "../config/policy_file.ts";
import { coded } from "../io/hook_error.ts";
import type { OutsideFiles } from "./outside_files.ts";

/** A payload and everything from outside the state directory that answering it takes. */
export interface Request {
  payload: Record<string, unknown>;
  input: Gathered;
  /** The project's policy, or `unknown` where it could not be looked for. */
  policyFile?: PolicyFile | "unknown";
  /** A file that the adapter asked for could not be read. */
  incomplete: boolean;
}

const CURSOR_KEYS = ["cursor_version", "conversation_id", "generation_id", "workspace_roots"];

/** Has the adapter validate a payload and load its files. Gives undefined for a call that is not ours. */
export function gather(
  wire: Wire,
  { payload, outside }: { payload: Record<string, unknown>; outside: OutsideFiles },
): Request | undefined {
  // Cursor runs other harnesses' hooks as well as its own, and one spawn must get one decision.
  const isCursorCopy = wire.capabilities.harness !== "cursor" &&
    CURSOR_KEYS.some((key) => key in payload);
  const input = isCursorCopy
    ? undefined
    : coded("INVALID_EVENT", () => wire.gather(payload, outside));
  return input && { payload, input, incomplete: outside.problems.length > 0 };
}

/** Reads the policy of a request's project. One that is a link or too large is ignored whole. */
export function gatherPolicy({ input }: Request): PolicyFile | undefined {
  try {
    return findPolicyFile(input.cwd || Deno.cwd());
  } catch {
    return undefined;
  }
}
