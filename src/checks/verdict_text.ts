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
