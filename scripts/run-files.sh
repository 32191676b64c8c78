#!/usr/bin/env bash
# Trains a classifier in Pd on one file, tests it on another, and prints confusion and accuracy.
# Usage: run-files.sh BUILD 'OBJECT [FLAGS]' TRAINING-FILE TEST-FILE
set -euo pipefail
scripts=$(dirname "$0")
source "$scripts/common.sh"

build=$1 object=$2 training_file=$3 test_file=$4

[[ -n $training_file && -n $test_file ]] ||
  fail "two files are needed, as in: make run DATA=train.csv TEST=test.csv"
for file in "$training_file" "$test_file"; do
  [[ -f $file ]] || fail "there is no file '$file'"
done

# A file's full path as one Pd symbol.
path_symbol() {
  realpath --no-symlinks -- "$1" | sed 's/[\\ ,;$]/\\&/g'
}

messages="train-and-test object $object -backup 0 -keep 0;
  train-and-test read $(path_symbol "$training_file");
  train-and-test evaluate $(path_symbol "$test_file");
  pd quit"

run_pd_batch "$(realpath "$build")" "$scripts/train-and-test.pd" "$messages" |
  awk -f "$scripts/report.awk" || fail "[$object] gave no result"
