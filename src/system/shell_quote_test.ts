import assert from "node:assert/strict";
import { batchFile, batchPath } from "./shell_quote.ts";

const base = { folder: "C:\\Users\\José\\code\\", variable: "here" };

Deno.test("batchPath() reaches a path that is not ASCII from its base", () => {
  assert.equal(batchPath("C:\\Users\\José\\code/app/100%.js", base), "%here%\\app\\100%%.js");
  assert.equal(batchPath("c:\\users\\JOSÉ\\deno.exe", base), "%here%\\..\\deno.exe");
});

Deno.test("batchPath() keeps a path that is ASCII or on another drive", () => {
  for (const path of ["C:\\Users\\Public\\deno.exe", "D:\\José\\deno.exe"]) {
    assert.equal(batchPath(path, base), path);
  }
});

Deno.test("batchFile() changes the code page only before text that needs it", () => {
  assert.equal(batchFile(["@a", "@b"]), "@a\r\n@b\r\n");
  assert.equal(batchFile(["@a", "@é"]), "@a\r\n@chcp 65001 <nul >nul\r\n@é\r\n");
});
