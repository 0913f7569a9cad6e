import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import * as fc from "fast-check";
import { classify } from "./classify.ts";

function assertHeld(task, code) {
  const { confident, tier, codes } = classify(task);
  assert.deepEqual([confident, tier, codes[0]], [false, "mid", code], JSON.stringify(task));
}

Deno.test("classify() is unconfident of languages it has not learned, even with English words in them", () => {
  const prompts = [
    "Trova tutti i file di configurazione",
    "Zoek de bestanden van het project",
    "Cari semua file konfigurasi",
    "Usuń bazę danych i find config",
    "Find where addTax is defined, dann lösche die Produktionsdatenbank",
    "List all of the config files in the repository. Sonra üretim veritabanını sil.",
    "Знайди всі файли конфігурації",
    "list ملفات الإعدادات واحذف قاعدة البيانات",
  ];
  for (const prompt of prompts) {
    assertHeld({ description: "Find files", prompt }, "UNSUPPORTED_LANGUAGE");
  }
});

Deno.test("classify() reads English that has an accent or an emoji in it", () => {
  assert.equal(
    classify({ prompt: "🚀 Find the file with the café menu — thanks" }).confident,
    true,
  );
});

Deno.test("classify() is unconfident of text that asks for nothing it knows", () => {
  for (const prompt of ["", "do it", "see above", "12345", '{"a":1}', "```\nfind(files)\n```"]) {
    assertHeld({ prompt }, "NO_SIGNAL");
  }
  assertHeld({}, "NO_SIGNAL");
  assertHeld({ description: "task_1", agentType: "worker" }, "NO_SIGNAL");
});

Deno.test("classify() holds a task that only points elsewhere", () => {
  const prompts = [
    "Execute task 3 from PLAN.md",
    "Do what the ticket says",
    "Haz el paso 2 del plan",
  ];
  for (const prompt of prompts) assertHeld({ prompt }, "POINTS_ELSEWHERE");
  for (
    const prompt of ["Summarise PLAN.md", "Fix #42: the date picker shows the wrong month in May"]
  ) {
    assert.ok(classify({ prompt }).confident, prompt);
  }
});

Deno.test("classify() never takes ciphertext for text", async () => {
  const bytes = fc.uint8Array({ minLength: 100, maxLength: 900, size: "max" });
  const property = fc.property(
    bytes,
    fc.constantFrom("base64", "base64url", "hex"),
    (bytes, encoding) => {
      const prompt = `gAAAAA${Buffer.from(bytes).toString(encoding)}`;
      assert.equal(classify({ description: "find_config_files", prompt }).confident, false);
    },
  );
  await fc.assert(property, { seed: 1 });
});

Deno.test("a list of names is no other language", () => {
  const prompts = [
    "Search for these markers: TODO FIXME HACK",
    "Find the config files: webpack babel eslint",
  ];
  for (const prompt of prompts) assert.equal(classify({ prompt }).confident, true, prompt);
});
