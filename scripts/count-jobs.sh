#!/usr/bin/env bash
# Prints how many compilers to run at once: one for each core, if there is 1.5 GB of memory for each.
cores=$(getconf _NPROCESSORS_ONLN)
room=$(($(getconf _PHYS_PAGES) / 1024 * $(getconf PAGESIZE) / 1500000))
echo $((room < 1 ? 1 : room < cores ? room : cores))
