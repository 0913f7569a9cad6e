name: Coverage and audit

on:
  workflow_dispatch:
  schedule:
    - cron: "41 4 * * 1-5"

permissions:
  contents: read

jobs:
  coverage:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with:
          persist-credentials: false
      - uses: ./.github/actions/set-up
      - run: deno task test --coverage=coverage
      - run: NO_COLOR=1 deno coverage coverage >> "$GITHUB_STEP_SUMMARY"

  audit:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with:
          persist-credentials: false
      - uses: ./.github/actions/set-up
      - run: deno audit
