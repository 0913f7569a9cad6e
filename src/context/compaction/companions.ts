import type { Line } from "./line.ts";
import type { Noise } from "./noise.ts";

const GO_START = /^=== (?:RUN|PAUSE|CONT|NAME) +(\S+)$/;
const GO_END = /^\s*--- (PASS|FAIL): (\S+) /;
const TAP_PASS = /^\s*ok \d+ - (.*)/;
const TAP_TIMING = /^\s+(?:---|duration_ms: [\d.]+|type: '\w+')$/;

function markGoStarts(lines: Line[], noise: (Noise | undefined)[]): void {
  const passed = new Map<string, boolean>();
  for (const { text } of lines) {
    const [, verdict, name] = GO_END.exec(text) ?? [];
    if (name) passed.set(name, verdict === "PASS" && passed.get(name) !== false);
  }
  if (passed.size === 0) return;
  lines.forEach(({ text }, index) => {
    if (passed.get(GO_START.exec(text)?.[1] ?? "")) noise[index] = "progress";
  });
}

function markTapFrames(lines: Line[], noise: (Noise | undefined)[]): void {
  const textAt = (index: number) => lines[index]?.text ?? "";
  lines.forEach(({ text }, index) => {
    const name = noise[index] === "pass" ? TAP_PASS.exec(text)?.[1] : undefined;
    if (name === undefined) return;
    if (textAt(index - 1).trim() === `# Subtest: ${name}`) noise[index - 1] = "pass";
    let end = index + 1;
    while (TAP_TIMING.test(textAt(end))) end++;
    if (textAt(end).trim() === "...") noise.fill("pass", index + 1, end + 1);
  });
}

/**
 * Marks the lines that are noise only because their test is seen to pass: Go's `=== RUN`, and the
 * heading and timing around a TAP result. Those of a test that failed or never ended stay.
 */
export function markCompanions(lines: Line[], noise: (Noise | undefined)[]): void {
  markGoStarts(lines, noise);
  markTapFrames(lines, noise);
}
