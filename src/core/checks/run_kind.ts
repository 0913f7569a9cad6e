/** A `check` is a test, lint or type-check run. A `build` compiles or installs. */
export type RunKind = "check" | "build";

const SCRIPT_RUNNER = "npm|pnpm|yarn|bun|deno task|node --run|make|just|task|mise|rake|turbo|nx|" +
  "lerna|moon|composer|poe|hatch|pdm";
const CHECK_TOOL = String.raw`py\.?test|unittest|tox|nox|jest|vitest|mocha|ava|tap|jasmine|karma|` +
  "rspec|phpunit|pest|bats|ctest|gotestsum|ginkgo|tsc|tsgo|vue-tsc|svelte-check|mypy|(?:based)?pyright|" +
  "eslint|oxlint|stylelint|markdownlint(?:-cli2?)?|flake8|pylint|rubocop|phpstan|shellcheck|" +
  "actionlint|yamllint|staticcheck|swiftlint|ktlint|" +
  "(?:playwright|bun|deno|go|cargo|dotnet|swift|mix|flutter|dart|bazel|ng|rails|zig|forge) test|" +
  "go vet|cargo (?:check|clippy|nextest)|deno (?:check|lint)|(?:ruff|ty|astro) check|" +
  "biome (?:check|lint|ci)|(?:golangci-lint|pre-commit|cypress) run|(?:next|ng) lint|" +
  "(?:dart|flutter) analyze|php artisan test";
const BUILD_TOOL =
  "(?:go|cargo|dotnet|swift|mkdocs|vite|next|nuxt|astro|ng|bazel|zig|docker|bun|uv|" +
  "docker compose) build|(?:cargo|go|bundle|composer|poetry|pip3?|uv pip|brew|apt|apt-get) install|" +
  "(?:npm|pnpm|yarn|bun|uv|poetry) (?:i|ci|install|add|update|upgrade|remove|sync)|yarn$|" +
  "dotnet (?:restore|publish|pack)|go (?:get|mod (?:tidy|download))|cargo (?:doc|fetch|update)|" +
  "cmake --build|ninja|webpack|rollup|tsup|make$";

const words = (source: string) => new RegExp(String.raw`^(?:${source})(?: |$)`);
const script = (names: string) =>
  String.raw`(?:${SCRIPT_RUNNER}) (?:-\S+ )*(?:(?:run|run-script|run-many) (?:-\S+ )*)?` +
  String.raw`(?:\S+[:_-])?(?:${names})(?:[:_-]\S+)?`;

/** Modes in which a runner describes its work, or itself, and does not do it. */
const DESCRIBES =
  / (?:--(?:help|version|list\w*|list-tests|collect-only|co|show-?[cC]onfig|print-config|dry-run|no-run|init)|-list|-h)(?:[ =]|$)/;

let patterns: [RunKind, RegExp][] | undefined;

function buildPatterns(): [RunKind, RegExp][] {
  const check = [
    CHECK_TOOL,
    script("t|tests?|spec|e2e|coverage|lint|check|typecheck|types|tsc|verify|validate|quality"),
    `(?:pnpm|yarn|bun)(?: run)? (?:${CHECK_TOOL})`,
    "(?:node|tsx)(?: -\\S+)*(?: tsx)? --test",
    String.raw`(?:mvnw?|gradlew?|sbt|xcodebuild) (?:\S+ )*(?:\S*:)?(?:\w*[tT]est|verify|check)`,
    String.raw`(?:prettier|black|(?:ruff|dotnet) format|(?:cargo|deno) fmt) (?:\S+ )*--check`,
    String.raw`python[\d.]* manage\.py test`,
    String.raw`(?:(?:node|tsx|bun|python[\d.]*|ruby|bash|sh) (?:\S*/)?)?` +
    String
      .raw`(?:(?:run[-_]|unit[-_])?tests?(?:[-_][\w-]+)?|[\w-]+[._]test)\.(?:sh|[cm]?[jt]s|py|rb)`,
  ];
  const build = [BUILD_TOOL, script("build|compile|bundle|ci|all|fmt|format"), "mvnw?|gradlew?"];
  return [["check", words(check.join("|"))], ["build", words(build.join("|"))]];
}

/** Tells what kind of run a line from `invocation` is, if it is one. */
export function runKind(line: string): RunKind | undefined {
  if (DESCRIBES.test(line)) return undefined;
  patterns ??= buildPatterns();
  return patterns.find(([, pattern]) => pattern.test(line))?.[0];
}
