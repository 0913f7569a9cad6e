// Usage: deno run -A tests/bench/typical_saving.ts PROJECTS
// Runs `replay` on each folder of published Claude Code transcripts in PROJECTS. Those lack the
// children's own files, so each child is rebuilt from what its parent was told: its last request's
// size and its number of tool calls.
import { globSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { median } from "simple-statistics";
import { tryParseJson } from "../../src/system/json.ts";
import { table } from "../../src/system/terminal/layout.ts";
import { claude, jsonLines } from "../support/history.ts";
import { Scratch } from "../support/scratch.ts";

const FIRST_REQUEST = 20_000;
const OUTPUT_PER_REQUEST = 400;
const CALLS_PER_REQUEST = 1.5;
const NOTICE = /<task-id>(\w+)<.*?<subagent_tokens>(\d+)<\/subagent_tokens><tool_uses>(\d+)</;

function childrenIn(folder) {
  const children = new Map();
  const note = (id, fields) => children.set(id, { ...children.get(id), ...fields });
  for (const path of globSync(join(folder, "*.jsonl"))) {
    for (const line of readFileSync(path, "utf8").split("\n")) {
      const notice = line.includes("<subagent_tokens>") && NOTICE.exec(line);
      if (notice) note(notice[1], { size: Number(notice[2]), calls: Number(notice[3]) });
      const result = line.includes('"resolvedModel"') && tryParseJson(line)?.toolUseResult;
      if (!result?.agentId) continue;
      const { agentId, resolvedModel: model, totalTokens: size, totalToolUseCount: calls } = result;
      note(agentId, { model, ...size && { size, calls } });
    }
  }
  return [...children].filter(([, { model, size }]) => model && size);
}

/** The context grows evenly, and each request reads the one before from the cache. */
function responsesOf({ model, size, calls }) {
  const count = Math.ceil(calls / CALLS_PER_REQUEST) + 1;
  const first = count === 1 ? size : Math.min(size, FIRST_REQUEST);
  const sizeAt = (n) => n < 0 ? 0 : Math.round(first + (size - first) * n / (count - 1 || 1));
  return Array.from({ length: count }, (_, n) => ({
    model,
    tokens: [0, OUTPUT_PER_REQUEST, sizeAt(n - 1), sizeAt(n) - sizeAt(n - 1)],
  }));
}

using scratch = new Scratch();
async function figures(...paths) {
  const { usage, options } = JSON.parse((await scratch.run(["replay", "--json", ...paths])).stdout);
  const option = (name) => options.find(({ id }) => id === name);
  const { saving, saving_low: low, known } = option("routing");
  const others = ["subagent_variable", "compact_window"].map((id) => option(id).saving);
  return { known, shares: [usage.children_share, low, saving, ...others] };
}

const root = resolve(Deno.args[0]);
const rows = [];
for (const name of readdirSync(root).sort()) {
  scratch.write(`children/${name}/.keep`, "");
  for (const [id, child] of childrenIn(join(root, name))) {
    const rebuilt = jsonLines(claude.child("", responsesOf(child)));
    scratch.write(`children/${name}/agent-${id}.jsonl`, rebuilt);
  }
  rows.push({ name, ...await figures(join(root, name), scratch.path(`children/${name}`)) });
}
const known = rows.filter(({ known }) => known);
const medians = known[0].shares.map((_, at) => median(known.map(({ shares }) => shares[at])));
const lines = [
  ...known,
  { name: `median of ${known.length}`, shares: medians },
  { name: `all ${rows.length} pooled`, ...await figures(root, scratch.path("children")) },
].map(({ name, shares }) => [name, ...shares.map((share) => `${(share * 100).toFixed(1)}%`)]);
const titles = ["", "subagents", "routing, 1.3×", "routing", "variable", "compaction"];
console.log(table([titles, ...lines], { right: [1, 2, 3, 4, 5] }));
