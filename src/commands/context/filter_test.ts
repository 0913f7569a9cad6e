import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { compactStream, PIECE_BYTES } from "./filter.ts";

async function filter(input, step = 50_001) {
  let rest = Buffer.from(input);
  function read(buffer) {
    const count = rest.copy(buffer, 0, 0, step);
    rest = rest.subarray(count);
    return Promise.resolve(count || null);
  }
  const parts = [];
  for await (const part of compactStream({ read }, {})) parts.push(Buffer.from(part));
  return Buffer.concat(parts);
}

const PASSING = "test cart::adds_the_tax ... ok\n".repeat(20_000);

Deno.test("an output of many pieces gets one note, however its reads are cut", async () => {
  for (const step of [4099, PIECE_BYTES]) {
    assert.equal(
      String(await filter(`${PASSING}✕ rounds\n${PASSING}end`, step)),
      "✕ rounds\nend\n[downshift removed 40000 lines: 40000 passing]\n",
    );
  }
});

Deno.test("a failure's report is kept across pieces", async () => {
  const report = `  ● prints the list\n${PASSING}`;
  assert.equal(String(await filter(report)), report);
});

Deno.test("a line longer than a piece stays whole", async () => {
  const line = `${"x".repeat(2 * PIECE_BYTES)}test cart::adds_the_tax ... ok\n`;
  assert.ok(String(await filter(line + PASSING)).startsWith(`${line}[downshift`));
});

Deno.test("empty input, a byte order mark and binary data pass through", async () => {
  const binary = Buffer.alloc(2 * PIECE_BYTES + 7, Buffer.from([0xff, 0, 10, 0xc3]));
  for (const input of ["", "\ufeffhello\r\n", binary]) {
    assert.ok((await filter(input)).equals(Buffer.from(input)));
  }
});
