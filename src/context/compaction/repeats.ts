import type { Line } from "./line.ts";

const LOG_LINE =
  /^\[?(?:\d{4}[-/]\d\d[-/]\d\d|\d\d:\d\d:\d\d|(?:TRACE|DEBUG|INFO|NOTICE|WARN|WARNING)\b)|^\s*(?:npm )?(?:warn|WARN|warning)\b|^(?:Waiting|Retrying|Polling)\b/;
const TROUBLE = /error|fail|fatal|panic|exception|denied|refused|timed? ?out|\bERR\b/i;

/** MSBuild prints each warning when it meets it, and again at the end. */
const MSBUILD_WARNING = /^\S.*: warning [A-Z]+\d+: .*\]$/;

/** Finds the log lines that repeat the one before, and the compiler warnings printed twice. */
export function findRepeats(lines: Line[]): boolean[] {
  const warnings = new Set<string>();
  return lines.map(({ whole, text, isLong }, index) => {
    if (isLong) return false;
    if (text.endsWith("]") && MSBUILD_WARNING.test(text)) {
      return warnings.size === warnings.add(whole).size;
    }
    return whole === lines[index - 1]?.whole && LOG_LINE.test(text) && !TROUBLE.test(text);
  });
}
