#!/usr/bin/env bash
# Builds a Pd for the tests, with its window and its extra objects, but for no sound card.
# Usage: build-pd.sh SOURCE FOLDER   leaves SOURCE as it is, and makes FOLDER/bin/pd
set -euo pipefail
source "$(dirname "$0")/common.sh"

pd_source=$1 destination=$2
make_scratch
echo "Building Pd into $destination"

mkdir -p "$scratch"/pd/{bin,obj}
cp -R "$pd_source"/{src,extra,tcl,po,font,doc} "$scratch/pd"
# Without ALSA it needs no library, and at -O1 it builds sooner. Our own MAKEFLAGS would switch off
# the built-in rules that its makefiles use.
MAKEFLAGS='' make -s -j"$("$(dirname "$0")/count-jobs.sh")" -C "$scratch/pd/src" -f makefile.gnu \
  ALSA=false CODECFLAGS='-O1 -ffast-math' bin externs >"$scratch/log" 2>&1 ||
  fail "Pd did not build: $(tail -n 20 "$scratch/log")"
rm -r "$scratch/pd/obj"
replace_folder "$scratch/pd" "$destination"
