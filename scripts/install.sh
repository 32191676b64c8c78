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

if [[ $action == copy ]]; then
  copy_files "$built" "$folder" "$binary" "$@"
  echo "Installed in $folder"
  exit
fi

[[ -d $folder ]] || fail "there is nothing to remove: $folder does not exist"
cd "$folder"
rm -f "$binary"
for other in discern.pd_* discern.*so discern.*dll; do
  if [[ -f $other ]]; then
    echo "Removed $binary. The patches stay in $folder, for $other"
    exit
  fi
done
rm -f "$@"
cd "$OLDPWD"
find "$folder" -depth -type d -empty -delete
echo "Removed from $folder"
