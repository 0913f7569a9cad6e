import assert from "node:assert/strict";
import { registrationsIn } from "./registrations.ts";

const find = (command) =>
  registrationsIn(JSON.stringify({ hooks: { Stop: [{ hooks: [{ command }] }] } }, null, 1), "f");

Deno.test("our command is found in any wrapping, with its purpose and program", () => {
  const commands = [
    ["downshift end codex", undefined],
    ["/opt/downshift end codex || true", "/opt/downshift"],
    [`[ "$A" = "$B" ] || '/my tools/downshift' end codex || true`, "/my tools/downshift"],
    ['"$HOME/bin/downshift" end codex', undefined],
    ["'/it'\\''s/downshift' end codex", undefined],
    ['C:/Users/"Ana Lu"/downshift.exe end codex', undefined],
  ];
  for (const [command, program] of commands) {
    assert.deepEqual(find(command), [
      { path: "f", line: 7, event: "Stop", command, purpose: "stop end codex", program },
    ], command);
  }
});

Deno.test("a mention of Downshift is not a registration", () => {
  assert.deepEqual(find("/src/downshift/lint.sh"), []);
  assert.deepEqual(find("~/bin/downshift-notify.sh codex"), []);
  assert.deepEqual(registrationsIn('{"permissions": {"allow": ["downshift stats"]}}', "f"), []);
});
