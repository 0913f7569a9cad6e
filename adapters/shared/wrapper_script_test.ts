import assert from "node:assert/strict";
import { chmodSync } from "node:fs";
import { Scratch } from "../../tests/support/scratch.ts";
import { wrapperScript } from "./wrapper_script.ts";

const EMPTY_FOLDER = { env: () => undefined, read: () => undefined, isTaken: () => false };
const ignore = Deno.build.os === "windows";

/** Runs the wrapper of an executable, at an awkward path, that is the given script or missing. */
async function runWrapped(script, options) {
  using scratch = new Scratch();
  const name = "Ana's $tools/downshift";
  if (script) chmodSync(scratch.write(name, `#!/bin/sh\n${script}`), 0o755);
  const { content } = wrapperScript("", {
    executable: scratch.path(name),
    os: "linux",
    ...EMPTY_FOLDER,
    ...options,
  });
  const args = [scratch.write("wrapper", content), "end", "cursor"];
  const { code, stdout } = await scratch.run(args, { program: "sh", stdin: "payload" });
  return [code, stdout];
}

Deno.test("a wrapper passes on its arguments and input", { ignore }, async () => {
  const result = await runWrapped('echo "$@"; cat', { fallback: "{}" });
  assert.deepEqual(result, [0, "end cursor\npayload"]);
});

Deno.test(
  "a wrapper prints its fallback for a missing or failing program",
  { ignore },
  async () => {
    for (const script of [undefined, "exit 2"]) {
      assert.deepEqual(await runWrapped(script, { fallback: '{"a":1}' }), [0, '{"a":1}\n']);
    }
  },
);

Deno.test("a wrapper without a fallback keeps a block, and no other", { ignore }, async () => {
  const options = { args: ["kirocrew"] };
  assert.deepEqual(await runWrapped('echo "$@"; exit 2', options), [2, "kirocrew\n"]);
  assert.deepEqual(await runWrapped(undefined, options), [0, ""]);
});

Deno.test("a Windows wrapper is a batch file that keeps % in a path", () => {
  const options = { executable: "C:\\100% Ana\\downshift.exe", os: "windows", fallback: "{}" };
  const { path, content } = wrapperScript("C:/cursor", { ...EMPTY_FOLDER, ...options });
  assert.equal(path, "C:/cursor/downshift-hook.cmd");
  assert.ok(content.includes('\r\n@set "program=C:\\100%% Ana\\downshift.exe"\r\n'));
});
