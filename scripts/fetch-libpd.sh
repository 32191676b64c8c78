#!/usr/bin/env bash
# Unpacks libpd, with the Pd program and extra objects of the same version, into a folder.
# Debian 12 has libpd only in its backports, so apt runs here on a private list of sources and
# private state: it needs no root and leaves the system's own Pd and sources as they are.
# Usage: fetch-libpd.sh FOLDER
set -euo pipefail

destination=${1:?usage: fetch-libpd.sh FOLDER}
packages=(libpd0 libpd-dev puredata-dev puredata-core puredata-extra)

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir -p "$scratch"/{lists/partial,cache,root}

apt_options=(-qq)
if ! apt-cache show libpd-dev >/dev/null 2>&1; then
  # shellcheck disable=SC2016  # $(REPO_URI) is a field of apt's, not a command
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Codename: bookworm' 'Origin: Debian' |
    sed -n 1p)
  if [[ -z $mirror ]]; then
    echo "apt knows neither libpd-dev nor a Debian 12 mirror; run 'apt-get update'," \
      "or pass PD_PREFIX=FOLDER to make if libpd is installed there" >&2
    exit 1
  fi
  echo "deb $mirror bookworm-backports main" >"$scratch/sources.list"
  apt_options+=(
    -o "Dir::Etc::sourcelist=$scratch/sources.list" -o Dir::Etc::sourceparts=-
    -o "Dir::State::lists=$scratch/lists" -o "Dir::Cache=$scratch/cache"
  )
  packages=("${packages[@]/%//bookworm-backports}")
  private_sources=yes
fi

# Under root, apt downloads as the user _apt, who must be able to write here.
if [[ $EUID -eq 0 ]]; then chown -R _apt "$scratch"; fi

echo "Fetching ${packages[*]} into $destination"
if [[ -v private_sources ]]; then apt-get "${apt_options[@]}" update; fi
(cd "$scratch" && apt-get "${apt_options[@]}" download "${packages[@]}")
for package in "$scratch"/*.deb; do dpkg -x "$package" "$scratch/root"; done

rm -rf "$destination"
mkdir -p "$(dirname "$destination")"
mv "$scratch/root/usr" "$destination"
