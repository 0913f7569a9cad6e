name: Prices

on:
  workflow_dispatch:
  schedule:
    - cron: "17 6 * * 1"

permissions:
  contents: read

jobs:
  sync:
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      pull-requests: write
      # A pull request opened with the workflow's token starts no checks, so they are dispatched.
      actions: write
    steps:
      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with:
          persist-credentials: false
      - uses: ./.github/actions/set-up
      - run: deno task --quiet sync-prices > "$RUNNER_TEMP/summary.md"
      - name: Open a pull request for a person to merge
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          git diff --quiet && exit 0
          branch=prices/$(date -u +%F)
          git switch --create "$branch"
          git -c user.name='github-actions[bot]' -c user.email='github-actions[bot]@users.noreply.github.com' \
            commit --message 'Refresh prices and windows' catalog/models.json
          gh auth setup-git
          git push origin "$branch"
          gh pr create --head "$branch" --title 'Refresh prices and windows' --body-file "$RUNNER_TEMP/summary.md"
          gh workflow run ci.yml --ref "$branch"
