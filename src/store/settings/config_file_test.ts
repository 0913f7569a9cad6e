import assert from "node:assert/strict";
import { Scratch } from "../../../tests/support/scratch.ts";
import { loadSettings } from "./config_file.ts";

function settings({ env, file, policy }) {
  using scratch = new Scratch(env);
  if (file) scratch.write(".downshift/config.json", file);
  return loadSettings(scratch.state, { env: scratch.getEnv, policy });
}

Deno.test("the profile comes from the variable, then the project, then the file", () => {
  const [env, policy, file] = [{ DOWNSHIFT_PROFILE: "Balanced" }, { profile: "cautious" }, {
    profile: "aggressive",
  }];
  assert.equal(settings({ env, policy, file }).profile, "balanced");
  assert.equal(settings({ policy, file }).profile, "cautious");
  assert.equal(settings({ file }).profile, "aggressive");
});

Deno.test("a control share out of range, or garbage, gives the default", () => {
  const share = (text) => settings({ env: { DOWNSHIFT_CONTROL_SHARE: text } }).controlShare;
  assert.deepEqual(["0.25", "7", "-1", "lots", " "].map(share), [0.25, 0.1, 0.1, 0.1, 0.1]);
});

Deno.test("a file saved with a byte order mark and CRLF reads as a clean one", () => {
  assert.equal(settings({ file: '\uFEFF{\r\n "quiet": true\r\n}\r\n' }).quiet, true);
});

Deno.test("a bad value in the file is named", () => {
  assert.throws(
    () => settings({ file: { profile: "bold" } }),
    /"profile" takes cautious/,
  );
});

Deno.test("a duration has one unit, so 1h30m is not read as a minute", () => {
  const hours = (text) =>
    settings({ env: { DOWNSHIFT_DISCOVERY_TTL: text } }).discoveryTtl / 3_600_000;
  assert.deepEqual(["90m", "2D", "0", "1h30m", "h"].map(hours), [1.5, 48, 0, 24, 24]);
});
