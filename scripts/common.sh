# shellcheck shell=bash
# Functions that the scripts share.

fail() {
  echo "$(basename "$0"): $*" >&2
  exit 1
}

has_display() {
  [[ -n ${DISPLAY:-} ]]
}

# Prints the Pd program to run: $PD, or the one on the path.
find_pd() {
  command -v "${PD:-pd}" || fail "cannot find '${PD:-pd}'; name your Pd with PD=/path/to/pd"
}

# Usage: run_pd_batch BUILD PATCH MESSAGES
# Runs a patch without window or sound card, as fast as it goes, and prints Pd's console.
run_pd_batch() {
  local pd
  pd=$(find_pd) || exit
  "$pd" -batch -noprefs -nosound -nomidi -nrt -path "$1" -open "$2" -send "$3" 2>&1
}
