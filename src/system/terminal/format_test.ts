import assert from "node:assert/strict";
import { ago, compact, percent, signedPercent, whole } from "./format.ts";

Deno.test("token counts keep three digits and carry into the next unit", () => {
  const counts = [0, 999, 1234, 999_500, -45_600, 7.2e9, undefined];
  assert.deepEqual(counts.map(compact), [
    "0",
    "999",
    "1.23k",
    "1M",
    "-45.6k",
    "7.2B",
    "unobserved",
  ]);
});

Deno.test("a share is never rounded to none or to all", () => {
  const shares = [0, 0.001, 0.5, 0.999, 1, undefined];
  assert.deepEqual(shares.map(percent), ["0%", "<1%", "50%", ">99%", "100%", "unobserved"]);
});

Deno.test("counts are grouped and changes are signed", () => {
  assert.equal(whole(1234567), "1,234,567");
  assert.deepEqual([-0.3, -0.001, 12].map(signedPercent), ["-30%", "0%", "+1,200%"]);
});

Deno.test("a time in the future reads as just now", () => {
  assert.deepEqual([-9e6, 3e5, 9e6, 9e8].map(ago), ["just now", "5m ago", "2h ago", "10d ago"]);
});
