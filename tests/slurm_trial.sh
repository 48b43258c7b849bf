#!/usr/bin/env bash
# Runs packaging/texkiln-batch.sbatch on a Slurm cluster of one node, kills and requeues a task in
# mid-work, and compares the result with an unsharded batch. The daemons are its own, listen on
# loopback, keep everything in a temporary folder, and are stopped at the end.
#
#   sudo ./run slurm
set -euo pipefail

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
TEXKILN=$(readlink -f "${1:-$root/build/texkiln}")
host=$(hostname -s)
port=${TEXKILN_TRIAL_PORT:-26817}

fail() { echo "slurm_trial: $*" >&2; exit 1; }

# Waits for a command to succeed.
await() {
    local deadline=$((SECONDS + 120))
    until "$@"; do
        ((SECONDS < deadline)) || { tail -n 20 ./*.log >&2; fail "gave up waiting for: $*"; }
        sleep 0.05
    done
}

((EUID == 0)) || fail "slurmd needs root"
# Slurm listens on whatever address the host's name has.
[[ $(getent ahostsv4 "$(hostname)") == 127.* ]] || fail "$(hostname) must resolve to a loopback address"

work=$(mktemp -d)
daemons=()
finish() {
    [[ -z ${array:-} ]] || scancel "$array" 2>/dev/null || true
    kill "${daemons[@]}" 2>/dev/null || true
    wait
    rm -rf "$work"
}
trap finish EXIT
chmod 755 "$work"
cd "$work"
mkdir state spool
export TEXKILN SLURM_CONF=$work/slurm.conf

cat >slurm.conf <<END
ClusterName=trial
SlurmctldHost=$host(127.0.0.1)
SlurmctldPort=$port
SlurmdPort=$((port + 1))
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
SlurmUser=root
# A requeued task waits until its old credential has expired.
AuthInfo=socket=$work/munge.socket,cred_expire=5
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SlurmdParameters=config_overrides
NodeName=$host NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes=ALL Default=YES State=UP
END
echo CgroupPlugin=cgroup/v1 >cgroup.conf # Unused, but the other version needs systemd to load.

mungekey --create --keyfile munge.key
munged --foreground --socket "$work/munge.socket" --key-file munge.key --pid-file munged.pid \
    --seed-file munged.seed --origin 127.0.0.1 2>munged.log &
daemons+=($!)
await test -S munge.socket
slurmctld -D 2>slurmctld.log &
daemons+=($!)
slurmd -D 2>slurmd.log &
daemons+=($!)
node_is_idle() { [[ $(sinfo --noheader --format %t 2>/dev/null) == idle ]]; }
await node_is_idle

cat >jobs.json <<'END'
{ "jobs": [
  { "preset": "clouds", "out": "sky_{frame}.png", "size": 1024, "frames": 400 },
  { "preset": "noise", "out": "noise_{seed}.png", "size": 256, "sweep": { "seed": { "from": 1, "to": 50 } } }
] }
END
array=$(sbatch --parsable --array=1-4 "$root/packaging/texkiln-batch.sbatch" jobs.json --out-dir farm --json)

# Frames 1, 5, 9 and so on are the second task's.
await test -e farm/sky_0009.png
scancel --signal=STOP --batch "${array}_2"
[[ ! -e farm/sky_0397.png ]] || fail "the task finished before it could be killed"
kept=$(stat --format '%i %z' farm/sky_0001.png)
scancel --signal=KILL --batch "${array}_2"
scontrol requeue "${array}_2"

queue_is_empty() { [[ -z $(squeue --noheader) ]]; }
await queue_is_empty
tasks=$(scontrol --oneliner show job "$array")
(($(grep -c 'JobState=COMPLETED.*ExitCode=0:0' <<<"$tasks") == 4)) || fail "a task failed: $tasks"
grep -q 'ArrayTaskId=2 .*Restarts=1' <<<"$tasks" || fail "the second task did not start again"
[[ $(stat --format '%i %z' farm/sky_0001.png) == "$kept" ]] || fail "finished work was done again"

"$TEXKILN" batch jobs.json --out-dir whole
diff --recursive --exclude .texkiln-ledger farm whole || fail "the shards differ from the whole"
echo "4 tasks wrote $(ls farm | wc -l) files, equal to the unsharded batch's;" \
    "the requeued one kept $(grep -c '^ \{10\}"status": "up_to_date"' "texkiln-${array}_2.log") of its files"
