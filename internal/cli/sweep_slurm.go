package cli

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/grundy/grundy/internal/sweep/slurm"
)

// usualTasks is the largest task number that Slurm accepts with its default MaxArraySize.
const usualTasks = 1000

// printSlurmScript prints the job array for a sweep of so many games, whose arguments have been checked.
func printSlurmScript(cmd *cobra.Command, f *sweepFlags, args []string, size int) error {
	if len(args) > 0 && isStream(args[0]) {
		return fmt.Errorf("the tasks could not read %s again; save the rules in a file", args[0])
	}
	dir, err := os.Getwd()
	if err != nil {
		return err
	}
	program, err := os.Executable()
	if err != nil {
		return err
	}
	if int64(f.slurm) > int64(size) {
		notef("there are more tasks than games (%d), so some will have nothing to do", size)
	}
	if f.slurm > usualTasks {
		notef("Slurm refuses more than %d tasks unless the cluster has raised its MaxArraySize", usualTasks)
	}
	array := slurm.Array{
		Shards: int64(f.slurm), CPUs: max(int64(f.jobs), 1),
		Program: program, Dir: dir, Flags: flagsForTasks(cmd), Args: args,
	}
	return report(nil, false, func(out *bufio.Writer) { out.WriteString(array.Script()) })
}

// isStream reports whether a name is that of a pipe or of one of this process's open files.
func isStream(name string) bool {
	name = filepath.Clean(name)
	if name == "/dev/stdin" || strings.HasPrefix(name, "/dev/fd/") {
		return true
	}
	info, err := os.Stat(name)
	return err == nil && info.Mode()&os.ModeNamedPipe != 0
}

// flagsForTasks returns the flags that were given, but for those that the script sets itself.
func flagsForTasks(cmd *cobra.Command) []string {
	var flags []string
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if flag.Name == "slurm" || flag.Name == "jobs" {
			return
		}
		values := []string{flag.Value.String()}
		if repeated, ok := flag.Value.(pflag.SliceValue); ok {
			values = repeated.GetSlice()
		}
		for _, value := range values {
			flags = append(flags, "--"+flag.Name+"="+value)
		}
	})
	return flags
}
