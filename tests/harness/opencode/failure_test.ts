import assert from "node:assert/strict";
import { chmodSync } from "node:fs";
import { DOWNSHIFT } from "../../support/scratch.ts";
import { LOOK_UP } from "../../support/tasks.ts";
import {
  API_KEY,
  HAIKU,
  installed,
  OPUS,
  PLUGIN,
  ranOn,
  runOpenCode,
  SONNET,
  task,
  toolResults,
} from "./rig.ts";

/** Points the installed plugin at a script, or at a path with nothing there. */
function replaceExecutable(scratch, script) {
  const path = scratch.path("my tools/downshift");
  if (script) chmodSync(scratch.write("my tools/downshift", `#!/bin/sh\n${script}\n`), 0o755);
  const plugin = scratch.read(PLUGIN);
  assert.ok(plugin.includes(DOWNSHIFT));
  scratch.write(PLUGIN, plugin.replace(DOWNSHIFT, path));
}

const BROKEN = {
  "is missing": undefined,
  "never answers": "exec sleep 60",
  "names a model that does not exist":
    `while read -r line; do echo '{"v":1,"action":"route","model":"mock/none"}'; done`,
};

for (const [fault, script] of Object.entries(BROKEN)) {
  Deno.test(`the task runs unchanged when Downshift ${fault}`, async () => {
    using scratch = await installed();
    replaceExecutable(scratch, script);
    const { children, parents } = await runOpenCode(scratch, {
      parent: [[task(LOOK_UP)]],
      child: () => ({ text: "found it" }),
    });
    assert.deepEqual(children.map(ranOn), [`${OPUS} high`]);
    assert.match(toolResults(parents.at(-1))[0], /found it/);
  });
}

Deno.test("a dead resident is restarted, and neither is given an API key", async () => {
  using scratch = await installed();
  replaceExecutable(
    scratch,
    `[ -e ~/seen ] || { env > ~/seen; head -n 1 >> ~/seen; exit 1; }
     env >> ~/seen; tee -a ~/seen | '${DOWNSHIFT}' "$@"`,
  );
  const { children } = await runOpenCode(scratch, { parent: [[task(LOOK_UP)], [task(LOOK_UP)]] });

  assert.deepEqual(children.map(ranOn), [`${OPUS} high`, `${HAIKU} low`]);
  const seen = scratch.read("seen");
  assert.match(seen, /DOWNSHIFT_CONTROL_SHARE=0[^]*addTax/);
  assert.ok(!seen.includes(API_KEY));
  assert.doesNotMatch(seen, /OPENCODE_|rival/);
});

Deno.test("after the API refuses a routed child, its redo and that model are left alone", async () => {
  using scratch = await installed();
  const other = {
    description: "Locate parseHeader",
    prompt: "Find where parseHeader is defined, then name every module importing it. Read only.",
  };
  const { children } = await runOpenCode(scratch, {
    parent: [[task(LOOK_UP)], [task(LOOK_UP)], [task(other)]],
    child: ({ body }) => body.model === HAIKU ? { status: 403 } : {},
  });

  assert.deepEqual(children.map(({ body }) => body.model), [HAIKU, OPUS, SONNET]);
  assert.deepEqual(
    scratch.events("child_ended").map(({ child_status }) => child_status),
    ["error", "completed", "completed"],
  );
  assert.equal(scratch.events("resolved")[0].error_code, "MODEL_REFUSED");
});
