import type { Line } from "./line.ts";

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
