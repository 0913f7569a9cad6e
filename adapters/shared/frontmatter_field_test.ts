import assert from "node:assert/strict";
import { frontmatterOf } from "./frontmatter.ts";
import { fieldOf } from "./frontmatter_field.ts";

const modelIn = (text) => fieldOf(frontmatterOf(text), "model");

Deno.test("a field is read in each way that YAML can spell it", async () => {
  const spellings = ["opus", " opus  ", '"opus"', "'opus'", "opus # why", ">-\n  opus", "\n  opus"];
  for (const spelling of spellings) {
    const text = `---\nname: a\nmodel: ${spelling}\ncolor: red\n---\nBody`;
    assert.equal(await modelIn(text), "opus", spelling);
    assert.equal(await modelIn(`\ufeff${text.replaceAll("\n", "\r\n")}`), "opus", spelling);
    assert.equal(await modelIn(text.replaceAll("\n", "\r")), "opus", spelling);
  }
});

Deno.test("a description that is not valid YAML does not hide a field", async () => {
  const text = '---\ndescription: Use it: user: "hi" <example>\\n\nmodel: opus[1m]\n---\n';
  assert.equal(await modelIn(text), "opus[1m]");
});

Deno.test("an empty, nested or commented field, or one in the body, is absent", async () => {
  for (const fields of ["model:", "model: null", "model: # none", "# model: a", "x:\n  model: a"]) {
    assert.equal(await modelIn(`---\n${fields}\n---\nmodel: opus\n`), undefined, fields);
  }
  assert.equal(await modelIn("model: opus\n---\n"), undefined);
  assert.equal(await modelIn("---\nmodel: opus\n"), undefined);
});
