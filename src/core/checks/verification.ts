import { runKind } from "./run_kind.ts";
import { invocation, shellSteps, type Step } from "./shell_steps.ts";

/** Removes a terminal's colour and cursor codes. */
export function stripColour(text: string): string {
  // deno-lint-ignore no-control-regex
  return text.replace(/\x1b\[[\d;:?]*[A-Za-z]/g, "");
}

/** A runner's own statement that the run failed. A passing test's logs do not look like these. */
const FAILED_SUMMARY = [
  /^[\s=#ℹ|]*(?:\S+ )?(?:Tests?|Test (?:Files|Suites))?:? *(?:\d+ \w+(?:,| \|) )*[1-9]\d* (?:failed|failing|fail|failures?)(?:$|[,|]| [|(]| in \d)/,
  /^[\s=]*(?:\d+ \w+, )*[1-9]\d* errors?(?:, \d+ \w+)* in \d/,
  /^[#ℹ] fail [1-9]/,
  /(?:^|\] |: )\s*(?:--- FAIL: |FAIL(?:$|\s)|\(fail\) |FAILED(?:$| [(|]| \S+::))/,
  /test result: FAILED|^[\w ]+! +[-–] [^:]+: +[1-9]\d*, |Test Run Failed|BUILD FAIL(?:ED|URE)|Build FAILED/,
  /\berror (?:TS|CS)\d+:|^error(?:\[E\d+\]|: could not compile|: Test failed)/,
  /^(?:✖ \d+ problems? \(|Found |\s*Errors {2})[1-9]\d* errors?\b(?! \(\d+ fixed, 0 )/,
  /ELIFECYCLE|^npm (?:ERR!|error) |^error: script ".*" exited|ERROR task failed|^make.*: \*\*\* /,
];

/** Text that a failed run leaves when its summary has been cut off. */
const FAILED_DETAIL = [
  /^\s*(?:[✗✘✕×] |not ok \d|● .* › |panic: |Traceback \(|E {3}|AssertionError|Failed \S+ \[)/,
  /^\s*(?:\d+:\d+ +error |error: |Failed: +[1-9])|:\d+(?::\d+)?:? (?:- )?error\b/,
  /^\S+\.(?:go|py):\d+:\d+: |\.\.\. ?(?:FAILED|FAIL|Failed)$|::\S+ (?:FAILED|ERROR)\b/,
  /\b(?:Failures|Errors): [1-9]|\b[1-9]\d* (?:failures?|offenses?|issues?:)|^ERROR \S+\.py/,
  /^\s*\w*Error(?: \[\w+\])?: |^ {4}\[[\w -]+\] › |\.{3}Failed$/,
  /would be reformatted|Code style issues found|^Summary: [1-9]\d* error/,
];

/** A statement that a whole run passed, which would name the failures if there were any. */
const PASSED_SUMMARY = [
  /^[\s=]*[1-9]\d* passed(?:, .*)? in \d|^\s*Test (?:Suites:|Files) +(?:\d+ skipped, )?[1-9]\d* passed/,
  /^\s*0 fail$|^[#ℹ] fail 0$|^ok \| [1-9]/,
  /^\S+! +[-–] [^:]+: +0, |Test Run Successful|BUILD SUCCESS|\b[1-9]\d* (?:examples?|tests?), 0 failures/,
  /^OK(?: \(|$)|All checks passed|Success: no issues|no offenses|\b0 issues\.|\(0 errors, /,
  /^Summary: 0 error|^0 errors, |would be left unchanged|All matched files use Prettier|All .*tests passed/,
];

/** The same for one part of a run, which settles nothing unless the end is in view. */
const PASSED_PART = [
  /^\s+[1-9]\d* (?:passing|passed) \(/,
  /^ok {2}\t|^PASS$|test result: ok\. [1-9]|^\s+Finished `?(?:dev|release)/,
];

const EVIDENCE = {
  failedSummary: FAILED_SUMMARY,
  failedDetail: FAILED_DETAIL,
  passedSummary: PASSED_SUMMARY,
  passedPart: PASSED_PART,
};

const LINE_LIMIT = 200;

/** Tells whether any of the lines, which have no colour codes, holds one kind of evidence. */
export function shows(lines: string[], kind: keyof typeof EVIDENCE): boolean {
  return lines.some((line) =>
    line !== "" && EVIDENCE[kind].some((pattern) => pattern.test(line.slice(0, LINE_LIMIT)))
  );
}

/** One shell call and its result. */
export interface ShellResult {
  command: string;
  output: string;
  /** Whether the harness marked it as an error, which normally means a non-zero exit. */
  failed: boolean;
}

const OUTPUT_TAIL = 64 * 1024;

function stepsOf(command: string): Step[] {
  return shellSteps(command).flatMap((step) => {
    const script = /^(?:ba|z)?sh -l?c ([^]*)/.exec(invocation(step.words))?.[1];
    const inner = script === undefined ? [step] : shellSteps(script);
    return inner.map((part) => part === inner.at(-1) ? { ...part, then: step.then } : part);
  });
}

const isCheck = (step: Step) => runKind(invocation(step.words)) === "check";

/** Tells whether a shell line runs tests, a linter or a type checker. */
export function isCheckCommand(command: string): boolean {
  return stepsOf(command).some(isCheck);
}

/** The programs that a step's output is piped through. */
function filtersAfter(steps: Step[], index: number): string[] {
  const end = steps.findIndex((step, at) => at >= index && step.then !== "|");
  return steps.slice(index + 1, end < 0 ? undefined : end + 1).map(({ words }) =>
    invocation(words)
  );
}

/** Tells whether the whole line must fail if this step does. */
function decidesExit(steps: Step[], index: number): boolean {
  const pipefail = steps.slice(0, index).some(({ words }) => words.includes("pipefail"));
  return steps.at(-1)?.then !== "&" &&
    steps.slice(index, -1).every(({ then }) => then === "&&" || (pipefail && then === "|"));
}

/** Tells whether the lines that came through the filters are enough to show a pass. */
function showsPass(lines: string[], filters: string[]): boolean {
  const isFull = (filter: string) => lines.length >= Number(/\d+/.exec(filter)?.[0] ?? 10);
  if (filters.some((filter) => filter.startsWith("head") && isFull(filter))) return false;
  if (shows(lines, "passedSummary")) return true;
  const isWhole = filters.every((filter) => /^(?:head|tail|tee|cat|grep -v)\b/.test(filter));
  // Playwright lists its failures just above this count, where a short `tail` cuts them off.
  const startsAtCount = /^\s*\d+ passed \(/.test(lines[0] ?? "");
  return isWhole && !startsAtCount && shows(lines, "passedPart");
}

/**
 * Tells how a test, lint or type-check run ended, or undefined if the command is none of those or
 * its result cannot be told. A pipe or a later command hides a run's exit status, so that
 * `npm test | tail` counts as passed only if its output says so.
 */
export function verificationOf(
  { command, output, failed }: ShellResult,
): "passed" | "failed" | undefined {
  const steps = stepsOf(command);
  const checks = steps.flatMap((step, index) => isCheck(step) ? [index] : []);
  if (checks.length === 0) return undefined;

  const lines = stripColour(output.slice(-OUTPUT_TAIL)).split(/\r?\n/)
    .map((line) => line.trimEnd());
  if (shows(lines, "failedSummary")) return "failed";
  const hidden = checks.filter((index) => !decidesExit(steps, index));
  if (!failed && hidden.length === 0) return "passed";

  // Passing tests log errors too, so a run's own last word outweighs what came before it.
  const lastWord = checks.length > 1
    ? -1
    : lines.findLastIndex((line) => shows([line], "passedSummary"));
  if (shows(lines.slice(lastWord + 1), "failedDetail")) return "failed";

  const filters = hidden.flatMap((index) => filtersAfter(steps, index));
  const saysPassed = showsPass(lines, filters);
  if (!failed) return saysPassed ? "passed" : undefined;
  // Otherwise the status may be that of another step, such as a `grep` that found nothing.
  const endsInCheck = checks.at(-1) === steps.length - 1;
  return endsInCheck || (hidden.length === 0 && !saysPassed) ? "failed" : undefined;
}
