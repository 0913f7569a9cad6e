import type { Line } from "./line.ts";

const LOG_LINE =
  /^\[?(?:\d{4}[-/]\d\d[-/]\d\d|\d\d:\d\d:\d\d|(?:TRACE|DEBUG|INFO|NOTICE|WARN|WARNING)\b)|^\s*(?:npm )?(?:warn|WARN|warning)\b|^(?:Waiting|Retrying|Polling)\b/;
const TROUBLE = /error|fail|fatal|panic|exception|denied|refused|timed? ?out|\bERR\b/i;

/** MSBuild prints each warning when it meets it, and again at the end. */
const MSBUILD_WARNING = /^\S.*: warning [A-Z]+\d+: .*\]$/;

/** Finds the compiler warnings printed twice and, in a log, the lines that repeat the one before. */
export function findRepeats(lines: Line[], { isLog }: { isLog: boolean }): boolean[] {
  const warnings = new Set<string>();
  return lines.map(({ whole, text, isLong }, index) => {
    if (isLong) return false;
    if (text.endsWith("]") && MSBUILD_WARNING.test(text)) {
      return warnings.size === warnings.add(whole).size;
    }
    return isLog && whole === lines[index - 1]?.whole && LOG_LINE.test(text) && !TROUBLE.test(text);
  });
}
