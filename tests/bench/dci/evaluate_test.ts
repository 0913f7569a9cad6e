import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeProject } from "../../support/project_files.ts";
import { Scratch } from "../../support/scratch.ts";
import { rankings, withIndexes } from "./evaluate.ts";
import { listCases } from "./history.ts";

Deno.test("each commit is asked against its parent, so nothing that it adds can be found", async () => {
  using scratch = new Scratch();
  const env = { ...scratch.env, PATH: Deno.env.get("PATH") };
  const git = (...args) => execFileSync("git", args, { cwd: scratch.project, env });
  const commit = (message, files) => {
    writeProject(scratch, files);
    git("add", ".");
    git("-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-qm", message);
  };
  git("init", "-q");
  commit("start", { "a.ts": "apple", "b.ts": "berry", "notes.md": "" });
  commit("quince", { "a.ts": "quince", "c.ts": "cherry" });
  commit("only notes", { "notes.md": "more" });
  commit("cherry", { "c.ts": "damson" });

  const cases = listCases(scratch.project, { count: 10 });
  const rankAll = rankings();
  const seen = [];
  for await (const item of withIndexes(scratch.project, { cases, folder: scratch.path("bench") })) {
    const { search, bm25 } = rankAll(item.index, item.message);
    seen.push({ answers: item.answers, search, bm25 });
  }
  assert.deepEqual(seen, [
    { answers: ["a.ts"], search: [], bm25: [] },
    { answers: ["c.ts"], search: ["c.ts"], bm25: ["c.ts"] },
  ]);
});
