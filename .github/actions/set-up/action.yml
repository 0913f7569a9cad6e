name: Set up
description: Installs the pinned Deno and the locked dependencies.
runs:
  using: composite
  steps:
    - uses: denoland/setup-deno@e95548e56dfa95d4e1a28d6f422fafe75c4c26fb # v2.0.3
      with:
        deno-version: v2.9.6
    - run: deno install --frozen
      shell: bash
