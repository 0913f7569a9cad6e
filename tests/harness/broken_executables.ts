import { chmodSync } from "node:fs";
import { DOWNSHIFT } from "../support/scratch.ts";

/** What may become of the executable after `setup`: a script in its place, or nothing. */
export const BREAKAGES = {
  "is missing": undefined,
  "exits 2 with a message": "echo broken >&2; exit 2",
  "is killed in mid-answer": `printf '{"modif'; kill -9 $$`,
  "hangs": "exec sleep 8",
};

/** Points the hooks in a file at a broken copy of the executable. */
export function breakExecutable(scratch, { hooksFile, script }) {
  const path = scratch.path("broken/downshift");
  if (script) chmodSync(scratch.write("broken/downshift", `#!/bin/sh\n${script}\n`), 0o755);
  // Only the hook before the spawn is broken, so that a hang costs one timeout.
  scratch.write(hooksFile, scratch.read(hooksFile).replace(DOWNSHIFT, path));
}
