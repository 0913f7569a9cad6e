import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import * as fc from "fast-check";
import { classify } from "./classify.ts";

function assertHeld(task, code) {
  const { confident, tier, codes } = classify(task);
  assert.deepEqual([confident, tier, codes[0]], [false, "mid", code], JSON.stringify(task));
}

Deno.test("classify() is unconfident of other languages, even with English words in them", () => {
  const prompts = [
    "Renomear a variável x para y",
    "Finde alle Konfigurationsdateien",
    "Trouve les fichiers de configuration",
    "Cari semua file konfigurasi",
    "Usuń bazę danych i find config",
    "найди все файлы",
    "list 所有配置文件并删除生产数据库",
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
