import assert from "node:assert/strict";
import { harnessNamed } from "../../adapters/mod.ts";
import { HARNESS_PAGE, withHarnessTables } from "./harness_table.ts";

const page = Deno.readTextFileSync(HARNESS_PAGE);

Deno.test("the harness tables are up to date", () => {
  assert.equal(page, withHarnessTables(page), "Run `deno run -A src/tasks/harness_table.ts`");
});

Deno.test("withHarnessTables() lists a harness as tested only if it declares a version", () => {
  const [cursor, opencode] = ["cursor", "opencode"].map((name) => harnessNamed(name).capabilities);
  const [tested, documented] = withHarnessTables(page, [
    { ...cursor, testedVersion: "9.9" },
    { ...opencode, testedVersion: undefined },
  ]).split("## From documentation");
  assert.match(tested, /`cursor`.* 9\.9 /);
  assert.match(documented, /^\| OpenCode /m);
  assert.doesNotMatch(tested, /`opencode`/);
});

Deno.test("withHarnessTables() refuses a page without its markers", () => {
  assert.throws(() => withHarnessTables("# Harnesses\n"), /markers/);
});
