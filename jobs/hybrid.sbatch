#!/usr/bin/env bash
# MPI ranks across nodes, with OpenMP threads in each. From the repository's root:
#   sbatch jobs/hybrid.sbatch [CONFIG.toml [more options]]
# One or two ranks on each node, with many threads, keep rank 0's messages few.
#SBATCH --job-name=tutti
#SBATCH --nodes=4
#SBATCH --ntasks-per-node=2
#SBATCH --cpus-per-task=16
#SBATCH --time=04:00:00
set -euo pipefail

# srun does not inherit --cpus-per-task. "srun --mpi=list" shows what your site offers for pmix.
# --kill-on-bad-exit ends the job if a rank is killed, for which the others would wait.
srun --mpi=pmix --kill-on-bad-exit --cpus-per-task="${SLURM_CPUS_PER_TASK:-1}" \
    "${TUTTI:-build/tutti}" run "${1:-configs/runs/screen.toml}" "${@:2}"
