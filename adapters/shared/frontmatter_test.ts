import assert from "node:assert/strict";
import * as fc from "fast-check";
import { stringify } from "yaml";
import { frontmatterOf } from "./agent_files.ts";
import { parseFrontmatter, wordOf } from "./frontmatter.ts";

const modelIn = async (text) =>
  wordOf((await parseFrontmatter(frontmatterOf(text), { lenient: true }))?.model);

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

Deno.test("a model survives any description, in any style of YAML", async () => {
  const style = fc.record({
    collectionStyle: fc.constantFrom("block", "flow"),
    defaultStringType: fc.constantFrom("PLAIN", "QUOTE_DOUBLE", "QUOTE_SINGLE", "BLOCK_LITERAL"),
    defaultKeyType: fc.constantFrom("PLAIN", "QUOTE_DOUBLE"),
  });
  const property = fc.asyncProperty(fc.string(), style, async (description, options) => {
    const yaml = stringify({ description, model: "opus" }, options);
    assert.equal(await modelIn(`---\n${yaml}---\n`), "opus");
  });
  await fc.assert(property, { seed: 1 });
});
