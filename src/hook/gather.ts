import type { OutsideFiles } from "../harness/outside_files.ts";
import type { Gathered, Wire } from "../harness/wire.ts";
import { findPolicyFiles } from "../store/settings/policy_file.ts";
import type { PolicyFile } from "../store/settings/policy_paths.ts";
import { coded } from "../system/hook_error.ts";
import { localPath } from "../system/path.ts";

/** A payload and everything from outside the state directory that answering it takes. */
export interface Request {
  payload: Record<string, unknown>;
  input: Gathered;
  /** The project's policies. Absent where they could not be looked for. */
  policyFiles?: PolicyFile[];
  /** Why each file that the adapter asked for could not be used. */
  problems: string[];
  /** The adapter asked for a file that a sealed process cannot look for. */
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
  return input && { payload, input, problems: outside.problems, incomplete: outside.isIncomplete };
}

/** Reads the policies of the project that a payload names, or else of the working directory. */
export function gatherPolicies({ cwd, roots = [] }: Gathered): PolicyFile[] {
  const project = cwd || Deno.cwd();
  const folder = localPath(project);
  // To find no policy there would not mean that it has none.
  if (!folder) {
    return [{ path: project, problem: "is on another system, so its policy is unknown" }];
  }
  return findPolicyFiles(folder, ...roots);
}
