#!/usr/bin/env bash
# Opens the first tutorial if there is a display. Otherwise runs the drum demo and prints its results.
# Usage: run-demo.sh BUILD
set -euo pipefail
source "$(dirname "$0")/common.sh"

build=$(realpath "$1")
patch=$build/discern/drum-demo.pd

if has_display; then
  pd=$(find_pd)
  exec "$pd" -path "$build" -open "$build/discern/tutorials/play-1-drums.pd"
fi

console=$(run_pd_batch "$build" "$patch" 'drum-demo batch')
echo "$console"
grep -q '^recognised [1-9]' <<<"$console" || fail "the demo recognised nothing"
