#!/usr/bin/env bash
# Gives a cross compiler our libraries: links to the header-only ones, without the rest of this
# system's headers, and libcsv and libb64 built from Debian's sources.
# Usage: fetch-sysroot.sh TOOL-PREFIX FOLDER
set -euo pipefail
source "$(dirname "$0")/common.sh"

tools=$1 destination=$2
make_scratch
echo "Building libcsv and libb64 into $destination"
prepare_apt "$scratch" deb-src "$(debian_suite)"

mkdir -p "$scratch"/root/{include,lib}
ln -s /usr/include/{b64,csv.h,doctest,fast_float,hwy,nlohmann,utf8} "$scratch/root/include"
(
  cd "$scratch"
  "${apt[@]}" source libcsv libb64 >/dev/null # with Debian's fixes applied
  "${tools}gcc" -O2 -fPIC -fsigned-char -Iroot/include -c libcsv-*/libcsv.c libb64-*/src/c{en,de}code.c
  "${tools}ar" qcs root/lib/libcsv.a libcsv.o
  "${tools}ar" qcs root/lib/libb64.a cencode.o cdecode.o
)
replace_folder "$scratch/root" "$destination"
