import assert from "node:assert/strict";
import { Scratch } from "../support/scratch.ts";
import { LOOK_UP } from "../support/tasks.ts";

const EFFORTS = ["low", "high"];
const OPUS = { id: "p/claude-opus-5-5", input: 4, output: 20, efforts: EFFORTS };
const HAIKU = { id: "p/claude-haiku-4-5", input: 1, output: 5, efforts: EFFORTS };

/** Sends look-ups to one resident process, and sums up each answer as `model variant`. */
async function routed(scratch, ...requests) {
  const spawn = { v: 1, kind: "spawn", ...LOOK_UP, model: OPUS.id, models: [OPUS, HAIKU] };
  const stdin = requests.map((each) => `${JSON.stringify({ ...spawn, ...each })}\n`).join("");
  const { stdout } = await scratch.run(["resident", "opencode"], { stdin });
  return stdout.trim().split("\n").map((line) => JSON.parse(line))
    .map(({ action, model, variant }) => model ? `${model} ${variant ?? "default"}` : action);
}

Deno.test("opencode: a moved child keeps its variant only if its agent pins it", async () => {
  using scratch = new Scratch();
  const models = [OPUS, { ...HAIKU, efforts: ["high", "max"] }];
  assert.deepEqual(
    await routed(scratch, { variant: "high", models }, { variant: "high", pins_variant: true }),
    [`${HAIKU.id} default`, `${HAIKU.id} high`],
  );
});

Deno.test("opencode: a child on the small model thinks less, but never starts to", async () => {
  using scratch = new Scratch();
  const model = HAIKU.id;
  assert.deepEqual(
    await routed(scratch, { model, variant: "high" }, { model, variant: "default" }, { model }),
    [`${HAIKU.id} low`, "allow", "allow"],
  );
});

Deno.test("opencode: a resumed child does not move to a window that it has outgrown", async () => {
  using scratch = new Scratch();
  const models = [OPUS, { ...HAIKU, window: 200_000 }];
  assert.deepEqual(await routed(scratch, { models, start_tokens: 209_000 }), ["allow"]);
});

Deno.test("opencode: a user's list ranks unknown models, if the inventory has them", async () => {
  using scratch = new Scratch();
  scratch.write(".downshift/session-models.json", { opencode: ["p/tiny", "p/huge"] });
  const model = "p/huge";
  const offers = [[{ id: "p/tiny", efforts: [] }, { id: model }], [{ id: model }], undefined];
  assert.deepEqual(
    await routed(scratch, ...offers.map((models) => ({ model, models }))),
    ["p/tiny default", "allow", "allow"],
  );
});

Deno.test("opencode: a child leaves its line of models only for a listed one", async () => {
  using scratch = new Scratch();
  const mini = { id: "p/gpt-5-mini", input: 0.2, output: 2, efforts: [] };
  const request = { models: [OPUS, HAIKU, mini] };
  assert.deepEqual(await routed(scratch, request), [`${HAIKU.id} low`]);
  scratch.write(".downshift/session-models.json", { opencode: [mini.id, OPUS.id] });
  assert.deepEqual(await routed(scratch, request), [`${mini.id} default`]);
});

Deno.test("opencode: on Azure, a child moves only to a model that the user lists", async () => {
  using scratch = new Scratch();
  const opencode = ["azure/gpt-5-mini", "azure/gpt-5"];
  const request = { model: "azure/gpt-5", models: opencode.map((id) => ({ id })) };
  assert.deepEqual(await routed(scratch, request), ["allow"]);
  assert.ok(scratch.events()[0].reason_codes.includes("HELD_UNKNOWN_SESSION"));
  scratch.write(".downshift/session-models.json", { opencode });
  assert.deepEqual(await routed(scratch, request), ["azure/gpt-5-mini low"]);
});

Deno.test("opencode: every turn of one child is in the same arm", async () => {
  using scratch = new Scratch({ DOWNSHIFT_CONTROL_SHARE: "0.5" });
  const turns = Array.from({ length: 12 }, (_, n) => ({ correlation_id: "c", call_id: `${n}` }));
  assert.equal(new Set(await routed(scratch, ...turns)).size, 1);
});

Deno.test("opencode: setup writes one plugin under XDG_CONFIG_HOME, and undo removes it", async () => {
  using scratch = new Scratch();
  scratch.env.XDG_CONFIG_HOME = scratch.path("my config");
  const plugin = () => scratch.read("my config/opencode/plugins/downshift.js");
  await scratch.run(["setup", "opencode", "--yes"]);
  const { default: loaded } = await import(`data:text/javascript,${encodeURIComponent(plugin())}`);
  assert.equal(typeof loaded.server, "function");
  await scratch.run(["setup", "opencode", "--yes", "--undo"]);
  assert.throws(plugin, /ENOENT/);
});
