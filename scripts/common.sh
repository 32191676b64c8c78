# shellcheck shell=bash
# Functions that the scripts share.

fail() {
  echo "$(basename "$0"): $*" >&2
  exit 1
}

has_display() {
  [[ -n ${DISPLAY:-} ]]
}
