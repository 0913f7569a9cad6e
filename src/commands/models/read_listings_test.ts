import assert from "node:assert/strict";
import * as fc from "fast-check";
import { account } from "../../../adapters/codex/account.ts";
import { UnusableFile } from "../../system/files.ts";
import { parseModelList } from "./read_listings.ts";

const parse = (text) =>
  parseModelList(typeof text === "string" ? text : JSON.stringify(text), { path: "list" });

Deno.test("Cursor's rows are read through colours, without auto or the tip", () => {
  const text = "\x1b[2K\x1b[GLoading models…\r\nAvailable models\r\n\r\nauto - Auto (current)\r\n" +
    "\x1b[36mcomposer-2.5\x1b[39m - Composer 2.5\r\n\r\nTip: use --model <id> to switch.\r\n";
  assert.deepEqual(parse(text), ["composer-2.5"]);
});

Deno.test("Grok's bullets are read, and its greeting is not", () => {
  const text = "Signed in.\n\nDefault model: grok-4.7\n\nAvailable models:\n" +
    "  * grok-4.7 (default)\n  - grok-4.6\n";
  assert.deepEqual(parse(text), ["grok-4.7", "grok-4.6"]);
});

Deno.test("bare ids are read once each, after a byte order mark", () => {
  assert.deepEqual(parse("\uFEFFopenai/gpt-6-luna\n\ngpt-5.5\nopus\ngpt-5.5"), [
    "openai/gpt-6-luna",
    "gpt-5.5",
    "opus",
  ]);
});

Deno.test("Codex's hidden models are left out", () => {
  const models = [{ slug: "a-1", visibility: "list" }, { slug: "b-1", visibility: "hide" }];
  assert.deepEqual(parseModelList(JSON.stringify({ models }), { path: "list", account }), ["a-1"]);
});

Deno.test("Kiro's list and a provider's API list are read", () => {
  assert.deepEqual(parse({ models: [{ model_id: "auto" }, { model_id: "a-1" }] }), ["a-1"]);
  assert.deepEqual(parse({ data: [{ type: "model", id: "a-1" }], has_more: false }), ["a-1"]);
});

Deno.test("an error in place of a list is refused", () => {
  assert.throws(() => parse("Error: not signed in. Run `login`.\n"), /list lists no models/);
  assert.throws(() => parse("Unauthorized\n"), /lists no models/);
  assert.throws(() => parse({ error: { type: "authentication_error" } }), /lists no models/);
  assert.throws(() => parse('{"models": ['), /is not valid JSON/);
});

Deno.test("any input gives printable ids or a named cause", async () => {
  const listed = fc.array(fc.string({ unit: "binary-ascii" })).map(JSON.stringify);
  await fc.assert(
    fc.property(fc.oneof(fc.string({ unit: "binary-ascii" }), fc.json(), listed), (text) => {
      try {
        for (const id of parse(text)) assert.match(id, /^[!-~]+$/);
      } catch (error) {
        if (!(error instanceof UnusableFile)) throw error;
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});
