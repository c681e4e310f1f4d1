#!/usr/bin/env bash
# Runs the scripts in jobs/ under a real one-node Slurm, which it starts and stops in a network
# namespace of its own. It needs root, and skips without.
set -euo pipefail
cd "$(dirname "$0")/.."

if [[ ${1:-} != --inside ]]; then
    if ((EUID != 0)) || ! unshare --net true 2>/dev/null; then
        echo "Slurm tests skipped: they need root, and the right to make a network namespace."
        exit 0
    fi
    scripts/setup.sh tests slurm
    exec unshare --net "$PWD/scripts/test-slurm.sh" --inside
fi

export TUTTI=$PWD/build/tutti
work=$(mktemp -d)
chmod 755 "$work"
cp -r configs jobs "$work"
cd "$work"

stop_slurm() {
    local status=$? pid_file
    ((status == 0)) || tail -n 20 ./*.out ./*.log || true
    scancel --partition=test 2>/dev/null || true
    for pid_file in ./*.pid; do
        [[ -s $pid_file ]] && kill "$(<"$pid_file")"
    done
    sleep 1
    rm -rf "$work"
    exit "$status"
}

# Retries a command for up to two minutes.
await() {
    local attempt
    for ((attempt = 0; attempt < 600; ++attempt)); do
        "$@" && return
        sleep 0.2
    done
    echo "Gave up waiting for: $*" >&2
    return 1
}

is_idle() { [[ $(sinfo --noheader --format=%T) == idle ]]; }
has_state() { scontrol show job "$1" | grep -q "JobState=$2"; }
has_checkpoint() { compgen -G "$1/.checkpoint-*/*.units" >/dev/null; }

start_slurm() {
    ip link set lo up
    ip address add 127.0.0.2/8 dev lo # name resolution wants an address besides 127.0.0.1
    export SLURM_CONF=$work/slurm.conf
    export OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 OMPI_MCA_oob_tcp_if_include=lo
    mkdir state spool
    echo CgroupPlugin=cgroup/v1 >cgroup.conf
    printf '%s\n' ClusterName=test 'SlurmctldHost=localhost(127.0.0.1)' SlurmUser=root \
        "AuthInfo=socket=$work/munge.sock,cred_expire=5" \
        CommunicationParameters=NoCtldInAddrAny,NoInAddrAny \
        "StateSaveLocation=$work/state" "SlurmdSpoolDir=$work/spool" \
        Slurm{ctld,d}LogFile="$work/slurm.log" \
        "SlurmctldPidFile=$work/slurmctld.pid" "SlurmdPidFile=$work/slurmd.pid" \
        ProctrackType=proctrack/linuxproc TaskPlugin=task/none \
        SelectType=select/cons_tres SelectTypeParameters=CR_CPU \
        SchedulerParameters=sched_interval=1,batch_sched_delay=0 SlurmdParameters=config_overrides \
        'NodeName=localhost NodeAddr=127.0.0.1 CPUs=2' \
        'PartitionName=test Nodes=localhost Default=YES State=UP' >slurm.conf
    mungekey --create --keyfile="$work/munge.key"
    munged --key-file="$work/munge.key" --socket="$work/munge.sock" --pid-file="$work/munged.pid" \
        --log-file="$work/munge.log" --seed-file="$work/munge.seed"
    slurmctld
    slurmd -N localhost
    await is_idle
}

# Every job must give exactly what the same file gives without Slurm.
expect_as_alone() {
    mv "out/$1" "out/$1.slurm"
    "$TUTTI" run "configs/runs/$1.toml" >/dev/null 2>&1
    diff -r "out/$1" "out/$1.slurm"
    echo "ok: $2"
}

trap stop_slurm EXIT
start_slurm

sbatch --quiet --wait --cpus-per-task=2 jobs/one-node.sbatch
expect_as_alone extend "one node"

sbatch --quiet --wait --nodes=1 --ntasks-per-node=2 --cpus-per-task=1 jobs/hybrid.sbatch
expect_as_alone screen "two ranks"

sbatch --quiet --wait --cpus-per-task=1 --array=1,2,4 jobs/array.sbatch
if sbatch --quiet --wait --output=merge.out jobs/merge.sbatch; then
    echo "The merge passed over a missing part." >&2
    exit 1
fi
grep -q -e '--part 3/4' merge.out
array=$(sbatch --parsable --cpus-per-task=1 --array=3 jobs/array.sbatch)
sbatch --quiet --wait --dependency=afterany:"$array" jobs/merge.sbatch
expect_as_alone scan "an array, with a part made up later"

job=$(sbatch --parsable --ntasks=2 --cpus-per-task=1 --output=requeue.out \
    jobs/requeue.sbatch configs/runs/long.toml --checkpoint-every 0.2)
await has_checkpoint out/long
scancel --batch --signal=USR1 "$job" # as Slurm does before the time limit
await has_state "$job" COMPLETED
scontrol show job "$job" | grep -q Restarts=1
grep -q 'stopped by a signal' requeue.out
grep -q 'resuming' requeue.out
expect_as_alone long "signalled, requeued and finished"

simulate=("$TUTTI" simulate --model configs/egfr/model.csv --json -o out/copies)
test "$(srun -n2 --mpi=none "${simulate[@]}" 2>copies.err | grep -c '"final"')" = 1
grep -q 'without MPI' copies.err
# shellcheck disable=SC2016  # the inner shell expands it
test "$(srun -n1 --mpi=pmix sh -c '"$0" --version; "$0" --version' "$TUTTI" | wc -l)" = 2
echo "ok: tasks without MPI, and two commands in one task"

echo "5 passed, 0 failed"
