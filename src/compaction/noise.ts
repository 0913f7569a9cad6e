import type { Line } from "./compactor.ts";

/**
 * What a removable line is. A `pass` always goes. A `suite` (a passing file or package) or a
 * `progress` line goes only when more noise follows, as the last one says where a run had got to.
 */
export type Noise = "pass" | "suite" | "progress";

/** Passing tests, in forms that only a test runner prints. */
const PASSES = [
  /\s*--- PASS: \S+ \([\d.]+s\)$/, // go
  /test (?:\w+(?:::[\w#]+)+(?: - should panic)?|\S+ - .*\(line \d+\)) \.\.\. ok$/, // cargo
  /\s+PASS \[ *[\d.]+s\] /, // nextest
  /test\w* \([\w.]+\) \.\.\. ok$/, // unittest
  /\S+\.py::\S.* PASSED(?: +\[ *\d+%\])?$/, // pytest
  /(?:\[gw\d+\] \[ *\d+%\] )?PASSED \S+\.py::/,
  /\(pass\) /, // bun
  / [✓√] (?:\|\S+\| | \S+ {2})?\S+\.[cm]?[jt]sx? (?:> \S| ?\(\d+(?: tests?)?\))/, // vitest
  / +(?:✓|ok) +\d+ (?:\[[\w -]+\] › )?\S+:\d+:\d+ › .*s\)$/, // playwright
  / {2}(?:Passed|Aprovado|Bestanden|Réussi|Correctas) \w+(?:[.+]\w+){2,}(?:\(.*\))? \[[<\d ms]+\]$/, // dotnet
  /\s*\d+\/\d+ Test +#\d+: \S+ \.* +Passed +[\d.]+ sec$/, // ctest
  /Test Case '.*' passed \([\d.]+ seconds\)\.?$/, // XCTest
  /\[ {7}OK \] \S+ \(\d+ ms\)$/, // GoogleTest
  /(?=.{79,80}$)\S.*\.{3}Passed$/, // pre-commit, which fills the line
];

const SUITES = [
  /ok {2}\t\S+\t(?:[\d.]+s|\(cached\))$/, // go
  / ?PASS {1,2}(?:\S+ +)?\S+\.[cm]?[jt]sx?(?: \([\d.]+ m?s\))?$/, // jest
  /\S+\.py \.+ *(?:\[ *\d+%\])?$|\.+ +\[ *\d+%\]$/, // pytest
  /\[INFO\] Tests run: \d+, Failures: 0, Errors: 0, Skipped: 0, Time elapsed: .* in \S+$/, // maven
];

const PROGRESS = [
  / +(?:Compiling|Checking|Downloaded|Downloading|Fresh|Documenting) [\w-]+ v\d\S*(?: \(.*\))?$/, // cargo
  /go: (?:downloading|finding|extracting) \S+ v\S+$/,
  /(?:Download|Check) (?:https|file):\/\/\S+$/, // deno
  /Progress: resolved \d+, reused \d+, downloaded \d+, added \d+$/, // pnpm
  /npm (?:http fetch GET 200|http cache|timing) /,
  /\[\d\/\d\] (?:\S+ +)?(?:Resolving|Fetching|Linking|Building|Validating) [\w .]+\.\.\.$/, // yarn
  /➤ YN0013: │ .* fetched from the remote registry$/,
  /Collecting [\w.-]+(?:[<>=~![]| \(from )|Requirement already satisfied: \S+ in /, // pip
  / *(?:Downloading|Using cached) \S+ \([\d.]+ ?(?:[kKMG]i?B|bytes)\)$/, // pip, uv
  / +━+ [\d.]+\/[\d.]+ [kMG]B /,
  / +- (?:Installing|Downloading) \S+ \(v?\d[\w.]*\)(?:: Extracting archive)?$/, // poetry, composer
  /(?:\[INFO\] )?Download(?:ing|ed) from [\w.-]+: https?:|Progress \(\d+\): /, // maven
  /> Task :(?!(?:\S*:)?(?!compile|process|generate|\w*Classes )\w*[tT]est\w* )\S+ (?:UP-TO-DATE|NO-SOURCE|FROM-CACHE)$/, // gradle, but for tests not run
  / {2}Restored \S+proj \(in [\d.]+ \w+\)\.$/, // dotnet
  /\[(?: *\d+%|\d+\/\d+)\] (?:Building (?:C|CXX) object|Built target|Compiling) \S+/, // cmake, swift
  /\[\d+\/\d+\] (?:\[[\w -]+\] › )?\S+:\d+:\d+ › /, // playwright
  /#\d+ (?:DONE [\d.]+s$|CACHED$|(?:extracting )?sha256:\w{64} |transferring \w+: )/, // docker
  /(?:remote: )?(?:Enumerating|Counting|Compressing|Writing|Receiving|Resolving) (?:objects|deltas): +\d/,
  /(?:Get|Hit):\d+ https?:|(?:Unpacking|Setting up) \S+ \(\S+\) \.\.\.$|Preparing to unpack /, // apt
  /Test Case '.*' started|\[ RUN {6}\] /, // XCTest, GoogleTest
];

/** Progress that a script could print too, each with a line that shows its tool to be running. */
const PLAIN_PROGRESS: [progress: RegExp, sign: RegExp][] = [
  [/^Collecting [\w.-]+$/, /^Installing collected packages: /], // pip
  [
    /^(?:Fetching|Installing|Using) [\w-]+ \d+(?:\.\w+)+$/,
    /^Fetching gem metadata |^Bundle complete!/,
  ],
  [/^\[STARTED\] /, /^\[COMPLETED\] Running tasks for /], // lint-staged
  [/^\[INFO\] Running [\w.$]+$/, /^\[INFO\] Tests run: /], // maven
  [/^\s*Start +\d+: \S+$/, /^\s*\d+\/\d+ Test +#/], // ctest
  [/^\.{10,}(?: +\d+ \/ \d+ \( *\d+%\))?$/, /^\d+ examples, |^PHPUnit \d|^Ran \d+ tests in /],
  [/^\+{10,}$/, /^Packages: \+\d/], // pnpm
];

/** A line that speaks of a failure, or of a test that did not run, is never noise. */
const NOT_A_PASS =
  /[✗✘✕✖❌]|\b[1-9]\d* (?:failed|failing)\b|\bFAILED\b|::\S+ (?:ERROR|XFAIL|XPASS|SKIPPED)\b/;
const NOT_RUN = /#\s*(?:skip|to-?do)|\b(?:skip|skipped|to-?do|pending)\b(?!: 0)/i;

const anyOf = (patterns: RegExp[]) =>
  new RegExp(`^(?:${patterns.map(({ source }) => source).join("|")})`);

let compiled: Record<Noise, RegExp> | undefined;

function patterns() {
  return compiled ??= {
    pass: anyOf(PASSES),
    suite: anyOf(SUITES),
    progress: anyOf(PROGRESS),
  };
}

/** Tells what kind of noise a line is by its form alone, without colour codes or a task's prefix. */
export function noiseOf(text: string): Noise | undefined {
  const { pass, suite, progress } = patterns();
  if (pass.test(text)) return "pass";
  if (suite.test(text)) return "suite";
  // A progress bar redraws its line, and an error may be printed over it.
  const isProgress = progress.test(text) &&
    text.split("\r").every((frame) => frame === "" || progress.test(frame));
  return isProgress ? "progress" : undefined;
}

/** Tells what kind of noise each line is. `passes` are the positions of tests known to have passed. */
export function findNoise(texts: string[], passes: Set<number>): (Noise | undefined)[] {
  const plain = PLAIN_PROGRESS.filter(([, sign]) => texts.some((text) => sign.test(text)));
  return texts.map((text, at) => {
    const kind = passes.has(at) ? "pass" : noiseOf(text);
    if (!kind) return plain.some(([progress]) => progress.test(text)) ? "progress" : undefined;
    return kind !== "progress" && (NOT_A_PASS.test(text) || NOT_RUN.test(text)) ? undefined : kind;
  });
}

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
