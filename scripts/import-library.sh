#!/usr/bin/env bash
# For Windows: makes NAME.dll.a, which says that the functions of Pd's that some objects call are in
# NAME.dll.
# Usage: import-library.sh TOOL-PREFIX PD-HEADERS NAME.dll.a OBJECT...
set -euo pipefail

tools=$1 headers=$2 library=$3
shift 3

pd_words=$(grep -h '^EXTERN' "$headers"/*.h | grep -oE '\w+' | sort -u)
{
  echo EXPORTS
  "${tools}nm" --undefined-only "$@" | sed -n 's/.* __imp_//p' | sort -u | comm -12 - <(echo "$pd_words")
} >"$library.def"
"${tools}dlltool" --input-def "$library.def" --dllname "$(basename "$library" .a)" --output-lib "$library"
