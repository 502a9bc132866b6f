#!/usr/bin/env bash
# Counts the chessboard's closed tours as a job array on a private Slurm of one node, with one task killed and queued again.
# Usage: tests/slurm.sh [FOLDER OF THE TWO PROGRAMS]. Run it as root, with Debian's slurmctld, slurmd, slurm-client and munge.
set -euo pipefail
PATH=$(realpath "${1:-target/release}"):$PATH
script=$(realpath "$(dirname "$0")/../packaging/slurm/count.sbatch")
folder=$(mktemp -d)
daemons=()
trap 'kill "${daemons[@]}"; wait; rm -rf "$folder"' EXIT
cd "$folder"
chmod 755 .

fail() {
  echo "$1" >&2
  tail ./*.log ./*.out >&2
  exit 1
}

# Usage: wait_until COMMAND...
wait_until() {
  for _ in $(seq 1500); do
    "$@" && return
    sleep 0.2
  done
  fail "this never came true: $*"
}

export SLURM_CONF=$folder/slurm.conf
cat >slurm.conf <<END
ClusterName=test
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmctldPort=16817
SlurmdPort=16818
AuthInfo=socket=$folder/munge.socket,cred_expire=5
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
StateSaveLocation=$folder/state
SlurmdSpoolDir=$folder/spool
SlurmctldPidFile=$folder/slurmctld.pid
SlurmdPidFile=$folder/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SlurmdParameters=config_overrides
NodeName=node NodeAddr=127.0.0.1 CPUs=2 RealMemory=2000
PartitionName=all Nodes=node Default=YES
END
mkdir state spool
head -c 128 /dev/urandom >munge.key
chmod 600 munge.key
munged --foreground --force --key-file=munge.key --socket="$folder/munge.socket" --pid-file=munge.pid --seed-file=munge.seed 2>munge.log &
daemons+=($!)
wait_until test -S munge.socket
slurmctld -D 2>slurmctld.log &
daemons+=($!)
slurmd -D -N node 2>slurmd.log &
daemons+=($!)

is_idle() { [[ $(sinfo --noheader --format=%t) == idle ]]; }
is_running() { [[ $(squeue --noheader --jobs="$1" --format=%t) == R ]] && grep -q -s '^#' journal/*.2-of-4.tsv; }
is_pending() { [[ $(squeue --noheader --jobs="$1" --format=%t) == PD ]]; }
is_done() { [[ -z $(squeue --noheader) ]]; }

wait_until is_idle
job=$(sbatch --parsable --array=1-4 --cpus-per-task=1 --mem=500 "$script" 8 --closed --journal journal)
wait_until is_running "${job}_2"
scontrol requeue "${job}_2"
wait_until is_pending "${job}_2"
scontrol update JobId="${job}_2" StartTime=now
wait_until is_done

scontrol show job "${job}_2" | grep -q 'Restarts=1' || fail "the second task did not run again"
total=$(knights-tour-cli count 8 --closed --journal journal 2>message.log)
grep -q 'has \([0-9]*\) of \1 parts' message.log || fail "the tasks left parts out"
[[ $total == 13267364410532 ]] || fail "the total is $total"
echo "Slurm: $total closed tours, with one task killed and queued again."
