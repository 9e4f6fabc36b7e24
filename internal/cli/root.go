// Package cli is the grundy command: flags, printing and exit codes. It reaches
// the engines only through the public library.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"regexp"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/grundy/grundy"
)

const (
	exitAnswered    = 0
	exitRefuted     = 1
	exitBadInput    = 2
	exitUnknown     = 3
	exitInterrupted = 130
)

var errInterrupted = context.Canceled

// An exitCode ends a command that has already said what happened.
type exitCode int

func (code exitCode) Error() string { return fmt.Sprintf("exit status %d", int(code)) }

func codeOf(err error) exitCode {
	var code exitCode
	switch {
	case err == nil:
		return exitAnswered
	case errors.As(err, &code):
		return code
	case errors.Is(err, context.Canceled):
		return exitInterrupted
	case errors.Is(err, grundy.ErrUnknown):
		return exitUnknown
	}
	return exitBadInput
}

// Main runs the command given by os.Args and returns its exit code.
func Main() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the process at once
	root := Root()
	root.SetArgs(commandFirst(root, os.Args[1:]))
	err := root.ExecuteContext(ctx)
	if err != nil && !errors.As(err, new(exitCode)) {
		notef("%s", describeError(err))
	}
	return int(codeOf(err))
}

// describeError words Go's name for Ctrl-C as a user would.
func describeError(err error) string {
	return strings.ReplaceAll(err.Error(), context.Canceled.Error(), "interrupted")
}

// commandFirst moves the command's name before any flags. Cobra would take it
// for the value of a flag such as --json.
func commandFirst(root *cobra.Command, args []string) []string {
	i := slices.IndexFunc(args, func(arg string) bool {
		return slices.ContainsFunc(root.Commands(), func(cmd *cobra.Command) bool { return cmd.Name() == arg })
	})
	if i < 0 || !strings.HasPrefix(args[0], "-") {
		return args
	}
	return slices.Concat(args[i:i+1], args[:i], args[i+1:])
}

// Root returns the command and all below it.
func Root() *cobra.Command {
	root := &cobra.Command{
		Use:   "grundy",
		Short: "Solve two-player games: rules in, theorem out",
		Long: `grundy says who wins a two-player game and how, finds and proves its law, and
writes the code for it. The players' moves may differ, and there may be scores or draws.

A GAME is a built-in name (see "grundy list"), a rule file, or a one-line rule
given with -e. Numbers may be typed as 1000000, 1_000_000, 1e18, 10^18 or 2^64-1.

Exit codes: 0 answered; 1 a formula or certificate is refuted; 2 bad usage, input
or rules; 3 unknown; 130 interrupted.`,
		Example: `  grundy law marbles.star
  grundy solve fibonacci 10^15
  grundy solve nim 3 5 + kayles 7
  grundy table -e '[n-1, n-3, n-4]' 0..27 --wrap 7
  grundy judge boj9732 < input.txt`,
		Version:       build().String(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(flagError)
	root.AddCommand(newSolve(), newRun(), newPlay(), newTable(), newPlot(), newLaw(), newGuess(), newCheck(), newCount(), newEmit(), newVerify(), newJudge(), newServe(), newList(), newVersion())
	root.AddCommand(newStress(), newSample(), newSweep(), newSweepWorker())
	return root
}

var misereFlag = regexp.MustCompile(`(?i)^unknown flag: --mis[eè]re`)

var negativeNumber = regexp.MustCompile(`^unknown shorthand flag: '[0-9]' in (\S+)`)

func flagError(cmd *cobra.Command, err error) error {
	if match := negativeNumber.FindStringSubmatch(err.Error()); match != nil {
		return fmt.Errorf("%s reads as a flag; put the flags first, then --, then the arguments", match[1])
	}
	if misereFlag.MatchString(err.Error()) {
		return errors.New("misere play is part of the game, not a flag; write misere = True at the top of a rule file")
	}
	return usageError(cmd, "%v", err)
}

func usageError(cmd *cobra.Command, format string, args ...any) error {
	example, _, _ := strings.Cut(strings.TrimSpace(cmd.Example), "\n")
	return fmt.Errorf("%s\nFor example: %s\nSee: %s --help", fmt.Sprintf(format, args...), example, cmd.CommandPath())
}
