import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { findOnPath } from "../../src/system/programs.ts";
import { rounded } from "../../src/system/terminal/format.ts";
import { ROOT } from "../../src/tasks/run.ts";

/** The copy that `.ci/run` installs, or one on the PATH. */
export const DUCKDB = [join(ROOT, "dist/tools/conda/bin/duckdb")].find(existsSync) ??
  findOnPath("duckdb", (name) => Deno.env.get(name));

/** Runs the manual's queries in the project folder, on its export or on another `source`. */
export async function documentedQueries(scratch, source = "$&") {
  const [, sql] = /```sql\n([^`]+)```/.exec(readFileSync(join(ROOT, "docs/teams.md"), "utf8"));
  const { code, stdout, stderr } = await scratch.run(
    ["-json", "-c", sql.replace(/read_json\([^)]*\)/, source)],
    { program: DUCKDB },
  );
  assert.equal(code, 0, stderr);
  const [[all], byLabel] = stdout.trim().split(/\n(?=\[)/).map((text) => JSON.parse(text));
  return { all, byLabel };
}

const spawnsOf = (stats) => stats.total + stats.baseline_no_route;

/** Asserts that the queries' results are those of `stats --by label --json`. */
export function assertAgree({ all, byLabel }, stats) {
  assert.deepEqual(
    [all.spawns, all.moved_down, all.held, Number(all.tokens), rounded(all.saved)],
    [
      spawnsOf(stats),
      stats.downshifted,
      stats.by_state.held ?? 0,
      stats.observed_child_tokens,
      stats.weighted_usage.saved,
    ],
  );
  assert.deepEqual(
    byLabel.map((row) => [row.label, row.spawns, Number(row.cheaper_tokens), rounded(row.saved)]),
    stats.by_label.map((part) => [
      part.name,
      spawnsOf(part),
      part.tokens_rerouted.totals.cheaper.total,
      part.weighted_usage.saved,
    ]),
  );
}
