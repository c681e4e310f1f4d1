#!/usr/bin/env bash
# Builds tutti and prints the figures of docs/performance.md. Arguments name groups of benchmarks;
# "python" stands alone.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/setup.sh tests
if [[ $* == python ]]; then
    python=$(sed -n 's/^_\?Python_EXECUTABLE:[A-Z]*=//p' build/CMakeCache.txt | head -1)
    PYTHONPATH=build/python exec "$python" tests/benchmarks/through_python.py build/tutti
fi
build/tests/tutti_benchmarks "$@"
