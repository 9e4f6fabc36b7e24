package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/grundy/grundy"
	"github.com/grundy/grundy/internal/sweep"
)

const (
	sweepWorkerCommand = "sweep-worker"
	// maxJobs is above the cores of any one machine, and keeps a slip from starting a million processes.
	maxJobs = 4096
)

// sweepFlags are the flags of sweep.
type sweepFlags struct {
	limits                 // for each game
	dir    string          // -o
	of     grundy.Quantity // "" unless it was given
	format string          // text, csv or json
	jobs   integer         // 0 for as many as there are CPUs to use
	slurm  integer         // the number of shards of the job array
	shard  sweep.Shard
	json   bool
}

func newSweep() *cobra.Command {
	f := sweepFlags{format: "text"}
	cmd := &cobra.Command{
		Use:   "sweep GAME [NAME=RANGE...] -o DIR",
		Short: "Find the law of each game of a family",
		Long: `Sweep seeks the law of a rule file for each setting of its parameters that the domain
allows, or of each octal game whose code matches a pattern. It uses all cores, and saves
each result and certificate in DIR. The same command does only what is left, and a larger
--timeout or --max-memory tries the unknown games again.

It exits 0 once every game has a result, even if that is "unknown".`,
		Example: `  grundy sweep additive.star a=1..20 b=1..20 -o additive
  grundy sweep '0.???' --timeout 2s -o octal --format csv
  grundy sweep '0.????' --timeout 10m -o octal --slurm 100 > octal.sbatch`,
		RunE: func(cmd *cobra.Command, args []string) error { return f.run(cmd, args) },
	}
	f.limits.register(cmd, defaultTimeout)
	flags := cmd.Flags()
	flags.Lookup("timeout").Usage = "ceiling on the time of each game, such as 30s or 5m; 0 for none"
	flags.Lookup("max-memory").Usage = "ceiling on the memory of each game, such as 500MB or 8GiB"
	flags.StringVarP(&f.dir, "output", "o", "", "keep the results in the folder `DIR`")
	quantityFlag(cmd, &f.of, "seek this law; by default the value, or else the outcome")
	choiceFlag(cmd, &f.format, "format", "how to print the table", "text", "csv", "json")
	flags.BoolVar(&f.json, "json", false, "the same as --format json")
	flags.VarP(&f.jobs, "jobs", "j", "how many games to study at once; by default one for each CPU")
	flags.Var(&f.shard, "shard", "do only share I of N, counted from 1")
	flags.Var(&f.slurm, "slurm", "print an sbatch script that runs `N` shards as a job array")
	return cmd
}

func (f *sweepFlags) check(cmd *cobra.Command, args []string) error {
	given := cmd.Flags().Changed
	switch {
	case len(args) == 0:
		return usageError(cmd, "a rule file or a pattern of octal codes is needed")
	case f.dir == "":
		return usageError(cmd, "a folder for the results is needed: -o DIR")
	case f.jobs < 0 || f.jobs > maxJobs:
		return usageError(cmd, "--jobs must be from 1 to %d, or 0 for one on each CPU", maxJobs)
	case given("slurm") && f.slurm < 1:
		return usageError(cmd, "--slurm needs a number of shards, from 1")
	case given("slurm") && given("shard"):
		return usageError(cmd, "--slurm runs every shard, so it cannot go with --shard")
	case f.json && given("format") && f.format != "json":
		return usageError(cmd, "--json cannot go with --format %s", f.format)
	}
	return nil
}

func (f *sweepFlags) run(cmd *cobra.Command, args []string) error {
	if err := f.check(cmd, args); err != nil {
		return err
	}
	if f.json {
		f.format = "json"
	}
	family, err := f.family(cmd, args[0], args[1:])
	if err != nil {
		return err
	}
	s, err := sweep.Open(family, f.of, f.shard, f.dir)
	if err != nil {
		return err
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	options := sweep.Options{
		Limits:  sweep.Limits{Timeout: time.Duration(f.timeout), Memory: f.memory.bytes},
		Jobs:    int(f.jobs),
		Command: []string{self, sweepWorkerCommand},
	}
	if f.slurm > 0 {
		if err := s.Try(cmd.Context(), options); err != nil {
			return err
		}
		return printSlurmScript(cmd, f, args, s.Size())
	}
	if err := runSweep(cmd.Context(), s, options); err != nil {
		return err
	}
	return printSweep(cmd.Context(), s, f.format, cmd.Flags().Changed("shard"))
}

// family lists the games of a pattern, or of a rule file and its ranges.
func (f *sweepFlags) family(cmd *cobra.Command, name string, ranges []string) (*sweep.Family, error) {
	if sweep.IsPattern(name) {
		if len(ranges) > 0 {
			return nil, usageError(cmd, "a pattern of codes has no parameters, but %q follows it", ranges[0])
		}
		return sweep.OfCodes(cmd.Context(), name)
	}
	if strings.Contains(name, "?") && !isFile(name) {
		return nil, usageError(cmd, "%q is not a pattern of codes, which is like '0.???' or '4.1?7'", name)
	}
	_, notBuiltin := grundy.Builtin(name)
	if notBuiltin == nil {
		return nil, usageError(cmd, "%s is one built-in game; sweep needs a rule file or a pattern of codes", name)
	}
	source, err := readRules(name, notBuiltin)
	if err != nil {
		return nil, err
	}
	// However short the time of a game is, the rules get the usual time to load.
	loading := sweep.Limits{Timeout: max(time.Duration(f.timeout), defaultTimeout), Memory: f.memory.bytes}
	return sweep.OfRules(cmd.Context(), sweep.Rules{Name: name, Source: source}, ranges, loading)
}

// runSweep runs a sweep with progress, and says on stderr what its table does not.
func runSweep(ctx context.Context, s *sweep.Sweep, options sweep.Options) error {
	size := s.Size()
	var hide func()
	options.Progress, hide = showSweepProgress(size)
	tally, err := s.Run(ctx, options)
	hide()
	if errors.Is(err, errInterrupted) {
		return fmt.Errorf("%w after %d of %d games; the same command does the rest", err, tally.Done, size)
	}
	if err == nil && tally.Failed > 0 {
		notef("%d of the games failed and count as unknown, such as %v: %s",
			tally.Failed, tally.Failure.Member, tally.Failure.Reason)
	}
	return err
}

// showSweepProgress keeps the latest tally on the status line, if stderr is a terminal.
func showSweepProgress(size int) (report func(sweep.Tally), hide func()) {
	if !isTerminal(os.Stderr) {
		return nil, func() {}
	}
	tallies := make(chan sweep.Tally)
	hidden := make(chan struct{})
	go func() {
		defer close(hidden)
		defer setStatus("")
		start := time.Now()
		ticks := time.Tick(250 * time.Millisecond)
		var tally sweep.Tally
		for running := true; running; {
			select {
			case tally, running = <-tallies:
			case <-ticks:
				setStatus(describeTally(tally, size, time.Since(start)))
			}
		}
	}()
	return func(t sweep.Tally) { tallies <- t }, func() { close(tallies); <-hidden }
}

func describeTally(t sweep.Tally, size int, elapsed time.Duration) string {
	text := fmt.Sprintf("%d of %d games, %d unknown, in %v", t.Done, size, t.Unknown, elapsed.Round(time.Second))
	if studied := t.Done - t.Kept; studied > 0 {
		left := elapsed / time.Duration(studied) * time.Duration(size-t.Done)
		text += fmt.Sprintf(", about %v left", left.Round(time.Second))
	}
	return text + "; Ctrl-C stops"
}

// newSweepWorker returns the command that sweep starts for each of its workers.
func newSweepWorker() *cobra.Command {
	return &cobra.Command{
		Use:    sweepWorkerCommand,
		Short:  "Study the games that a sweep sends",
		Hidden: true,
		Args:   cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			debug.SetGCPercent(200)
			return sweep.Serve(cmd.Context(), os.Stdin, os.Stdout)
		},
	}
}
