import assert from "node:assert/strict";

export default function check({ escapeHtml }) {
  assert.equal(escapeHtml(`<a b="c">'`), "&lt;a b=&quot;c&quot;&gt;&#39;");
  assert.equal(escapeHtml("&lt; &&"), "&amp;lt; &amp;&amp;");
  assert.equal(escapeHtml("plain é"), "plain é");
}
