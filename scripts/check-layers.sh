#!/usr/bin/env bash
# Fails if a folder includes one below it in the table of docs/architecture.md, or one that is not
# in that table, or if the core includes a header of Pd's.
# Usage: check-layers.sh CHECKOUT
set -euo pipefail
cd "$1"

find core externals -type f -exec awk '
  function folder_of(path, parts) {
    split(path, parts, "/")
    return parts[1] == "core" ? "core/" parts[2] : parts[1]
  }
  function complain(problem) {
    print FILENAME ":" FNR ": " problem
    failed = 1
  }

  FILENAME == "docs/architecture.md" {
    if (match($0, /^\| `(core\/[a-z]+|externals)` /)) rank[substr($0, 4, RLENGTH - 5)] = ++ranks
    next
  }
  FNR == 1 { own = folder_of(FILENAME) }
  FNR == 1 && !(own in rank) { complain(own " is not in the table of docs/architecture.md") }

  match($0, /^[ \t]*#[ \t]*include[ \t]*[<"]/) {
    header = substr($0, RLENGTH + 1)
    sub(/[>"].*/, "", header)
    if (header ~ /(^|\/)([gmsxz]_[a-z_]+\.h)$/ && own != "externals") {
      complain("the core must not include Pd'\''s " header)
    } else if ($0 ~ /"/ || header ~ /^(core|externals|tests)\//) {
      used = folder_of(header)
      if (!(used in rank) || header ~ /\.\./ || (own in rank && rank[used] > rank[own])) {
        complain(own " must not include " header)
      }
    }
  }
  END { exit failed }
' docs/architecture.md {} +
