name: Real harnesses

on:
  workflow_call:
  workflow_dispatch:
  # The weekly run takes each harness's newest version, so that drift shows.
  schedule:
    - cron: "23 5 * * 1"

permissions:
  contents: read

jobs:
  harness:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with:
          persist-credentials: false
      - uses: ./.github/actions/set-up
      - run: sudo apt-get update && sudo apt-get install --yes --no-install-recommends iproute2 strace tmux
      - name: Allow the tests their loopback-only namespace
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: deno task compile
      - run: deno task test:harness ${{ github.event_name == 'schedule' && '--latest' || '' }}
