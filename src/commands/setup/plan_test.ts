import assert from "node:assert/strict";
import { existsSync, rmSync } from "node:fs";
import * as fc from "fast-check";
import { harnessNamed } from "../../../adapters/mod.ts";
import { Scratch } from "../../../tests/support/scratch.ts";
import { isChange, planInstall, planUndo } from "./plan.ts";
import { Site } from "./site.ts";
import { applyPlan } from "./transaction.ts";

/** Each harness's settings file, lists in it that we use, and whether its hooks stand in groups. */
const HARNESSES = {
  "claude-code": [".claude/settings.json", ["hooks.PreToolUse", "hooks.UserPromptSubmit"], true],
  codex: [".codex/hooks.json", ["hooks.PreToolUse", "hooks.Stop"], true],
  antigravity: [".gemini/config/hooks.json", ["downshift.PreToolUse"], true],
  cursor: [".cursor/hooks.json", ["hooks.preToolUse", "hooks.subagentStop"], false],
  kirocrew: [".kiro/crew/config.json", ["agent.kiro_hooks.preToolUse"], false],
};

const INSTALLERS = new Map();
for (const name of Object.keys(HARNESSES)) {
  INSTALLERS.set(name, (await harnessNamed(name).installer()).installer);
}

const foreignCommand = fc.constantFrom(
  "lint --fix",
  "~/.claude/downshift-statusline.sh",
  "/opt/downshift-notify.sh codex || true",
  "/home/ana/bin/downshift-hook.sh cursor",
  "downshift claude-code",
  "/usr/bin/downshift stats",
  "/opt/downshift cursor",
  "/opt/downshift antigravity",
  "echo /usr/bin/downshift end codex || true",
);
const userEdit = fc.record({
  step: fc.constantFrom("own group", "join a group", "status line", "key"),
  command: foreignCommand,
  at: fc.nat(5),
});
const setup = fc.record({
  step: fc.constant("setup"),
  executable: fc.constantFrom("/usr/bin/downshift", "/Ana's tools/downshift"),
  statusLine: fc.boolean(),
  codeSearch: fc.boolean(),
});
const other = fc.record({ step: fc.constantFrom("undo", "lose receipt", "variable", "matcher") });
const layout = fc.record({ indent: fc.constantFrom(0, 2, "\t"), isWindows: fc.boolean() });

/** Lists the objects in some settings that hold a command, each with the matcher above it. */
function hooksIn(value, above) {
  if (typeof value !== "object") return [];
  if (value.command) return [{ hook: value, matcher: above }];
  return Object.values(value).flatMap((inner) => hooksIn(inner, value.matcher));
}

/** The user's entries carry an `id`, by which the test tells them from ours. */
const foreignPart = (settings) => ({
  hooks: hooksIn(settings).filter(({ hook }) => hook.id).sort((a, b) => a.hook.id - b.hook.id),
  keys: Object.entries(settings).filter(([key]) => key.startsWith("key")),
});
const ourHooks = (settings) => hooksIn(settings).map(({ hook }) => hook).filter(({ id }) => !id);

function edit(settings, { step, command, at = 0 }, { id, harness }) {
  const [, lists, isGrouped] = HARNESSES[harness];
  const list = lists[at % lists.length].split(".")
    .reduce((parent, key, n, keys) => parent[key] ??= n < keys.length - 1 ? {} : [], settings);
  const hook = { id, command };
  if (step === "key") settings[`key${id}`] = command;
  else if (step === "status line") settings.statusLine = hook;
  else if (step === "variable") {
    for (const our of ourHooks(settings)) our.command = `A=1 ${our.command}`;
  } else if (step === "matcher") { for (const item of list) item.matcher = "Other"; }
  else if (step === "join a group" && list[0]?.hooks) list[0].hooks.splice(at, 0, hook);
  else list.splice(at, 0, isGrouped ? { matcher: "Agent|Task", hooks: [hook] } : hook);
}

function play(harness, { steps, indent, isWindows }) {
  using scratch = new Scratch();
  const [path] = HARNESSES[harness];
  const read = () => existsSync(scratch.path(path)) ? JSON.parse(scratch.read(path).trim()) : {};
  // Only a build holds the plugins.
  const files = (context) => INSTALLERS.get(harness).files({ ...context, plugin: false });
  const installer = { ...INSTALLERS.get(harness), files };
  const site = (executable = "/usr/bin/downshift") =>
    new Site(harness, { env: scratch.getEnv, executable }, { installer });
  for (const [n, action] of [...steps, { step: "undo" }].entries()) {
    const settings = read();
    if (action.step === "setup") {
      applyPlan(planInstall(site(action.executable), action));
      const { steps } = planInstall(site(action.executable));
      assert.deepEqual(steps.filter(isChange), []);
      const { hooks, downshift, agent } = read();
      const wanted = steps.flatMap(({ file }) => file.entries ?? []).flatMap(({ items = [] }) =>
        items
      );
      assert.equal(ourHooks([hooks, downshift, agent]).length, wanted.length);
    } else if (action.step === "undo") {
      applyPlan(planUndo(site()));
      assert.deepEqual(ourHooks(read()), []);
    } else if (action.step === "lose receipt") {
      rmSync(site().receiptPath, { force: true });
    } else {
      edit(settings, action, { id: n + 1, harness });
      const text = JSON.stringify(settings, null, indent);
      scratch.write(path, isWindows ? `\uFEFF${text.replaceAll("\n", "\r\n")}` : text);
    }
    assert.deepEqual(foreignPart(read()), foreignPart(settings));
  }
}

for (const harness of Object.keys(HARNESSES)) {
  Deno.test(`${harness}: setup and undo, in any order and with edits between, keep every foreign entry`, async () => {
    const steps = fc.array(fc.oneof(userEdit, setup, other), { maxLength: 12, size: "max" });
    await fc.assert(
      fc.property(steps, layout, (steps, layout) => play(harness, { steps, ...layout })),
      { seed: 1, numRuns: 40 },
    );
  });
}
