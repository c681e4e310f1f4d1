#!/usr/bin/env bash
# Builds tutti and extends the bundled example. The results go to out/demo.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/setup.sh
set -x
build/tutti extend --model configs/egfr/model.csv --events configs/egfr/events.csv \
    --properties configs/egfr/properties.tsv -o out/demo
