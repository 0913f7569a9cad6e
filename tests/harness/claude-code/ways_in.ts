import assert from "node:assert/strict";
import { setTimeout as delay } from "node:timers/promises";
import { ClaudeHome } from "./claude.ts";

export const HAIKU_LOW = "haiku low";
export const SONNET = "sonnet medium";
export const OPUS = "opus medium";

const SETUP_FLAGS = { mod: [], hook: ["--no-plugin"] };
const TITLES = { mod: "module", hook: "command hook" };

/** Declares a test in a home that `setup` has prepared for one way in: `mod` or `hook`. */
export function testVia(entry, name, check) {
  Deno.test(`${TITLES[entry]}: ${name}`, async () => {
    using home = new ClaudeHome();
    await home.setUp(SETUP_FLAGS[entry]);
    await check(home, entry);
  });
}

/** Declares one test for the module and one for the command hooks. */
export function testBothWays(name, check) {
  for (const entry of Object.keys(SETUP_FLAGS)) testVia(entry, name, check);
}

/** Adds keys to the user's settings, as `setup` left them. */
export function addSettings(home, settings) {
  home.write(".claude/settings.json", {
    ...JSON.parse(home.read(".claude/settings.json")),
    ...settings,
  });
}

/** Lists the log's decisions. */
export function decisions(home) {
  return home.events().filter(({ verdict }) => verdict);
}

/** Waits for something that Claude Code does in its own time, as a real model's pace would. */
export async function until(hasHappened) {
  for (let tries = 0; tries < 400 && !hasHappened(); tries++) await delay(50);
}

/** Asserts that the export has, in one bucket, exactly the tokens that the mock gave the children. */
export async function assertExported(home, { children }, bucket = "cheaper") {
  const sum = (key) => children.reduce((total, { usage }) => total + (usage?.[key] ?? 0), 0);
  const stats = JSON.parse((await home.run(["stats", "--export"])).stdout);
  const { input, output, cache_read, cache_write, total } = stats.tokens_rerouted.totals[bucket];
  assert.deepEqual({ input, output, cache_read, cache_write }, {
    input: sum("input_tokens"),
    output: sum("output_tokens"),
    cache_read: sum("cache_read_input_tokens"),
    cache_write: sum("cache_creation_input_tokens"),
  });
  assert.ok(total > 0);
  assert.equal(stats.observed_child_tokens, total);
  return stats;
}
