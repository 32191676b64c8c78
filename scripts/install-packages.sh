#!/usr/bin/env bash
# Installs the Debian packages that some jobs need and the system lacks, and says which.
# Usage: install-packages.sh JOB...
set -euo pipefail
source "$(dirname "$0")/common.sh"

packages_for() {
  case $1 in
    build) echo g++ puredata-dev libeigen3-dev libhwy-dev libcsv-dev libb64-dev \
      libfast-float-dev libutfcpp-dev nlohmann-json3-dev ;;
    pd) echo puredata-core puredata-extra ;;
    gui) if has_display; then echo puredata-gui; fi ;;
    package) echo zip ;;
    arm64) echo g++-aarch64-linux-gnu dpkg-dev ;;
    windows) echo g++-mingw-w64-x86-64-posix dpkg-dev ;;
    test) echo doctest-dev librapidcheck-dev qemu-user unzip ;;
    test-window) echo dpkg-dev xz-utils tk xvfb puredata-gui fonts-dejavu-core ;;
    test-arm64) echo doctest-dev qemu-user ;;
    test-windows) echo doctest-dev wine wine64 ;;
    bench) echo libaubio-dev libnanoflann-dev liblinear-dev libsvm-dev libfaiss-dev liblapack-dev ;;
    fuzz) echo clang libclang-rt-dev ;;
    lint) echo clang-format clang-tidy ;;
    *) fail "unknown job '$1'" ;;
  esac
}

is_installed() {
  [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$1" 2>/dev/null) == installed* ]]
}

wanted=()
for job in "$@"; do
  packages=$(packages_for "$job")
  for package in $packages; do wanted+=("$package"); done
done

if ! command -v apt-get >/dev/null; then
  echo "No apt here, so nothing is installed. In Debian's names, this needs: ${wanted[*]}"
  exit 0
fi

missing=()
for package in "${wanted[@]}"; do
  is_installed "$package" || missing+=("$package")
done
if [[ ${#missing[@]} -eq 0 ]]; then exit 0; fi

apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120)
if [[ $EUID -ne 0 ]]; then
  command -v sudo >/dev/null || fail "there is no sudo; as root, run: apt-get install ${missing[*]}"
  apt=(sudo "${apt[@]}")
fi

echo "Installing ${missing[*]}"
# One broken source of someone else's should not stop us; a missing package still does.
"${apt[@]}" update || echo "Going on with the package lists that apt has"
"${apt[@]}" install --no-install-recommends "${missing[@]}" >/dev/null
