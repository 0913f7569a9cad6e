import assert from "node:assert/strict";
import { TUNING_CHATTER } from "../../tests/bench/dci/chatter.ts";
import { SHOP, writeProject } from "../../tests/support/project_files.ts";
import { Scratch } from "../../tests/support/scratch.ts";
import { refresh } from "./refresh.ts";
import { search } from "./search.ts";

const ask = (index, prompt) => search(prompt, { loadIndex: () => index, budget: 3500 });

function find(prompt, files = SHOP) {
  using scratch = new Scratch();
  return ask(refresh(writeProject(scratch, files)), prompt);
}

Deno.test("a symbol leads to its definition, ahead of its callers and tests", () => {
  const { block } = find("why is retryDelay linear?");
  assert.equal(block.paths[0], "src/retry.ts");
  assert.match(block.text, /- src\/retry.ts\n {2}1: retryDelay\n/);
});

Deno.test("plain words find an identifier that is made of them", () => {
  assert.equal(find("the totals with taxes are off").block.paths[0], "billing/invoice.py");
});

Deno.test("a question after a long paste is still read", () => {
  assert.equal(
    find(`${"12 34\n".repeat(50_000)}is that retryDelay?`).block.paths[0],
    "src/retry.ts",
  );
});

Deno.test("text in no known language is found by its words", () => {
  assert.deepEqual(find("when do parcels leave the warehouse").block.paths, ["docs/shipping.md"]);
});

Deno.test("a path comes first, however it is written", () => {
  for (
    const path of [
      "client.ts",
      "@src/client.ts",
      "/home/me/shop/src/client.ts:2:9",
      "src\\Client.ts.",
    ]
  ) {
    assert.equal(
      find(`retryDelay backoff attempt in ${path}`).block.paths[0],
      "src/client.ts",
      path,
    );
  }
});

Deno.test("a file's name outranks the same word in another file's text", () => {
  const files = { "cache.ts": "let size;", "other.ts": "cache; let size;" };
  assert.equal(find("cache size", files).hits[0].path, "cache.ts");
});

Deno.test("a test ranks under production code unless the prompt asks for tests", () => {
  const files = { "src/pool.ts": "drain(idle)", "tests/pool.ts": "drain(idle)" };
  assert.equal(find("drain idle pool", files).hits[0].path, "src/pool.ts");
  assert.equal(find("test: drain idle pool", files).hits[0].path, "tests/pool.ts");
});

Deno.test("chatter and a harness's own prompts are answered without the index", () => {
  const loadIndex = () => assert.fail("the index was loaded");
  for (const prompt of ["", "thanks", "commit that", "/compact", "<task-notification>retryDelay"]) {
    assert.equal(search(prompt, { loadIndex, budget: 3500 }).abstention, "chatter", prompt);
  }
});

Deno.test("chatter gets no block even where a file holds every word of it", () => {
  using scratch = new Scratch();
  const everyday = TUNING_CHATTER.slice(0, 20);
  const index = refresh(writeProject(scratch, { "chat.ts": everyday.join("\n") }));
  assert.deepEqual(everyday.filter((prompt) => ask(index, prompt).block), []);
});

Deno.test("one stray word is a weak match, and none is no match", () => {
  assert.equal(find("how much sleep do otters need").abstention, "weak_match");
  assert.equal(find("otters and beavers").abstention, "no_match");
});

Deno.test("a mostly unread project gets no block", () => {
  using scratch = new Scratch();
  const index = refresh(writeProject(scratch, SHOP));
  assert.equal(ask({ ...index, pending: 50 }, "retryDelay").abstention, "indexing");
});

Deno.test("a configuration file is found by its keys, and never by its values", () => {
  const files = { "app.yml": "pool:\n  drain_timeout: tulip_garden\n" };
  assert.match(find("drain_timeout of the pool in the app", files).block.text, /- app.yml\n<\//);
  assert.equal(find("tulip_garden", files).abstention, "no_match");
});

Deno.test("a byte order mark and CRLF change nothing", () => {
  const saved = Object.entries(SHOP).map((
    [path, text],
  ) => [path, `\ufeff${text.replaceAll("\n", "\r\n")}`]);
  assert.equal(
    find("retryDelay", Object.fromEntries(saved)).block.text,
    find("retryDelay").block.text,
  );
});

Deno.test("an indexed folder that has become a link is not read", () => {
  using scratch = new Scratch();
  const index = refresh(writeProject(scratch, SHOP));
  Deno.renameSync(`${scratch.project}/src`, scratch.path("outside"));
  Deno.symlinkSync(scratch.path("outside"), `${scratch.project}/src`);
  assert.equal(ask(index, "retryDelay").abstention, "no_match");
});
