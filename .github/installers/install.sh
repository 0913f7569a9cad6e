#!/bin/sh
# Installs Downshift for the current user, after checking the archive against the release's checksums.
#   DOWNSHIFT_RELEASE_URL  where the archives are: an https:// or file:// address
#   DOWNSHIFT_BIN_DIR      where to put the executable (default: ~/.local/bin)
set -eu

fail() {
  echo "install.sh: $1" >&2
  exit 1
}

# Prints the script that starts an executable without the variables that would configure its runtime.
launcher() {
  cat <<'END'
#!/bin/sh
case $(export -p) in *NODE_* | *DENO_* | *OTEL_*)
  unset $(command -p env | command -p sed -nE 's/^((NODE|DENO|OTEL)_[A-Za-z0-9_]*)=.*/\1/p') NODE_OPTIONS ;;
esac
END
  printf "exec '%s' \"\$@\"\n" "$(printf %s "$1" | sed "s/'/'\\\\''/g")"
}

# Nothing runs until the last line, so a download that is cut off does nothing.
main() {
  url=${DOWNSHIFT_RELEASE_URL:-'@RELEASE_URL@'}
  bin=${DOWNSHIFT_BIN_DIR:-$HOME/.local/bin}
  case $url in @*) fail "set DOWNSHIFT_RELEASE_URL, or use the install.sh of a release" ;; esac

  case $(uname -m) in
    x86_64 | amd64) cpu=x86_64 ;;
    arm64 | aarch64) cpu=aarch64 ;;
    *) fail "there is no executable for a $(uname -m) processor" ;;
  esac
  case $(uname -s) in
    Linux) archive=downshift-$cpu-unknown-linux-gnu.tar.gz ;;
    Darwin) archive=downshift-$cpu-apple-darwin.tar.gz ;;
    *) fail "there is no executable for $(uname -s); on Windows use install.ps1" ;;
  esac

  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
  for file in "$archive" SHA256SUMS; do
    curl --proto '=https,file' -fsSL -o "$work/$file" "$url/$file" || fail "cannot download $url/$file"
  done

  expected=$(awk -v name="$archive" '$2 == name { print $1 }' "$work/SHA256SUMS")
  actual=$({ sha256sum 2>/dev/null || shasum -a 256; } <"$work/$archive" | cut -d ' ' -f 1)
  [ -n "$expected" ] || fail "SHA256SUMS does not list $archive"
  [ "$expected" = "$actual" ] || fail "the checksum of $archive is wrong, so nothing was installed"

  tar -xzf "$work/$archive" -C "$work" downshift
  mkdir -p "$bin"
  bin=$(cd "$bin" && pwd)
  draft=$bin/.downshift.$$
  trap 'rm -rf "$work" "$draft"' EXIT

  cp "$work/downshift" "$draft"
  launcher "$draft" >"$work/launcher"
  version=$(sh "$work/launcher" version) || fail "the executable cannot start here, so nothing was installed"
  # A rename is atomic, so a hook that starts meanwhile gets the old file or the new.
  mv -f "$draft" "$bin/downshift-standalone"
  launcher "$bin/downshift-standalone" >"$draft"
  chmod 755 "$draft"
  mv -f "$draft" "$bin/downshift"

  echo "Installed $version in $bin"
  case :$PATH: in *:"$bin":*) ;; *) echo "Add that folder to your PATH." ;; esac
  echo "Next: 'downshift replay' shows what it would have done, and 'downshift setup' turns it on."
}

main
