import { rotatedLogs } from "../log/rotate.ts";
import { OpenFile } from "../state/open_file.ts";
import type { State } from "../state/state.ts";

/** Yields the lines of a log in the state directory, oldest first, rotated files included. */
export function* logLines(state: State, name: string): Generator<string> {
  if (!state.mayHave(name)) return;
  const path = state.path(name);
  for (const each of [...rotatedLogs(path), path]) {
    const file = OpenFile.open(each);
    try {
      yield* file?.lines() ?? [];
    } finally {
      file?.close();
    }
  }
}
