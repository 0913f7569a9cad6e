name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:
  workflow_dispatch:

permissions:
  contents: read

# A pull request's newer run replaces its older one. Every other run has a group of its own.
concurrency:
  group: ci-${{ github.event.pull_request.number || github.run_id }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  changes:
    runs-on: ubuntu-24.04
    outputs:
      needs-tests: ${{ steps.diff.outputs.needs-tests }}
    steps:
      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with:
          persist-credentials: false
          fetch-depth: 0
      - uses: ./.github/actions/set-up
      # With no base, as for a tag, the diff is empty, and an empty diff runs the tests.
      - id: diff
        env:
          BASE: ${{ github.ref_type != 'tag' && (github.event.pull_request.base.sha || github.event.before) || 'HEAD' }}
        run: |
          needed=$(git diff --name-status "$BASE" HEAD | deno run src/tasks/needs_tests.ts)
          echo "needs-tests=$needed" >> "$GITHUB_OUTPUT"

  test:
    needs: changes
    if: needs.changes.outputs.needs-tests != 'false'
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, task: test }
          - { os: macos-15, task: test }
          # The process tests use POSIX shells, links and FIFOs.
          - { os: windows-2025, task: "test:portable" }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with:
          persist-credentials: false
      - uses: ./.github/actions/set-up
      - run: deno task check
      - run: deno task ${{ matrix.task }}
      - run: deno task compile
      - run: deno task test:release
      - name: Run the launcher and the hooks in the real cmd
        if: runner.os == 'Windows'
        run: deno test -A --no-check tests/windows/wine/hooks_test.ts tests/windows/wine/install_test.ts

  harness:
    needs: changes
    if: needs.changes.outputs.needs-tests != 'false'
    uses: ./.github/workflows/harness.yml
