import assert from "node:assert/strict";

export const GNU_TIME = "/usr/bin/time";

/** Runs a program under GNU time, for its output, its wall and CPU seconds and its peak memory. */
export async function measureRun(scratch, command) {
  const format = ["-f", "%e %U %S %M"];
  const { code, stdout, stderr } = await scratch.run([...format, ...command], {
    program: GNU_TIME,
  });
  assert.equal(code, 0, stderr);
  const [wall, user, system, kilobytes] = stderr.trim().split("\n").at(-1).split(" ").map(Number);
  return { stdout, wall, cpu: user + system, megabytes: kilobytes / 1024 };
}
