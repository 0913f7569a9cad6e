import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { Scratch } from "../../../tests/support/scratch.ts";
import { judge } from "./judge.ts";

const check = `import assert from "node:assert/strict";
export default ({ two }) => assert.equal(two, 2);`;
const RIGHT = "export const two: number = 2;";
const verdict = (answer, seconds = 60) => judge(answer, { check, seconds });

Deno.test("a right answer passes, even one that prints and leaves a timer", async () => {
  assert.deepEqual(await verdict(`console.log("é"); setInterval(() => {}); ${RIGHT}`), {
    passed: true,
  });
});

Deno.test("a wrong answer fails with the assertion's message", async () => {
  assert.match((await verdict("export const two = 3;")).reason, /^AssertionError/);
});

Deno.test("an answer that exits with 0 before the check does not pass", async () => {
  assert.equal((await verdict(`Deno.exit(0); ${RIGHT}`)).reason, "exited before the check ended");
});

Deno.test("an answer cannot switch the assertions off", async () => {
  const answer = 'import assert from "node:assert/strict"; assert.equal = () => {};';
  assert.equal((await verdict(answer)).passed, false);
});

Deno.test("an answer can neither import nor write a file", async () => {
  using scratch = new Scratch();
  const path = scratch.write("reference.ts", RIGHT);
  assert.match((await verdict(`export * from "${pathToFileURL(path)}";`)).reason, /read access/);
  assert.match((await verdict(`Deno.removeSync(${JSON.stringify(path)});`)).reason, /write access/);
});

Deno.test("an answer that never ends is stopped", async () => {
  assert.equal((await verdict("for (;;);", 1)).reason, "took over 1 s");
});

Deno.test("an answer holds no permission", async () => {
  const answer = `const names = ["read", "write", "run", "net", "env", "sys", "ffi"];
    export const two = names.some((name) => Deno.permissions.querySync({ name }).state === "granted") ? 0 : 2;`;
  assert.deepEqual(await verdict(answer), { passed: true });
});

Deno.test("an answer that floods its output is stopped", async () => {
  assert.equal(
    (await verdict('for (;;) console.log("x".repeat(9999));')).reason,
    "printed over 1 MiB",
  );
});
