#!/bin/sh
# Shares a count among the tasks of a Slurm job array. The arguments are those of `count`:
#   sbatch --array=1-20 count.sbatch 9 --journal journal
# Every node must see the journal's folder. A task that is killed goes on from there when it is queued again.
#SBATCH --job-name=knights-tour
#SBATCH --cpus-per-task=2
#SBATCH --mem=16G
#SBATCH --requeue

# The count's budget leaves a tenth of the task's memory for the program itself.
exec knights-tour-cli count "$@" --part "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_MAX" \
  --threads "$SLURM_CPUS_PER_TASK" --memory-mb "$((SLURM_MEM_PER_NODE * 9 / 10))"
