#!/usr/bin/env bash
# Puts the library's files into a Pd folder, or takes them out. Any other file there stays.
# Usage: install.sh copy|remove DESTDIR PDLIBDIR BUILT-FOLDER BINARY FILE...
set -euo pipefail
source "$(dirname "$0")/common.sh"

action=$1 destdir=$2 pdlibdir=$3 built=$4 binary=$5
shift 5
[[ -n $pdlibdir ]] || fail "name Pd's folder for externals with PDLIBDIR=FOLDER"
# Not every shell expands the ~ in PDLIBDIR=~/folder.
if [[ $pdlibdir == \~/* ]]; then pdlibdir=$HOME/${pdlibdir:2}; fi
folder=$destdir$pdlibdir/discern
if [[ -e $folder/Makefile && -d $folder/core ]]; then
  fail "$folder holds the sources; move them elsewhere first, or name another PDLIBDIR"
fi

if [[ $action == copy ]]; then
  copy_files "$built" "$folder" "$binary" "$@"
  echo "Installed in $folder"
  exit
fi

[[ -f $folder/$binary ]] || fail "there is nothing to remove: $folder holds no $binary"
rm "$folder/$binary"
for other in "$folder"/discern.{pd_*,*so,*dll}; do
  if [[ -f $other ]]; then
    echo "Removed $binary. The patches stay, for $other"
    exit
  fi
done
for file in "$@"; do
  rm -f "$folder/$file"
  rmdir "$(dirname "$folder/$file")" 2>/dev/null || true # only once it is empty
done
rmdir "$folder" 2>/dev/null || true
echo "Removed from $folder"
