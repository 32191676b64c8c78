#!/usr/bin/env bash
# Runs smoke.pd in some Pd, and fails unless its console is expected.txt.
# Usage: run.sh teach FOLDER NAME PD...   teaches, and saves the patch and files as NAME in FOLDER
#        run.sh open FOLDER NAME PD...    opens that patch, then reads those files into a new one
set -euo pipefail

action=$1 folder=$2 name=$3
shift 3
pd=("$@")
here=$(dirname "$0")
mkdir -p "$folder"
folder=$(realpath "$folder")
cp "$here/smoke.pd" "$folder"

# Usage: check PATCH MESSAGES
check() {
  XDG_CACHE_HOME=$folder "${pd[@]}" -batch -noprefs -nostdpath -nosound -nomidi -nrt \
    -open "$folder/$1" -send "$2" 2>&1 | grep -v '^discern .* kernels)$\|^saved to: \|biggest amplitude' |
    LC_ALL=C sort | diff "$here/expected.txt" -
  echo "smoke: $action $name: $1 answers as expected"
}

if [[ $action == teach ]]; then
  check smoke.pd "smoke teach; smoke-file write $name; smoke save $name.pd; smoke ask"
else
  check "$name.pd" "smoke ask"
  check smoke.pd "smoke-file read $name; smoke ask"
fi
