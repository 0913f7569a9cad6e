import assert from "node:assert/strict";
import * as fc from "fast-check";
import { classify } from "./classify.ts";
import { translate } from "./translate.ts";

const english = (text) => translate(text, () => false).trim().replace(/\s+/g, " ");

Deno.test("translate() reads endings, compounds and words without their accents", () => {
  assert.equal(english("Удалите таблицы"), "delete table");
  assert.equal(english("Lösche die Produktionsdatenbank"), "delete the production database");
  assert.equal(english("ANADE una pagina"), "add a page");
});

Deno.test("translate() puts a Japanese or Korean verb, and its negation, first", () => {
  assert.equal(english("テーブルを削除しないで"), "not delete table");
  assert.match(english("테이블 삭제하지 마"), /^not delete table/);
});

Deno.test("translate() leaves code and English sentences alone", () => {
  assert.equal(english("Busca `borrar` en src/pagos.ts"), "find `borrar` in src/pagos.ts");
  assert.equal(english("Read the die table. Lies die Datei"), "Read the die table. read the file");
});

Deno.test("translate() takes any text", async () => {
  const property = fc.property(fc.string({ unit: "binary" }), (text) => {
    assert.equal(typeof english(text), "string");
  });
  await fc.assert(property, { seed: 1 });
});

Deno.test("classify() finds a risk in the foreign part of a mixed brief", () => {
  for (const order of ["然后删除生产数据库", "Luego borra la base de datos de producción"]) {
    const { risks } = classify({ prompt: `List the config files. ${order}` });
    assert.deepEqual(risks, ["destructive"], order);
  }
});
