#!/usr/bin/env bash
# A job longer than the time limit. Shortly before it, Slurm signals this script; tutti saves a
# checkpoint and stops, and the job is queued again, to go on from there:
#   sbatch jobs/requeue.sbatch [CONFIG.toml [more options]]
#SBATCH --job-name=tutti
#SBATCH --ntasks=8
#SBATCH --cpus-per-task=8
#SBATCH --time=04:00:00
#SBATCH --signal=B:USR1@120
#SBATCH --requeue
#SBATCH --open-mode=append
set -uo pipefail

srun --mpi=pmix --kill-on-bad-exit --cpus-per-task="${SLURM_CPUS_PER_TASK:-1}" \
    "${TUTTI:-build/tutti}" run "${1:-configs/runs/long.toml}" "${@:2}" &
step=$!

# A trap runs only while the shell waits, and cuts that wait short. srun passes the signal on.
signalled=false
trap 'signalled=true; kill -USR1 "$step"' USR1
wait "$step"
status=$?
if $signalled; then
    wait "$step"
    status=$?
    ((status == 0)) || scontrol requeue "$SLURM_JOB_ID"
fi
exit "$status"
