import assert from "node:assert/strict";
import { markup } from "./html.ts";

Deno.test("values stay text in content and attributes, while nested markup does not", () => {
  const text = `"'><&`;
  const escaped = "&#34;&#39;&#62;&#60;&#38;";
  assert.equal(
    markup`<p title="${text}">${[markup`<b>${text}</b>`, false, undefined, 0]}</p>`.source,
    `<p title="${escaped}"><b>${escaped}</b>0</p>`,
  );
});
