import assert from "node:assert/strict";
import * as fc from "fast-check";
import { decodeIndexFile, encodeIndexFile } from "./index_file.ts";

const content = fc.tuple(fc.array(fc.string({ unit: "grapheme" })), fc.array(fc.uint32Array()));

Deno.test("an index file reads back as it was written", async () => {
  await fc.assert(
    fc.property(content, ([header, parts]) => {
      const body = Uint32Array.from(parts.flatMap((part) => [...part]));
      assert.deepEqual(decodeIndexFile(encodeIndexFile(header, parts)), { header, body });
    }),
    { seed: 1 },
  );
});

Deno.test("a changed byte or a cut is noticed", async () => {
  await fc.assert(
    fc.property(
      content,
      fc.nat(),
      fc.integer({ min: 1, max: 255 }),
      ([header, parts], place, flip) => {
        const bytes = encodeIndexFile(header, parts);
        assert.equal(decodeIndexFile(bytes.slice(0, place % bytes.length)), undefined);
        bytes[place % bytes.length] ^= flip;
        assert.equal(decodeIndexFile(bytes), undefined);
      },
    ),
    { seed: 1 },
  );
});
