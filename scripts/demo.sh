#!/usr/bin/env bash
# Builds tutti, and goes from four illustrative texts to a checked model. Results go to out/demo.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/setup.sh
set -x
build/tutti run configs/demo/pipeline.toml
