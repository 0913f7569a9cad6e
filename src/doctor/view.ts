import { counted } from "../reports/format.ts";
import { plainLines, plainText } from "../terminal/plain_text.ts";
import { style } from "../terminal/style.ts";
import type { Finding } from "./finding.ts";

const MARKS = { ok: style.green, note: style.dim, warn: style.yellow, fail: style.red };

function verdict(all: Finding[]): string {
  const count = (status: Finding["status"]) => all.filter((one) => one.status === status).length;
  const warnings = count("warn") > 0 ? `, with ${counted(count("warn"), "warning")}` : "";
  const failures = count("fail") > 0 ? counted(count("fail"), "check") : "No check";
  return `${failures} failed${warnings}.`;
}

/** Shows the findings. Unless `verbose`, a check gets one line for all that is well with it. */
export function describeFindings(all: Finding[], { verbose = false } = {}): string {
  const width = Math.max(...all.map(({ check }) => check.length));
  const margin = `\n${" ".repeat(width + 8)}`;
  const isShown = (finding: Finding) =>
    verbose || finding.status !== "ok" ||
    all.findLast(({ check, status }) => check === finding.check && status === "ok") === finding;
  const lines = all.filter(isShown).map(({ status, check, message, fix }) => {
    const text = plainText(message) + (fix ? `\nFix: ${plainLines(fix)}` : "");
    const mark = MARKS[status](status.padEnd(4));
    return `${mark}  ${check.padEnd(width)}  ${text.replaceAll("\n", margin)}`;
  });
  return [...lines, "", verdict(all)].join("\n");
}
