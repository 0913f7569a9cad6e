import type { Delegation } from "../../harness/history.ts";
import { UnusableFile, writeAll } from "../../system/files.ts";
import { unwritable } from "../shared/named_files.ts";

function createPrivately(path: string): Deno.FsFile {
  try {
    return Deno.openSync(path, { write: true, createNew: true, mode: 0o600 });
  } catch (error) {
    if (error instanceof Deno.errors.AlreadyExists) {
      throw new UnusableFile(path, "already exists, and may hold your labels. Name a new file.");
    }
    throw unwritable(path, error);
  }
}

/** `train` refuses a file that repeats a prompt, so each task gets one row. */
function taskRows(delegations: Delegation[]): string[] {
  const rows = new Map<string, string>();
  for (const { spawn: { task: { prompt, description, agentType } } } of delegations) {
    const text = prompt?.trim();
    if (!text && !description) continue;
    const row = { tier: "", description, agent_type: agentType, prompt };
    rows.set(text || JSON.stringify(row), `${JSON.stringify(row)}\n`);
  }
  return [...rows.values()];
}

/**
 * Writes the tasks, each with an empty `tier`, to a new file that only its owner can read. Returns
 * how many there were; with none, no file is made.
 */
export function exportTasks(delegations: Delegation[], path: string): number {
  const rows = taskRows(delegations);
  if (rows.length === 0) return 0;
  const file = createPrivately(path);
  try {
    for (const row of rows) writeAll(file, row);
  } finally {
    file.close();
  }
  return rows.length;
}
