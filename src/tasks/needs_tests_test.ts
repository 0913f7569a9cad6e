import assert from "node:assert/strict";
import { needsTests } from "./needs_tests.ts";

Deno.test("only a change to existing docs images skips the tests", () => {
  assert.equal(needsTests("M\tdocs/images/report.png\n"), false);
  for (
    const diff of [
      "",
      "A\tdocs/new.png",
      "D\tdocs/old.png",
      "M\tdocs/a.png\nM\tREADME.md",
      "M\tsrc/a.png",
    ]
  ) {
    assert.equal(needsTests(diff), true, diff);
  }
});
