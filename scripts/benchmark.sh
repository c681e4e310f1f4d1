#!/usr/bin/env bash
# Builds tutti and prints the figures of docs/performance.md. Arguments name groups of benchmarks.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/setup.sh tests
build/tests/tutti_benchmarks "$@"
