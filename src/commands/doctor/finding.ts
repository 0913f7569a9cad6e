import { counted } from "../../system/terminal/format.ts";
import { plainLines, plainText, style } from "../../system/terminal/output.ts";

/** The result of one check. A `fail` stops or harms routing, and makes `doctor` exit with 1. */
export type Finding =
  & { check: string; harness?: string; message: string; code?: string }
  & ({ status: "ok" | "note"; fix?: string } | { status: "warn" | "fail"; fix: string });

/** The code of a finding that one more step of setting up, or of an upgrade, will end. */
export const UNFINISHED = "UNFINISHED";

/** Makes the findings of one check, which may be made once for each harness. */
export function findings(check: string, harness?: string) {
  const about = { check, harness };
  return {
    ok: (message: string): Finding => ({ ...about, status: "ok", message }),
    note: (message: string, fix?: string): Finding => ({ ...about, status: "note", message, fix }),
    warn: (message: string, fix: string): Finding => ({ ...about, status: "warn", message, fix }),
    fail: (message: string, fix: string): Finding => ({ ...about, status: "fail", message, fix }),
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
    all.findLast(({ check, harness, status }) =>
        check === finding.check && harness === finding.harness && status === "ok"
      ) === finding;
  const lines = all.filter(isShown).map(({ status, check, message, code, fix }) => {
    const text = plainText(verbose && code ? `${message} (${code})` : message) +
      (fix ? `\nFix: ${plainLines(fix)}` : "");
    const mark = MARKS[status](status.padEnd(4));
    return `${mark}  ${check.padEnd(width)}  ${text.replaceAll("\n", margin)}`;
  });
  return [...lines, "", verdict(all)].join("\n");
}
