#!/usr/bin/env bash
# Runs pitboss under Slurm, and requeues the job at each time limit until the run is done.
#
#   sbatch [SBATCH OPTION]... pitboss.sbatch CHECKPOINT COMMAND CONFIG [PITBOSS OPTION]...
#   sbatch --nodes 8 --exclusive --time 4:00:00 pitboss.sbatch big.ckpt sweep big.ini --json big.json
#
# PITBOSS names the program, if it is not on the PATH. CHECKPOINT replaces any run.checkpoint.
#
#SBATCH --job-name=pitboss
#SBATCH --time=1:00:00
#SBATCH --requeue
#SBATCH --signal=USR1@120
#SBATCH --open-mode=append
set -uo pipefail

if (($# < 2)) || [[ -z ${SLURM_JOB_ID:-} ]]; then
  echo "usage: sbatch [OPTION]... pitboss.sbatch CHECKPOINT COMMAND CONFIG [OPTION]..." >&2
  exit 2
fi
checkpoint=$1
shift

# Some releases of srun do not take this from sbatch.
if [[ -n ${SLURM_CPUS_PER_TASK:-} ]]; then export SRUN_CPUS_PER_TASK=$SLURM_CPUS_PER_TASK; fi

# When the job is preempted or cancelled, stay until the ranks have saved their work.
trap : TERM
srun --mpi="${SLURM_MPI_TYPE:-pmix}" "${PITBOSS:-pitboss}" "$@" --run.checkpoint "$checkpoint"
status=$?

# With a grace time, Slurm stops the ranks but takes a job that then ends for one that has failed.
is_in_grace_time() {
  [[ $(SLURM_TIME_FORMAT=standard scontrol --oneliner show job "$SLURM_JOB_ID") == *JobState=RUNNING*PreemptTime=[0-9]* ]]
}

# These statuses mean that a signal stopped the run, and that its checkpoint is good.
warned=$((128 + $(kill -l USR1)))
terminated=$((128 + $(kill -l TERM)))
if ((status == warned)) || { ((status == terminated)) && is_in_grace_time; }; then
  echo "pitboss: requeueing job $SLURM_JOB_ID" >&2
  scontrol requeue "$SLURM_JOB_ID"
fi
exit "$status"
