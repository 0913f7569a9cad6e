import assert from "node:assert/strict";
import { existsSync, readdirSync, utimesSync } from "node:fs";
import { backdate, SHOP, writeProject } from "../../tests/support/project_files.ts";
import { Scratch } from "../../tests/support/scratch.ts";
import { FILE_LIMIT } from "./read_source.ts";
import { refresh } from "./refresh.ts";
import { Store } from "./store.ts";

const contentOf = ({ documents }) =>
  Object.fromEntries(documents.map(({ path, postings }) => [path, [...postings]]));

async function indexed(scratch, files = SHOP) {
  const root = writeProject(scratch, files);
  backdate(root);
  const store = await Store.open(scratch.state, root);
  return { root, store, first: refresh(root, { store }) };
}

Deno.test("an unchanged project is not read again", async () => {
  using scratch = new Scratch();
  const { root, store, first } = await indexed(scratch);
  const second = refresh(root, { store });
  assert.deepEqual([first.reread, second.reread], [5, 0]);
  assert.deepEqual(contentOf(second), contentOf(first));
});

Deno.test("after an edit, an addition and a deletion, only those are read and the index is as if new", async () => {
  using scratch = new Scratch();
  const { root, store } = await indexed(scratch);
  writeProject(scratch, { "src/retry.ts": "jitter", "lib/new.go": "func Fresh() {}" });
  Deno.removeSync(`${root}/billing/invoice.py`);
  const index = refresh(root, { store });
  assert.equal(index.reread, 2);
  assert.deepEqual(contentOf(index), contentOf(refresh(root)));
  assert.doesNotMatch(scratch.storedText(), /invoice/);
});

Deno.test("two edits of the same size within one tick of the clock are both seen", async () => {
  using scratch = new Scratch();
  const { root, store } = await indexed(scratch);
  const now = new Date();
  for (const text of ["first", "other"]) {
    utimesSync(scratch.write("project/src/retry.ts", text), now, now);
    assert.deepEqual(contentOf(refresh(root, { store })), contentOf(refresh(root)));
  }
});

Deno.test("files that are too large, binary or minified are left out", async () => {
  using scratch = new Scratch();
  const { first } = await indexed(scratch, {
    "ok.ts": "fine",
    "large.ts": "a\n".repeat(FILE_LIMIT / 2 + 1),
    "data.dat": "a\0b",
    "bundle.js": "a=1;".repeat(1000),
  });
  assert.deepEqual([Object.keys(contentOf(first)), first.skipped], [["ok.ts"], 3]);
});

Deno.test("work that a deadline cuts short is kept, and goes on next time", async () => {
  using scratch = new Scratch();
  const root = writeProject(scratch, SHOP);
  backdate(root);
  const store = await Store.open(scratch.state, root);
  let looks = 0;
  // Four folders and two files.
  const cut = refresh(root, { store, isLate: () => ++looks > 6 });
  assert.deepEqual([cut.reread, cut.pending], [2, 3]);
  const next = refresh(root, { store });
  assert.deepEqual([next.reread, next.pending, next.documents.length], [3, 0, 5]);
});

Deno.test("a damaged index is made again", async () => {
  using scratch = new Scratch();
  const { root, store, first } = await indexed(scratch);
  const names = readdirSync(store.path).filter((name) => name !== "root");
  for (const name of names) Deno.writeTextFileSync(`${store.path}/${name}`, "garbage!");
  assert.deepEqual(contentOf(refresh(root, { store })), contentOf(first));
  assert.equal(store.damaged, names.length);
  assert.equal(refresh(root, { store }).reread, 0);
});

Deno.test("a draft that a killed process left is swept away, and one being written is not", async () => {
  using scratch = new Scratch();
  const { root, store } = await indexed(scratch);
  const [old, fresh] = ["old", "fresh"].map((name) => `${store.path}/shard-1.${name}.tmp`);
  for (const path of [old, fresh]) Deno.writeTextFileSync(path, "half");
  utimesSync(old, 1e9, 1e9);
  writeProject(scratch, { "new.ts": "" });
  refresh(root, { store });
  assert.deepEqual([old, fresh].map((path) => existsSync(path)), [false, true]);
});

Deno.test("an index folder that is a link is refused", async () => {
  using scratch = new Scratch();
  const { root, store } = await indexed(scratch);
  Deno.renameSync(store.path, scratch.path("elsewhere"));
  Deno.symlinkSync(scratch.path("elsewhere"), store.path);
  assert.throws(() => refresh(root, { store }), /is not a folder/);
});
