#!/usr/bin/env bash
# Builds with the address and undefined-behaviour sanitizers, into build-sanitized/.
#   scripts/sanitize.sh test [CTEST ARGUMENTS]   runs the tests there
#   scripts/sanitize.sh fuzz SECONDS [PARSER...] fuzzes each parser, or all, for that long
set -euo pipefail
cd "$(dirname "$0")/.."

mode=${1:?say test or fuzz}
shift
scripts/setup.sh tests sanitize
cmake -S . -B build-sanitized -G Ninja --log-level=WARNING -DTUTTI_TESTS=ON -DTUTTI_SANITIZE=ON \
    -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_CXX_FLAGS_RELEASE='-O1 -g1'
cmake --build build-sanitized --target tutti_tests tutti_fuzz

if [[ $mode == test ]]; then
    # Open MPI and Graphviz never free what they set up.
    ASAN_OPTIONS=detect_leaks=0 ctest --test-dir build-sanitized --output-on-failure "$@"
    exit
fi

cd build-sanitized
seconds=${1:?say how many seconds}
shift
# Without a parser's name, the program writes each one's first inputs under corpus/.
tests/tutti_fuzz
parsers=("$@")
(($# > 0)) || mapfile -t parsers < <(ls corpus)
for parser in "${parsers[@]}"; do
    PARSER=$parser tests/tutti_fuzz "corpus/$parser" -max_total_time="$seconds" -timeout=10 \
        -artifact_prefix="$parser-" -verbosity=0 -print_final_stats=1
done
