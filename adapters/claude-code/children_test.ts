import assert from "node:assert/strict";
import { appendFileSync } from "node:fs";
import { recallFrom } from "../../src/hook/recall.ts";
import { OpenFile } from "../../src/system/files.ts";
import { bashRun, response } from "../../tests/support/claude_transcript.ts";
import { Scratch } from "../../tests/support/scratch.ts";
import { childReport } from "./children.ts";

Deno.test("a last row that lands after the stop event is counted", async () => {
  using scratch = new Scratch();
  const path = scratch.write("a.jsonl", `${bashRun("npm test", "2 passed").join("\n")}\n`);
  const transcript = OpenFile.open(path);
  const report = childReport(
    { agentId: "a", status: "completed", transcript },
    recallFrom(scratch.state),
  );
  appendFileSync(path, `${response({ output: 120 })}\n`);
  const { usage, verification } = await report;
  transcript.close();
  assert.deepEqual([usage[0].output, verification], [125, "passed"]);
});
