import assert from "node:assert/strict";
import { isCheckCommand, verificationOf } from "./verification.ts";

const verdict = (command, output, failed = false) => verificationOf({ command, output, failed });

Deno.test("a check is found behind launchers, options and other steps", () => {
  for (
    const command of [
      "cd web && CI=1 timeout 60 npx vitest run",
      "uv run --with pyyaml .venv/bin/pytest -q",
      "conda run -n shop python -m mypy .",
      "pnpm --filter web test:unit",
      "npm -w api run typecheck",
      "docker compose exec -T app bundle exec rspec",
      "./gradlew :app:test",
      "cargo +nightly clippy",
      "bash -lc 'go test ./...'",
    ]
  ) assert.ok(isCheckCommand(command), command);
});

Deno.test("a command that only mentions a check is not one", () => {
  for (
    const command of [
      "git commit -m 'fix npm test'",
      "grep -r pytest .",
      "npm install jest",
      "cat test.sh",
      "test -f a",
      "pytest --collect-only",
      "tsc --version",
      "npm run build",
    ]
  ) assert.equal(verdict(command, "3 passed in 1s"), undefined, command);
});

Deno.test("a check that decides the exit status is judged by it", () => {
  assert.equal(verdict("tsc && echo done", "done"), "passed");
  assert.equal(verdict("npm test", "Error: logged by a passing test"), "passed");
  assert.equal(verdict("set -o pipefail; tsc | tail", ""), "passed");
  assert.equal(verdict("cd a && eslint .", "Exit code 1", true), "failed");
});

Deno.test("a failing run piped through tail is failed", () => {
  for (
    const output of [
      "==== 1 failed, 4 passed in 0.2s ====",
      "Test Suites: 1 failed, 1 passed, 2 total\nTests:       1 passed, 1 total",
      "\x1b[2m Test Files \x1b[22m \x1b[31m1 failed\x1b[39m | 2 passed (3)\r\n",
      "ok  \ta/b\t0.1s\nFAIL",
      " 3 pass\n 1 fail",
      "test result: FAILED. 1 passed; 1 failed",
      "Failed!  - Failed:     2, Passed:     8",
      "a.ts(1,2): error TS2304: Cannot find name 'x'.",
      "5 examples, 1 failure",
      "    [chromium] › a.spec.ts:3:1 › opens\n  4 passed (2s)",
    ]
  ) assert.equal(verdict("make test 2>&1 | tail", output), "failed", output);
});

Deno.test("a piped run is passed when its summary says so", () => {
  for (
    const output of [
      "==== 4 passed, 1 skipped in 0.2s ====",
      "error: logged on purpose\n 9 pass\n 0 fail",
      "Test Suites: 2 passed, 2 total",
      "ok  \ta/b\t0.1s",
    ]
  ) assert.equal(verdict("make test 2>&1 | tail -20", output), "passed", output);
});

Deno.test("a run whose failures may have been filtered out has no verdict", () => {
  assert.equal(verdict("npm test | tail -4", "Tests:       1 passed, 1 total"), undefined);
  assert.equal(verdict("playwright test | tail -1", "  4 passed (2s)"), undefined);
  assert.equal(verdict("go test ./... | head -1", "ok  \ta/b\t0.1s\n"), undefined);
  assert.equal(verdict("mocha | grep passing", "  5 passing (3ms)"), undefined);
  assert.equal(verdict("pre-commit run | tail -1", "check yaml......Passed"), undefined);
  assert.equal(verdict("npm test || true", ""), undefined);
  assert.equal(verdict("npm test &", ""), undefined);
});

Deno.test("another step's failure is not blamed on the check", () => {
  assert.equal(verdict("npm test | grep FAIL", "Exit code 1", true), undefined);
  assert.equal(verdict("pytest && git push", "3 passed in 1s\nrejected", true), undefined);
});
