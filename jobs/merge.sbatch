#!/usr/bin/env bash
# Makes one table of the parts that jobs/array.sbatch computed, or names those that are missing.
#SBATCH --job-name=tutti-merge
#SBATCH --ntasks=1
#SBATCH --cpus-per-task=1
#SBATCH --time=00:20:00
set -euo pipefail

exec "${TUTTI:-build/tutti}" run "${1:-configs/runs/scan.toml}" "${@:2}" --merge "${PARTS:-4}"
