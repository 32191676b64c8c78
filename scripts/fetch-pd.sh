#!/usr/bin/env bash
# Unpacks a Pd for the tests into a folder, without installing it.
# Usage: fetch-pd.sh backports FOLDER   libpd, Pd and Pd64, which Debian 12 has only as backports
#        fetch-pd.sh arm64 FOLDER       Pd for arm64, with every library that it needs
#        fetch-pd.sh source FOLDER      the source of the newest Pd in any of Debian's suites
set -euo pipefail
source "$(dirname "$0")/common.sh"

kind=$1 destination=$2
make_scratch
echo "Fetching Pd ($kind) into $destination"

if [[ $kind == arm64 ]]; then
  prepare_apt "$scratch" deb "$(debian_suite)" -o APT::Architecture=arm64 -o APT::Architectures=arm64
  "${apt[@]}" install --download-only --no-install-recommends puredata-core libstdc++6 >/dev/null
  unpacked=$scratch/root
elif [[ $kind == source ]]; then
  # apt picks the highest version, which is at times in backports before it is in unstable.
  prepare_apt "$scratch" deb-src "stable stable-backports testing unstable"
  (cd "$scratch/cache/archives" && "${apt[@]}" source --download-only puredata >/dev/null)
  unpacked=$scratch/root
  # Debian's patches suit its own file layout; without them this is the Pd that users download.
  dpkg-source --no-check --skip-patches -x "$scratch"/cache/archives/*.dsc "$unpacked" >/dev/null
  echo "It is Pd $(dpkg-parsechangelog --file "$unpacked/debian/changelog" --show-field Version)"
else
  suite=$(debian_suite)
  prepare_apt "$scratch" deb "${suite/bookworm/bookworm-backports}"
  (cd "$scratch/cache/archives" && "${apt[@]}" download libpd0 libpd-dev puredata-dev \
    puredata-core puredata64-core puredata-extra)
  unpacked=$scratch/root/usr
fi

shopt -s nullglob
for package in "$scratch"/cache/archives/*.deb; do dpkg -x "$package" "$scratch/root"; done
replace_folder "$unpacked" "$destination"
