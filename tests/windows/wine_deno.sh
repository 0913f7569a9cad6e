#!/usr/bin/env bash
# Runs Deno for Windows on a copy of this checkout, on a fresh drive C: that is held in memory.
# run.ts starts it in namespaces of its own, so its mounts and processes end with it.
set -euo pipefail

mount -t proc proc "$WINE_ROOT/proc"
mount --rbind /dev "$WINE_ROOT/dev"
mount -t tmpfs tmpfs "$WINE_ROOT/tmp"
drive=$WINE_ROOT/tmp/wine/drive_c

# Wine cannot hand a terminal or a file to a program as its standard streams.
wine() {
  : | chroot "$WINE_ROOT" env -i --chdir=/tmp/wine/drive_c/checkout PATH=/usr/bin HOME=/tmp \
    XDG_RUNTIME_DIR=/tmp \
    LANG=C.UTF-8 WINEPREFIX=/tmp/wine WINEDEBUG=-all \
    NO_COLOR=1 DENO_NO_UPDATE_CHECK=1 DENO_DIR='C:\cache' CLAUDE_EXE='C:\tools\claude.exe' \
    "$@" 2>&1 | cat
}

mkdir -p "$drive"/{checkout/dist,cache,tools,conda}
cp -r deno.json deno.lock mod.ts .github src adapters catalog tests "$drive/checkout"
cp -r dist/app "$drive/checkout/dist"
cp dist/release/*.tgz "$ARCHIVES"/*.tgz "$drive/tools"
cp -r "$NPM_CACHE" "$drive/cache/npm"
cp "$DENO/deno.exe" "$CLAUDE/claude.exe" "$OPENCODE/bin/opencode.exe" "$drive/tools"
mount --bind -o ro "$CONDA" "$drive/conda"

# Setting up must not ask to download Mono, but PowerShell needs wine's own mscoree later.
wine WINEDLLOVERRIDES='mscoree,mshtml=' sh -c 'wineboot --init && wineserver --wait'
# A console that outlives the tests would hold the pipe open, so this drive's server is stopped.
# shellcheck disable=SC2016
wine sh -c 'wine "$@"; status=$?; wineserver --kill; exit $status' sh 'C:\tools\deno.exe' "$@"
