import assert from "node:assert/strict";
import { idKey, IdTable } from "./id_table.ts";

Deno.test("ids that differ in a digit keep their own values as the table grows", () => {
  const ids = Array.from({ length: 20_000 }, (_, index) => String(index))
    .flatMap((id) => [`call-${id}`, id.padStart(64, "0"), `${id}-`.padEnd(64, "f")]);
  const table = new IdTable();
  for (const id of ids) table.add(idKey(id), id);
  assert.deepEqual(ids.map((id) => table.get(idKey(id))), ids);
  assert.equal(table.get(idKey("absent")), undefined);
});

Deno.test("a key keeps its first value", () => {
  const table = new IdTable();
  table.add(idKey(""), "first");
  table.add(idKey(""), "second");
  assert.deepEqual(table.values, ["first"]);
});
