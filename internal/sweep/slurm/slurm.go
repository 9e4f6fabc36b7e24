// Package slurm writes the sbatch script that runs the shards of a sweep as a job array.
//
// Slurm and bash read quotes, backslashes and percent signs differently. So the user's
// names and paths appear only where bash reads them, and never in an #SBATCH line.
package slurm

import (
	"fmt"
	"slices"
)

// An Array is a sweep that is split among the tasks of a job array.
type Array struct {
	Shards  int64
	CPUs    int64    // for each task
	Program string   // the absolute path of grundy
	Dir     string   // the absolute path of the directory from which relative paths start
	Flags   []string // of the sweep, each as --name=value
	Args    []string // the game and the ranges
}

// script has these verbs: 1 the shards, 2 the CPUs, 3 the directory, 4 the program,
// 5 the flags, 6 the arguments, and 7 the command that gathers the table.
const script = `#!/bin/bash
#SBATCH --job-name=grundy-sweep
#SBATCH --array=1-%[1]d
#SBATCH --ntasks=1
#SBATCH --cpus-per-task=%[2]d
#SBATCH --requeue
#SBATCH --output=grundy-sweep-%%A_%%a.log
#SBATCH --open-mode=append

# Give sbatch what your cluster asks for, as in: sbatch --time=4:00:00 --mem-per-cpu=4G SCRIPT
# The logs are written where sbatch is run. A task that is requeued or submitted again
# keeps the games that it had finished.
#
# When the tasks have ended, this does any games that are left and prints the table:
#   cd %[3]s && %[7]s

set -eu
: "${SLURM_ARRAY_TASK_ID:?submit this script with sbatch}"
cd %[3]s

grundy=%[4]s
if [ ! -x "$grundy" ]; then
	grundy=grundy # this node has it elsewhere, on the PATH
fi

# With exec, Slurm's signal to stop reaches grundy, which then saves its work.
exec "$grundy" sweep --shard="$SLURM_ARRAY_TASK_ID/%[1]d" --jobs="${SLURM_CPUS_PER_TASK:-%[2]d}" \
	%[5]s -- %[6]s
`

// Script returns the text to give to sbatch.
func (a Array) Script() string {
	gather := quoteAll(slices.Concat([]string{a.Program, "sweep"}, a.Flags, []string{"--"}, a.Args))
	return fmt.Sprintf(script,
		a.Shards, a.CPUs, quote(a.Dir), quote(a.Program), quoteAll(a.Flags), quoteAll(a.Args), gather)
}
