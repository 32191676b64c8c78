#!/usr/bin/env bash
# Fuzzes each file reader, starting from the test fixtures. A finding is saved as FOLDER/READER-crash-*.
# Usage: fuzz.sh PROGRAM FOLDER SECONDS READER...
set -euo pipefail
program=$1 folder=$2 seconds=$3
shift 3
fixtures=$(dirname "$0")/../tests/fixtures

mkdir -p "$folder/seeds"
pair() { { cat "$fixtures/imports/$1"; printf '\f\f'; cat "$fixtures/imports/$2"; } >"$folder/seeds/$1-$2"; }
pair dataset.json labelset.json
pair timbreid.timid clusters.clu
pair timbreid.txt clusters.txt
pair timbreid-0.6.txt clusters-0.6.txt
pair drums.arff drums.txt
{ cat "$fixtures/regression/inputs.json"; printf '\f\f'; cat "$fixtures/regression/outputs.json"; } >"$folder/seeds/two-datasets"
for patch in "$fixtures"/version-1/*.pd; do
  tr -d '\n' <"$patch" | grep -o ' _[A-Za-z0-9+/=]*' | tr -d ' _\n' | base64 -d >"$folder/seeds/$(basename "$patch")"
done
# Version 2 has a head, in numbers of 19 bits that end with a mark, and then its rows.
for patch in "$fixtures"/version-2/saved-*.pd; do
  perl -MMIME::Base64 -0777 -ne '
    s/\n/ /g;
    my $bits = join "", map { substr unpack("b32", pack "V", $_), 0, 19 } map { split } /state head ([^;]*)/g;
    my $head = pack "b*", $bits;
    $head =~ s/\x01\0*\z//;
    print $head, "\f\f", map { decode_base64 $_ } /state data +_([^;]*)/g;
  ' "$patch" >"$folder/seeds/version-2-$(basename "$patch")"
done

for reader in "$@"; do
  mkdir -p "$folder/$reader"
  DISCERN_FUZZ=$reader "$program" -max_total_time="$seconds" -max_len=16384 -timeout=60 -verbosity=0 \
    -print_final_stats=1 -artifact_prefix="$folder/$reader-" "$folder/$reader" "$folder/seeds" "$fixtures"
done
