import { counted } from "../../system/terminal/format.ts";
import { plainLines, plainText, style } from "../../system/terminal/output.ts";

/** The result of one check. A `fail` stops or harms routing, and makes `doctor` exit with 1. */
export type Finding =
  & { check: string; message: string; code?: string }
  & ({ status: "ok" | "note"; fix?: string } | { status: "warn" | "fail"; fix: string });

/** Makes the findings of one check. */
export function findings(check: string) {
  return {
    ok: (message: string): Finding => ({ check, status: "ok", message }),
    note: (message: string, fix?: string): Finding => ({ check, status: "note", message, fix }),
    warn: (message: string, fix: string): Finding => ({ check, status: "warn", message, fix }),
    fail: (message: string, fix: string): Finding => ({ check, status: "fail", message, fix }),
  };
}

const MARKS = { ok: style.green, note: style.dim, warn: style.yellow, fail: style.red };

function verdict(all: Finding[]): string {
  const count = (status: Finding["status"]) => all.filter((one) => one.status === status).length;
  const warnings = count("warn") > 0 ? `, with ${counted(count("warn"), "warning")}` : "";
  const failures = count("fail") > 0 ? counted(count("fail"), "check") : "No check";
  return `${failures} failed${warnings}.`;
}

/** Shows the findings. Unless `verbose`, a check gets one line for all that is well, and no code. */
export function describeFindings(all: Finding[], { verbose = false } = {}): string {
  const width = Math.max(...all.map(({ check }) => check.length));
  const margin = `\n${" ".repeat(width + 8)}`;
  const isShown = (finding: Finding) =>
    verbose || finding.status !== "ok" ||
    all.findLast(({ check, status }) => check === finding.check && status === "ok") === finding;
  const lines = all.filter(isShown).map(({ status, check, message, code, fix }) => {
    const text = plainText(verbose && code ? `${message} (${code})` : message) +
      (fix ? `\nFix: ${plainLines(fix)}` : "");
    const mark = MARKS[status](status.padEnd(4));
    return `${mark}  ${check.padEnd(width)}  ${text.replaceAll("\n", margin)}`;
  });
  return [...lines, "", verdict(all)].join("\n");
}
