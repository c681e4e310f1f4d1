#!/usr/bin/env bash
# A scan split over a job array, whose tasks need no MPI and can start at different times:
#   array=$(sbatch --parsable jobs/array.sbatch [CONFIG.toml [more options]])
#   sbatch --dependency=afterany:"$array" jobs/merge.sbatch [the same arguments]
# To repeat the tasks that the merge names as missing, submit them alone: sbatch --array=2,4 ...
#SBATCH --job-name=tutti-scan
#SBATCH --array=1-4
#SBATCH --ntasks=1
#SBATCH --cpus-per-task=8
#SBATCH --time=02:00:00
set -euo pipefail

# PARTS is the size of the whole array, also when only some of its tasks are submitted.
exec "${TUTTI:-build/tutti}" run "${1:-configs/runs/scan.toml}" "${@:2}" \
    --part "$SLURM_ARRAY_TASK_ID/${PARTS:-4}"
