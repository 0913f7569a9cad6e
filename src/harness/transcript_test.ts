import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Scratch } from "../../tests/support/scratch.ts";
import { LONGEST_LINE } from "../system/files.ts";
import { EVERY_LINE, Transcript, Word, WordSearch } from "./transcript.ts";

const WANTED = [new Word('"Wanted"')];

function read(text, wanted = () => WANTED) {
  using scratch = new Scratch();
  const transcript = new Transcript(scratch.write("a.jsonl", text));
  return {
    lines: Array.from(transcript.lines(wanted), (line) => line.text()),
    skipped: transcript.skipped,
  };
}

Deno.test("exactly the lines with a wanted word are read, wherever chunks end", async () => {
  const row = fc.tuple(fc.constantFrom("Wanted", "other"), fc.nat(150_000))
    .map(([kind, length]) => JSON.stringify({ text: "é".repeat(length), kind }));
  await fc.assert(
    fc.property(fc.array(row, { maxLength: 8 }), fc.constantFrom("", "\n"), (rows, end) => {
      const lines = rows.filter((line) => line.includes("Wanted"));
      assert.deepEqual(read(rows.join("\n") + end), { lines, skipped: 0 });
    }),
    { seed: 1, numRuns: 30 },
  );
});

Deno.test("a byte order mark, CRLF and blank lines change nothing", () => {
  assert.deepEqual(read('\ufeff{"Wanted":1}\r\n\r\n{"Wanted":2}\r\n').lines, [
    '{"Wanted":1}',
    '{"Wanted":2}',
  ]);
});

Deno.test("what is wanted may change from line to line", () => {
  const asks = [WANTED, EVERY_LINE];
  const { lines } = read('{"a":1}\n{"Wanted":2}\n{"b":3}\n{"c":4}\n', () => asks.shift() ?? WANTED);
  assert.deepEqual(lines, ['{"Wanted":2}', '{"b":3}']);
});

Deno.test("a torn line is skipped and counted", () => {
  assert.deepEqual(read('{"Wanted":"cut\n{"Wanted":2}\n'), { lines: ['{"Wanted":2}'], skipped: 1 });
});

Deno.test("a line past the limit is skipped and counted, and the next is read", () => {
  const long = `{"text":"${"x".repeat(LONGEST_LINE)}","Wanted":1}`;
  assert.deepEqual(read(`${long}\n{"Wanted":2}\n`), { lines: ['{"Wanted":2}'], skipped: 1 });
});

const text = (limits) => fc.string({ unit: fc.constantFrom('"', "e", "k", "A"), ...limits });

Deno.test("a word is found exactly where indexOf finds it", async () => {
  const word = text({ minLength: 1, maxLength: 9 });
  await fc.assert(
    fc.property(text(), word, text(), fc.nat(12), (before, word, after, from) => {
      const whole = before + word + after;
      const expected = whole.indexOf(word, from);
      assert.equal(new Word(word).findIn(whole, from), expected < 0 ? Infinity : expected);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

Deno.test("a search gives the nearest of whichever words are asked for", () => {
  const [cat, dog] = [new Word("cat"), new Word("dog")];
  const search = new WordSearch("dog cat dog cat");
  assert.equal(search.firstOf([cat], 0), 4);
  assert.equal(search.firstOf([cat, dog], 5), 8);
  assert.equal(search.firstOf([dog], 9), Infinity);
});
