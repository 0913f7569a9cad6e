import assert from "node:assert/strict";
import * as fc from "fast-check";
import { findRow } from "../../core/classify/table.ts";
import { mix } from "../../core/classify/words.ts";
import { buildTable } from "./build_table.ts";

Deno.test("buildTable() makes a table that finds the keys put in it and no other", async () => {
  const property = fc.property(fc.uniqueArray(fc.nat(1e6), { minLength: 1 }), (numbers) => {
    const [absent, ...keys] = numbers.map((number) => mix(number, 1));
    const cells = (key) => String(key % 90 + 10);
    const table = buildTable(new Map(keys.map((key) => [key, cells(key)])), 2);
    for (const key of keys) assert.ok(table.rows.startsWith(cells(key), findRow(table, key)));
    assert.equal(findRow(table, absent), -1);
  });
  await fc.assert(property, { seed: 1 });
});
