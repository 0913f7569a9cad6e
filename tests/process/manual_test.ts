import assert from "node:assert/strict";
import { existsSync, globSync } from "node:fs";
import { dirname, join } from "node:path";
import manifest from "../../deno.json" with { type: "json" };
import { COMMANDS } from "../../src/commands/mod.ts";
import { GUARDRAILS } from "../../src/core/route/guardrails.ts";
import { settingKey, SETTINGS } from "../../src/store/settings/settings.ts";
import { ROOT, run } from "../../src/tasks/run.ts";
import { DOWNSHIFT, Scratch } from "../support/scratch.ts";

const read = (path) => Deno.readTextFileSync(join(ROOT, path));
const README = read("README.md");

/** Runs a line as a user would type it, in a home that has Claude Code's folder. */
async function type(line) {
  using scratch = new Scratch({ PATH: `${dirname(DOWNSHIFT)}:/usr/bin:/bin` });
  scratch.write(".claude/settings.json", {});
  return await scratch.run(["-c", line], { program: "sh" });
}

Deno.test("the README's examples print what it shows", async () => {
  const examples = [...README.matchAll(/^\$ (.+)\n((?:[^\n`].*\n)+)/gm)];
  assert.equal(examples.length, 1);
  for (const [, line, shown] of examples) assert.equal((await type(line)).stdout, shown);
});

Deno.test("the README's commands succeed in a new home", async () => {
  const lines = README.match(/^downshift .+/gm);
  assert.equal(lines.length, 3);
  for (const line of lines) {
    const { code, stdout, stderr } = await type(line);
    assert.deepEqual([code, stdout.length > 0], [0, true], `${line}: ${stderr}`);
  }
});

// `deno task install` is run by the harness tests, and `deno task test` is running now.
Deno.test("the README's start task routes its samples to all three tiers", async () => {
  for (const [, task] of README.matchAll(/^deno task (\S+)/gm)) {
    assert.ok(task in manifest.tasks, task);
  }
  const output = await run(Deno.execPath(), manifest.tasks.start.command.split(" ").slice(1));
  assert.match(output, /→ haiku, low effort[^]+→ sonnet[^]+held[^]+deno task install/);
});

Deno.test("every link within the docs leads to a page and a heading", () => {
  const slug = (heading) => heading.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-");
  for (const page of globSync(["*.md", "docs/**/*.md"], { cwd: ROOT })) {
    for (
      const [link, file, anchor] of read(page).matchAll(/\]\((?!http)([^)#]*)(?:#([^)]+))?\)/g)
    ) {
      const target = file ? join(dirname(page), file) : page;
      assert.ok(existsSync(join(ROOT, target)), `${page}: ${link}`);
      const anchors = anchor &&
        [...read(target).matchAll(/^#+ (.+)/gm)].map(([, heading]) => slug(heading));
      assert.ok(!anchor || anchors.includes(anchor), `${page}: ${link}`);
    }
  }
});

Deno.test("the docs name every command, setting and hold code", () => {
  const missing = (page, names) => names.filter((name) => !read(page).includes(`\`${name}\``));
  assert.deepEqual(missing("docs/reference.md", COMMANDS.map(({ name }) => name)), []);
  assert.deepEqual(missing("docs/configuration.md", Object.values(SETTINGS).map(settingKey)), []);
  assert.deepEqual(missing("docs/routing.md", Object.keys(GUARDRAILS)), []);
});
