#!/usr/bin/env bash
# Unpacks a Pd for the tests into a folder, without installing it.
# Usage: fetch-pd.sh backports FOLDER   libpd, Pd and Pd64, which Debian 12 has only as backports
#        fetch-pd.sh arm64 FOLDER       Pd for arm64, with every library that it needs
set -euo pipefail
source "$(dirname "$0")/common.sh"

kind=$1 destination=$2
make_scratch
echo "Fetching Pd ($kind) into $destination"

if [[ $kind == arm64 ]]; then
  prepare_apt "$scratch" deb "$(debian_suite)" -o APT::Architecture=arm64 -o APT::Architectures=arm64
  "${apt[@]}" install --download-only --no-install-recommends puredata-core libstdc++6 >/dev/null
  unpacked=$scratch/root
else
  suite=$(debian_suite)
  prepare_apt "$scratch" deb "${suite/bookworm/bookworm-backports}"
  (cd "$scratch/cache/archives" && "${apt[@]}" download libpd0 libpd-dev puredata-dev \
    puredata-core puredata64-core puredata-extra)
  unpacked=$scratch/root/usr
fi

for package in "$scratch"/cache/archives/*.deb; do dpkg -x "$package" "$scratch/root"; done
replace_folder "$unpacked" "$destination"
