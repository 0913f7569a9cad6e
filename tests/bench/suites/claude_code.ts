import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { quantile } from "simple-statistics";
import { harnessBinary } from "../../harness/binaries.ts";
import { ClaudeHome, delegate } from "../../harness/claude-code/claude.ts";
import { isolated } from "../../harness/isolation.ts";
import { BRIEF } from "../hook_callers.ts";
import { printTimings } from "../measure.ts";

export const title =
  "from the parent's Agent call to the child's first request, in the real Claude Code";

const WAYS = { "no Downshift": undefined, "plugin module": [], "command hook": ["--no-plugin"] };
const SPAWNS_PER_RUN = 8;

async function spawnGaps(setupFlags) {
  using home = new ClaudeHome();
  if (setupFlags) await home.setUp(setupFlags);
  const parent = Array.from({ length: SPAWNS_PER_RUN }, () => [delegate(BRIEF)]);
  const { parents, children } = await home.converse({ parent });
  assert.ok(children.every(({ model }) => model.includes("opus") === !setupFlags));
  // The first spawn also fills caches, in all three.
  return children.map(({ arrivedAt }, index) => arrivedAt - parents[index].answeredAt).slice(1);
}

export async function run({ quick }) {
  if (!existsSync(harnessBinary("claude-code"))) {
    return console.log("Skipped: `deno task test:harness` installs Claude Code.");
  }
  const command = [Deno.execPath(), "run", "-A", fileURLToPath(import.meta.url), quick ? "2" : "8"];
  assert.ok(
    (await new Deno.Command("unshare", { args: isolated(command) }).spawn().status).success,
  );
}

if (import.meta.main) {
  const gaps = {};
  for (let round = 0; round < Number(Deno.args[0]); round++) {
    for (const [name, flags] of Object.entries(WAYS)) {
      (gaps[name] ??= []).push(...await spawnGaps(flags));
    }
  }
  const timings = Object.entries(gaps).map((
    [name, all],
  ) => [name, { p50: quantile(all, 0.5), p95: quantile(all, 0.95) }]);
  printTimings(Object.fromEntries(timings), () => "no Downshift");
}
