#!/usr/bin/env bash
# Makes BUILD/packages/: a Deken package with both binaries, one with the sources, and for each a
# list of the objects and a checksum.
# Usage: SOUND_LIBRARIES=FOLDER package.sh BUILD SYSTEM-PROCESSOR BINARY-32 BINARY-64 FILE...
set -euo pipefail
source "$(dirname "$0")/common.sh"

build=$1 platform=$2
shift 2
version=$(sed -n 's/.* version = "\(.*\)";/\1/p' core/base/version.hpp)
mkdir -p "$build/packages"
packages=$(cd "$build/packages" && pwd)
make_scratch

# Usage: pack ARCHITECTURES, once $scratch/discern holds the contents.
pack() {
  local name="discern[v$version]$1.dek"
  (cd "$scratch" && zip -qrX package.zip discern && rm -r discern)
  mv "$scratch/package.zip" "$packages/$name"
  # The README's table of objects, as a name, a tab and a description.
  sed -n 's/^| `\[\(discern[^]]*\)\]` | \(.*\) |$/\1'$'\t''\2/p' README.md >"$packages/$name.txt"
  sha256sum <"$packages/$name" | cut -d' ' -f1 >"$packages/$name.sha256"
  echo "Made $build/packages/$name"
}

copy_files "$build/discern" "$scratch/discern" "$@"
"${STRIP:-strip}" -x "$scratch/discern/$1" "$scratch/discern/$2"
pack "($platform-32)($platform-64)"

# With the sound libraries, the sources build where Debian's mirror is out of reach.
mkdir -p "$scratch/discern/.deps"
cp -RH "$SOUND_LIBRARIES" "$scratch/discern/.deps/sound"
cp -R Makefile ./*.md LICENSE .ci .clang-* core docs examples externals help-patches licenses make \
  scripts tests "$scratch/discern"
pack "(Sources)"
