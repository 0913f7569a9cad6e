import { shows } from "../core/checks/verification.ts";
import type { Line } from "./compactor.ts";
import { noiseOf } from "./noise.ts";

/** Reports that run until the runner's next file or its summary. */
const OPENS_SECTION = new RegExp(
  [
    /^\s*● (?!Console$)/, // jest
    /^⎯+ .*(?:Failed|Error)|^ FAIL .*(?: > | \[ )/, // vitest
    /^=+ (?:FAILURES|ERRORS) =+$|^(?:FAIL|ERROR): \w+ \(/, // pytest, unittest
    /^failures:$|^---- .* std(?:out|err) ----$|^ (?:ERRORS|FAILURES)$/, // cargo, deno
    /^\s*\d+ failing$|^✖ failing tests:|^Failures:$|^There (?:was|were) \d+ (?:failure|error)/, // mocha, node, rspec, phpunit
  ].map(({ source }) => source).join("|"),
);

const CLOSES_SECTION =
  /^(?:PASS|FAIL) \S+\.[cm]?[jt]sx?\b|^Test Suites: |^ Test Files |^=+ (?:short test summary|.* in [\d.]+s)|^test result: |^FAILED [|(]|^Finished in |^> \S+@\S* /;

/** Reports whose body is whatever is indented under their first line. */
const OPENS_BLOCK =
  /^\s*(?:not ok \d|\d+\) |[✗✘✕✖×] |Failed \S.* \[|Error Message:|\S+_test\.go:\d+: |\w*Error\b|console\.\w+$)|^\S.* FAILED$/;

/** A value quoted in an assertion, which ends at the verdict of its test. */
const OPENS_QUOTE = /^error: expect\(|^(?:Expected|Received)\b.*: ["`][^"`]*$/;
const CLOSES_QUOTE = /^\s*(?:\(fail\) |✗ |at )/;

const STACK_FRAME = /^\s+at \S.*:\d+/;

/** What only the body of a report has: a stack frame, a code frame or an assertion's values. */
const REPORT_BODY =
  /^\s+(?:at|❯) \S.*:\d+|^E {3}|^\s*> ?\d+ \||^ +(?:left|right): |^note: run with /;

/** What a run starts with. */
const RUN_START =
  /^> \S+@\S* \S|^\$ \S|^ RUN {2}v\d|^bun test v\d|^TAP version \d|^=+ test session starts|^running \d+ tests?\b|^=== RUN |^ ?(?:PASS|FAIL) +\S|^ +Compiling |^> Task /;

/** What a harness puts in place of the lines that it drops. */
const TRUNCATION = /^\W*(?:\d+ (?:lines|characters|chars|bytes)|output) truncated\b/i;

/**
 * Finds the first line from which an output may be inside a report whose heading was cut off, or
 * Infinity. Nothing shows where such a report ends. `isCut` is undefined where the command cannot say.
 */
export function findHeadlessReport(
  lines: Line[],
  { isCut, failed }: { isCut?: boolean; failed: boolean },
): number {
  const texts = lines.map(({ text }) => text);
  const first = (pattern: RegExp) =>
    (texts.findIndex((text) => pattern.test(text)) + 1 || Infinity) - 1;
  const body = first(REPORT_BODY);
  const hasFailure = () => failed || shows(texts, "failedSummary") || shows(texts, "failedDetail");
  const cut = isCut ? 0 : first(TRUNCATION);
  const isClean = () =>
    !hasFailure() && (shows(texts, "passedSummary") || shows(texts, "passedPart"));
  const start = first(RUN_START);
  const isStartInView = start < body && !texts.slice(0, start).some(noiseOf) && start < Infinity;
  if (!isStartInView) {
    const heading = Math.min(first(OPENS_SECTION), first(OPENS_BLOCK), first(OPENS_QUOTE));
    if (body < heading) return 0;
    if (isCut === undefined && (body < Infinity || shows(texts, "failedSummary"))) return 0;
  }
  return cut < Infinity && !isClean() ? cut : Infinity;
}

interface Open {
  hunk?: boolean;
  section?: boolean;
  quote?: boolean;
  indent?: number;
}

const TASK_LIMIT = 1000;

/**
 * Follows which lines lie inside a failure's report or a diff. A failing test can quote output that looks
 * like noise, as in the diff of a snapshot, so nothing is removed there.
 */
export class FailureReports {
  #byTask = new Map<string, Open>();

  /** Takes the next line, and tells whether it is inside a report. */
  holds({ task, text }: Line): boolean {
    const key = this.#byTask.size < TASK_LIMIT || this.#byTask.has(task) ? task : "";
    const open = this.#byTask.get(key) ?? {};
    if (text !== "") {
      const indent = text.search(/\S/);
      if (indent <= (open.indent ?? -1) || STACK_FRAME.test(text)) open.indent = undefined;
      if (open.indent === undefined && OPENS_BLOCK.test(text)) open.indent = indent;
      open.hunk = text.startsWith("@@ -") || (open.hunk && /^[ +\\-]/.test(text));
      open.section = open.section ? !CLOSES_SECTION.test(text) : OPENS_SECTION.test(text);
      open.quote = open.quote ? !CLOSES_QUOTE.test(text) : OPENS_QUOTE.test(text);
    }
    const isInside = open.section || open.quote || open.hunk || open.indent !== undefined;
    if (isInside) this.#byTask.set(key, open);
    else this.#byTask.delete(key);
    return isInside;
  }
}
