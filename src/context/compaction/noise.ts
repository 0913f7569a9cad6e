/**
 * What a removable line is. A `pass` always goes. A `suite` (a passing file or package) or a
 * `progress` line goes only when more noise follows, as the last one says where a run had got to.
 */
export type Noise = "pass" | "suite" | "progress";

/** Passing tests, in forms that only a test runner prints. */
const PASSES = [
  /\s*--- PASS: \S+ \([\d.]+s\)$/, // go
  /test \S.* \.\.\. ok$/, // cargo
  /\s+PASS \[ *[\d.]+s\] /, // nextest
  /\s*\S.* \.\.\. ok \([\dµms]+\)$/, // deno
  /test\w* \([\w.]+\) \.\.\. ok$/, // unittest
  /\S+\.py::\S.* PASSED(?: +\[ *\d+%\])?$/, // pytest
  /(?:\[gw\d+\] \[ *\d+%\] )?PASSED \S+\.py::/,
  /\(pass\) /, // bun
  /\s*[✓✔√] .*[ ([][\d.]+ ?m?s[)\]]?$/, // jest, vitest, mocha, node, bun, playwright
  /\s+(?:Passed|Aprovado|Bestanden|Réussi|Correctas) \S.* \[[<\d ms]+\]$/, // dotnet
  /\S.* > .* PASSED$/, // gradle
  /\s*\d+\/\d+ Test +#\d+: \S+ \.* +Passed +[\d.]+ sec$/, // ctest
  /Test Case '.*' passed \([\d.]+ seconds\)\.?$/, // XCTest
  /\[ {7}OK \] \S+ \(\d+ ms\)$/, // GoogleTest
  /\S.*\.{3}(?:Passed|\(no files to check\)Skipped)$/, // pre-commit
];

/** Passing tests, in forms that a document could hold too. */
const PLAIN_PASSES = [/\s*[✓✔√]\ufe0f? +\S/, /\s*ok \d+ (?!.*# (?:TODO|SKIP|todo|skip))/];

const SUITES = [
  /ok {2}\t\S+\t(?:[\d.]+s|\(cached\))$/, // go
  /\? {3}\t\S+\t\[no test files\]$/,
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
  /(?:Collecting|Requirement already satisfied:) [\w.-]+(?:$|[<>=~![]| in | \(from )/, // pip
  / *(?:Downloading|Using cached) \S+ \([\d.]+ ?(?:[kKMG]i?B|bytes)\)$/, // pip, uv
  / +━+ [\d.]+\/[\d.]+ [kMG]B /,
  /(?:Fetching|Installing|Using) [\w-]+ \d+(?:\.\w+)+$/, // bundler
  / +- (?:Installing|Downloading) \S+ \(v?\d[\w.]*\)(?:: Extracting archive)?$/, // poetry, composer
  /(?:\[INFO\] )?Download(?:ing|ed) from [\w.-]+: https?:|Progress \(\d+\): /, // maven
  /> Task :\S+ (?:UP-TO-DATE|NO-SOURCE|FROM-CACHE|SKIPPED)$/, // gradle
  / {2}Restored \S+proj \(in [\d.]+ \w+\)\.$/, // dotnet
  /\[(?: *\d+%|\d+\/\d+)\] (?:Building (?:C|CXX) object|Built target|Compiling) \S+/, // cmake, swift
  /\[\d+\/\d+\] (?:\[[\w -]+\] › )?\S+:\d+:\d+ › /, // playwright
  /#\d+ (?:DONE [\d.]+s$|CACHED$|(?:extracting )?sha256:\w{64} |transferring \w+: )/, // docker
  /(?:remote: )?(?:Enumerating|Counting|Compressing|Writing|Receiving|Resolving) (?:objects|deltas): +\d/,
  /(?:Get|Hit):\d+ https?:|(?:Unpacking|Setting up) \S+ \(\S+\) \.\.\.$|Preparing to unpack /, // apt
];

const PLAIN_PROGRESS = [
  /\[(?:STARTED|COMPLETED)\] /, // lint-staged
  /\[INFO\] Running [\w.$]+$/, // maven
  /\s*Start +\d+: \S+$|Test Case '.*' started|\[ RUN {6}\] /, // ctest, XCTest, GoogleTest
  /\.{10,}(?: +\d+ \/ \d+ \( *\d+%\))?$|\+{10,}$/, // rspec, phpunit, pnpm
];

/** A tick before a run's result, or beside a failure, is not a passing test. */
const NOT_A_PASS =
  /^\s*[✓✔√]\ufe0f? +(?:All |No |built in |Compiled |\d+ (?!\[|\S+:\d))|[✗✘✕✖❌]|\b[1-9]\d* (?:failed|failing)\b|\bFAILED\b|::\S+ (?:ERROR|XFAIL)\b/;

const anyOf = (patterns: RegExp[]) =>
  new RegExp(`^(?:${patterns.map(({ source }) => source).join("|")})`);

let compiled: Record<Noise | "distinct", RegExp> | undefined;

function patterns() {
  return compiled ??= {
    pass: anyOf([...PASSES, ...PLAIN_PASSES]),
    suite: anyOf(SUITES),
    progress: anyOf([...PROGRESS, ...PLAIN_PROGRESS]),
    distinct: anyOf([...PASSES, ...SUITES, ...PROGRESS]),
  };
}

/** Tells what kind of noise a line is, if any, given without colour codes or a task's prefix. */
export function noiseOf(text: string): Noise | undefined {
  const { pass, suite, progress } = patterns();
  if (pass.test(text)) return NOT_A_PASS.test(text) ? undefined : "pass";
  if (suite.test(text)) return "suite";
  // A progress bar redraws its line, and an error may be printed over it.
  const isProgress = progress.test(text) &&
    text.split("\r").every((frame) => frame === "" || progress.test(frame));
  return isProgress ? "progress" : undefined;
}

/** Tells whether a line is noise in a form that only a runner prints. */
export function isDistinctNoise(text: string): boolean {
  return patterns().distinct.test(text);
}
