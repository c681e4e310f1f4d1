#!/usr/bin/env bash
# One process, with a thread on each core that Slurm grants. From the repository's root:
#   sbatch jobs/one-node.sbatch [CONFIG.toml [more options]]
# Set TUTTI if the program is not at build/tutti.
#SBATCH --job-name=tutti
#SBATCH --nodes=1
#SBATCH --ntasks=1
#SBATCH --cpus-per-task=16
#SBATCH --time=01:00:00
set -euo pipefail

# With exec, the SIGTERM at the time limit reaches tutti, which then saves a checkpoint.
exec "${TUTTI:-build/tutti}" run "${1:-configs/runs/extend.toml}" "${@:2}"
