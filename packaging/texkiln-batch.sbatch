#!/usr/bin/env bash
# Runs one shard of a batch in each task of a Slurm job array:
#
#   sbatch --array=1-16 --cpus-per-task=4 texkiln-batch.sbatch MANIFEST [OPTIONS OF batch]
#
# The array must run from 1 to the number of shards. To submit only some tasks, give that number in
# TEXKILN_SHARDS. TEXKILN names the executable, if it is not on the nodes' PATH. A task that is
# requeued carries on where it stopped.
#
#SBATCH --job-name=texkiln
#SBATCH --array=1-8
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --output=texkiln-%A_%a.log
set -euo pipefail

if [[ -z ${TEXKILN_SHARDS:-} ]] &&
    ((SLURM_ARRAY_TASK_MIN != 1 || SLURM_ARRAY_TASK_MAX != SLURM_ARRAY_TASK_COUNT)); then
    echo "the array must be 1-N, or TEXKILN_SHARDS must give N" >&2
    exit 2
fi

exec "${TEXKILN:-texkiln}" batch "$@" \
    --shard "$SLURM_ARRAY_TASK_ID/${TEXKILN_SHARDS:-$SLURM_ARRAY_TASK_COUNT}" \
    --threads "${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}"
