import assert from "node:assert/strict";

export default function check({ compareVersions }) {
  const tags = ["-2", "-11", "-Z", "-a", "-a.1", "-a.b", "-a-b", "-rc.2", "-rc.10", ""];
  const rising = [...tags.map((tag) => `1.0.0${tag}`), "1.2.0", "1.10.0", "2.0.0-0"];
  for (const [i, a] of rising.entries()) {
    for (const [j, b] of rising.entries()) assert.ok(compareVersions(a, b) === Math.sign(i - j));
  }
  assert.ok(compareVersions("1.0.0+x-1", "1.0.0+y") === 0);
}
