#!/usr/bin/env bash
# Builds tutti and runs its tests. Arguments go to ctest.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/setup.sh tests
ctest --test-dir build --output-on-failure --no-tests=error "$@"
