#!/usr/bin/env bash
# Runs a fuzzer from its seeds, within the memory and time that a small input may take.
#
# Usage: run.sh PROGRAM fresh|kept [LIBFUZZER_FLAG...]
# A kept corpus grows from run to run. It, and any input that fails, lie in PROGRAM.corpus.
set -euo pipefail

program=$1
corpus=$program.corpus/$2
[[ $2 == kept ]] || rm -rf "$program.corpus/fresh"
mkdir -p "$corpus"
exec "$program" "--write-seeds=$corpus" -max_len=65536 -malloc_limit_mb=128 -rss_limit_mb=1536 \
  -timeout=60 -reload=0 -verbosity=0 -print_final_stats=1 "-artifact_prefix=$program.corpus/" \
  "${@:3}" "$corpus"
