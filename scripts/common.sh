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

# Usage: prepare_apt SCRATCH TYPE 'SUITE...' [APT-OPTION...]
# Sets the array `apt` to an apt-get that has sources and state of its own, from the system's Debian
# mirror. It needs no root, and leaves the system's packages and sources as they are.
prepare_apt() {
  local scratch=$1 type=$2 suites=$3 suite mirror
  shift 3
  # shellcheck disable=SC2016  # $(REPO_URI) is a field of apt's, not a command
  mirror=$(apt-get indextargets --format '$(REPO_URI)' "Codename: $(debian_suite)" 'Origin: Debian' |
    sed -n 1p)
  # Where apt has no lists yet, as in a fresh container, its sources still name the mirror.
  # shellcheck disable=SC2016
  [[ -n $mirror ]] || mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' \
    "Release: $(debian_suite)" 'Component: main' | sed -n '\|/debian/$|p' | sed -n 1p)
  [[ -n $mirror ]] || fail "apt knows no mirror of Debian $(debian_suite); run 'apt-get update'"
  mkdir -p "$scratch"/{lists/partial,cache/archives/partial}
  for suite in $suites; do echo "$type $mirror $suite main"; done >"$scratch/sources.list"
  touch "$scratch/status"
  # Under root, apt downloads as the user _apt, who must be able to write here.
  if [[ $EUID -eq 0 ]]; then chown -R _apt "$scratch"; fi
  apt=(apt-get -qq -o "Dir::Etc::sourcelist=$scratch/sources.list" -o Dir::Etc::sourceparts=-
    -o "Dir::State::lists=$scratch/lists" -o "Dir::State::status=$scratch/status"
    -o "Dir::Cache=$scratch/cache" "$@")
  # A suite may be gone, or signed with a key that this Debian lacks; a missing package still fails.
  "${apt[@]}" update || echo "Going on with the suites that apt could read and verify"
}

# The code name of this Debian, such as bookworm.
debian_suite() {
  sed -n 's/^VERSION_CODENAME=//p' /etc/os-release
}

# Sets `scratch` to a temporary folder that lasts as long as the script.
make_scratch() {
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
}

# Usage: replace_folder NEW DESTINATION
replace_folder() {
  rm -rf "$2"
  mkdir -p "$(dirname "$2")"
  mv "$1" "$2"
}

# Usage: copy_files FROM TO FILE...
# `install` replaces a file in place of writing into it, so a Pd that is running keeps its own.
copy_files() {
  local from=$1 to=$2 file
  shift 2
  for file in "$@"; do
    install -d "$(dirname "$to/$file")"
    install -m 644 "$from/$file" "$to/$file"
  done
}
