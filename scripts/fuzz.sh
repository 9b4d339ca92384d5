#!/bin/sh
# Fuzzes each named reader, or all of them, and leaves any input that fails in fuzz/artifacts.
# Usage: scripts/fuzz.sh SECONDS [TARGET...]
set -eu
cd "$(dirname "$0")/.."
PATH=$PWD/.tools/bin:$PATH
seconds=${1:?Usage: scripts/fuzz.sh SECONDS [TARGET...]}
shift

scripts/tools.sh cargo-fuzz
python3 fuzz/seed.py
# The same versions as the product's.
cp Cargo.lock fuzz/
# Sanitizers need a nightly Rust, and the readers have no unsafe code for them to find.
cargo fuzz build --sanitizer none --codegen-units 16 --debug-assertions

targets=${*:-$(cargo fuzz list)}
failed=
for target in $targets; do
  cargo fuzz run --sanitizer none --codegen-units 16 --debug-assertions "$target" -- \
    -max_total_time="$seconds" -timeout=10 -rss_limit_mb=1024 -max_len=16384 -dict=fuzz/corpus/words.dict \
    -verbosity=0 -print_final_stats=1 ||
    failed="$failed $target"
done
[ -z "$failed" ] || { echo "Failed:$failed" >&2 && exit 1; }
