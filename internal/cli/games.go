package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/grundy/grundy"
)

// maxRuleFile is how much of a file is read: enough for the library to refuse it as too large.
const maxRuleFile = 16 << 20

// A loader turns GAME arguments into games. It loads each once, so that all
// uses of a game share its tables.
type loader struct {
	inline  []string // the rules given with -e
	places  []int    // how many arguments stand before each, for a command that takes a sum
	verbose bool
	games   map[string]*grundy.Game

	announced map[string]string // the engine that --verbose has named for each game
}

func (l *loader) register(cmd *cobra.Command) {
	cmd.Flags().StringArrayVarP(&l.inline, "expr", "e", nil, "a one-line `rule` in place of GAME: the options of heap n, such as '[n-1, n-3, n-4]'")
	l.registerVerbose(cmd)
	cmd.ValidArgsFunction = completeGame
}

func (l *loader) registerVerbose(cmd *cobra.Command) {
	cmd.Flags().BoolVarP(&l.verbose, "verbose", "v", false, "say which engine runs the rules, and which line prevents a faster one")
	cmd.PreRun = func(cmd *cobra.Command, _ []string) {
		run := cmd.RunE
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			defer l.correctEngines()
			return run(cmd, args)
		}
	}
}

// correctEngines says so if the types of a position have changed how some rules run.
func (l *loader) correctEngines() {
	for _, name := range slices.Sorted(maps.Keys(l.announced)) {
		if g := l.games[name]; g.Engine() != l.announced[name] {
			notef("for this position %s ran on %s", g.Name(), g.Engine())
		}
	}
}

// first loads the game of a command that takes one, and returns the other arguments.
func (l *loader) first(ctx context.Context, cmd *cobra.Command, args []string) (*grundy.Game, []string, error) {
	switch {
	case len(l.inline) > 1:
		return nil, nil, usageError(cmd, "%s takes one game, but -e was given %d times", cmd.Name(), len(l.inline))
	case len(l.inline) == 1:
		g, err := l.load(ctx, inlineMark+l.inline[0])
		return g, args, err
	case len(args) == 0:
		return nil, nil, usageError(cmd, "a game is needed")
	}
	g, err := l.load(ctx, args[0])
	return g, args[1:], err
}

// only loads the game of a command that takes no other argument.
func (l *loader) only(ctx context.Context, cmd *cobra.Command, args []string) (*grundy.Game, error) {
	g, rest, err := l.first(ctx, cmd, args)
	if err == nil && len(rest) > 0 {
		err = usageError(cmd, "%s takes only a game, but %q follows it", cmd.Name(), rest[0])
	}
	return g, err
}

// box loads the game of a command whose other arguments are ranges.
func (l *loader) box(ctx context.Context, cmd *cobra.Command, args []string) (*grundy.Game, []grundy.Range, error) {
	g, args, err := l.first(ctx, cmd, args)
	ranges := make([]grundy.Range, len(args))
	for i := 0; i < len(args) && err == nil; i++ {
		if strings.Contains(args[i], ",") {
			return nil, nil, errors.New("separate ranges by spaces, and write numbers without commas: " + args[i])
		}
		ranges[i], err = grundy.ParseRange(args[i])
	}
	return g, ranges, err
}

// load returns the built-in game of that name, or else the game in that file.
func (l *loader) load(ctx context.Context, name string) (*grundy.Game, error) {
	if g, ok := l.games[name]; ok {
		return g, nil
	}
	var g *grundy.Game
	var err error
	if rule, ok := strings.CutPrefix(name, inlineMark); ok {
		g, err = grundy.Inline(ctx, rule)
	} else if g, err = grundy.Builtin(name); err != nil {
		g, err = loadFile(ctx, name, err)
	}
	if err != nil {
		return nil, err
	}
	if l.games == nil {
		l.games, l.announced = map[string]*grundy.Game{}, map[string]string{}
	}
	if l.verbose {
		l.announced[name] = g.Engine()
		notef("%s runs on %s", g.Name(), g.Engine())
	}
	l.games[name] = g
	return g, nil
}

func loadFile(ctx context.Context, name string, notBuiltin error) (*grundy.Game, error) {
	source, err := readRules(name, notBuiltin)
	if err != nil {
		return nil, err
	}
	return grundy.Parse(ctx, name, source)
}

func readRules(name string, notBuiltin error) ([]byte, error) {
	f, err := os.Open(name)
	switch {
	case err == nil:
	case strings.HasPrefix(name, "["):
		return nil, fmt.Errorf("a one-line rule needs -e before it: -e '%s'", name)
	case isFile(name + ".star"):
		return nil, fmt.Errorf("there is no game %q; did you mean the file %s.star?", name, name)
	case isFile(name + ".py"):
		return nil, fmt.Errorf("there is no game %q; did you mean the file %s.py?", name, name)
	case !errors.Is(err, fs.ErrNotExist) || filepath.Ext(name) == ".star" || filepath.Ext(name) == ".py" || filepath.Base(name) != name:
		return nil, err
	default:
		return nil, notBuiltin
	}
	defer f.Close()
	source, err := io.ReadAll(io.LimitReader(f, maxRuleFile))
	if err != nil {
		return nil, err
	}
	if bytes.HasPrefix(bytes.TrimSpace(source), []byte("{")) && json.Valid(source) {
		return nil, fmt.Errorf("%s holds JSON, not rules; a certificate comes after its game: grundy verify GAME %[1]s", name)
	}
	return source, nil
}

func isFile(name string) bool {
	info, err := os.Stat(name)
	return err == nil && !info.IsDir()
}

func completeGame(_ *cobra.Command, args []string, prefix string) ([]string, cobra.ShellCompDirective) {
	if len(args) > 0 && args[len(args)-1] != "+" {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	var names []string
	for _, listing := range grundy.Builtins() {
		if strings.HasPrefix(listing.Name, prefix) {
			names = append(names, listing.Name+"\t"+listing.Rules)
		}
	}
	return names, cobra.ShellCompDirectiveDefault
}

// choiceFlag adds a flag that takes one of a few words, and completes them.
func choiceFlag(cmd *cobra.Command, value *string, name, usage string, choices ...string) {
	cmd.Flags().Var(&choice{value, choices}, name, usage)
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)))
}

func quantityFlag(cmd *cobra.Command, of *grundy.Quantity, usage string) {
	choiceFlag(cmd, (*string)(of), "of", usage, "value", "outcome", "take")
}

type choice struct {
	value   *string
	choices []string
}

func (c *choice) Type() string   { return strings.Join(c.choices, "|") }
func (c *choice) String() string { return *c.value }

func (c *choice) Set(text string) error {
	for _, choice := range c.choices {
		if strings.EqualFold(choice, text) {
			*c.value = choice
			return nil
		}
	}
	return errors.New("choose one of " + strings.Join(c.choices, ", "))
}
