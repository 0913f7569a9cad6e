import assert from "node:assert/strict";
import { LOOK_UP } from "../../support/tasks.ts";
import { ClaudeHome, delegate, finish } from "./claude.ts";

const TASKS = ["addTax", "cartTotal", "roundPrice"].map((name) => ({
  description: `Find ${name}`,
  prompt: `${LOOK_UP.prompt} Start from ${name}.`,
}));

Deno.test("a batch gets one notice while it runs, and its titles are found but not stored", async () => {
  using home = new ClaudeHome();
  await home.setUp();
  const { stdout, requests } = await home.converse({
    parent: [TASKS.map((task) => delegate(task))],
    child: (request) => new Promise((resolve) => setTimeout(() => resolve(finish(request)), 2500)),
    args: ["--output-format", "stream-json", "--verbose"],
  });
  const notices = stdout.split("\n").filter((line) => line.includes("→"));
  assert.equal(notices.length, 1, notices.join("\n"));
  assert.doesNotMatch(notices[0], /tokens on/);
  assert.ok(requests.every(({ text }) => !text.includes("→ haiku")));
  const { stdout: tree } = await home.run(["session"]);
  for (const { description } of TASKS) {
    assert.ok(notices[0].includes(`general-purpose \\"${description}\\": `), notices[0]);
    assert.ok(stdout.includes(`\\"${description}\\" ran `));
    assert.ok(tree.includes(description), tree);
    assert.ok(!home.read(".downshift/events.jsonl").includes(description));
  }
});
