#!/usr/bin/env bash
# Copies the C sources of miniaudio, PFFFT and Speex's resampler into a folder, from Debian 13's
# source packages. Debian 12 has no miniaudio, and neither has PFFFT but within WebRTC.
# Usage: fetch-sound-libraries.sh FOLDER
set -euo pipefail
source "$(dirname "$0")/common.sh"

destination=$1
command -v apt-get >/dev/null ||
  fail "there is no apt to fetch $destination with; copy that folder from the sources package"
make_scratch
echo "Fetching miniaudio, PFFFT and Speex's resampler into $destination"
prepare_apt "$scratch" deb-src trixie

mkdir "$scratch/root"
(
  cd "$scratch/cache/archives"
  "${apt[@]}" source --download-only miniaudio speexdsp webrtc-audio-processing >/dev/null
  for archive in *.orig.tar.gz; do tar -xf "$archive"; done
  cp miniaudio-*/miniaudio.h webrtc-*/webrtc/third_party/pffft/src/pffft.[ch] \
    speexdsp-*/libspeexdsp/{arch.h,resample.c,resample_{neon,sse}.h} \
    speexdsp-*/include/speex/speex_resampler.h "$scratch/root"
)
replace_folder "$scratch/root" "$destination"
