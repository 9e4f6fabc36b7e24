package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/grundy/grundy"
	"github.com/grundy/grundy/internal/nesting"
)

// inlineMark opens an argument that is a one-line rule. No real argument holds a NUL.
const inlineMark = "\x00"

// registerSum is register for a command whose -e may stand after a +.
func (l *loader) registerSum(cmd *cobra.Command) {
	l.register(cmd)
	flag := cmd.Flags().Lookup("expr")
	flag.Value = &placedRules{flag.Value, cmd, &l.places}
}

// placedRules is the flag -e, noting how many arguments come before each use.
type placedRules struct {
	flagValue
	cmd    *cobra.Command
	places *[]int
}

type flagValue interface {
	String() string
	Set(string) error
	Type() string
}

func (p *placedRules) Set(text string) error {
	*p.places = append(*p.places, p.cmd.Flags().NArg())
	return p.flagValue.Set(text)
}

// withInline returns args with each one-line rule as the game of the term in which it was typed.
func (l *loader) withInline(args []string) []string {
	for i, place := range slices.Backward(l.places) {
		for place = min(place, len(args)); place > 0 && args[place-1] != "+"; {
			place--
		}
		args = slices.Insert(slices.Clone(args), place, inlineMark+l.inline[i])
	}
	return args
}

// sum reads "GAME POSITION... + GAME POSITION...". If current is not nil, the
// words may start with its positions.
func (l *loader) sum(ctx context.Context, current *grundy.Game, words []string) ([]grundy.Component, error) {
	var sum []grundy.Component
	for more := true; more; {
		term := words
		plus := slices.Index(words, "+")
		if more = plus >= 0; more {
			term, words = words[:plus], words[plus+1:]
		}
		if len(term) == 0 {
			return nil, errors.New("+ needs a game and its positions on each side")
		}
		if current == nil || len(sum) > 0 {
			g, err := l.load(ctx, term[0])
			if errors.Is(err, grundy.ErrNoSuchGame) && current != nil && term[0][0] >= '0' && term[0][0] <= '9' {
				err = errors.New("+ starts another game; positions of one game are separated by spaces")
			}
			if err != nil {
				return nil, err
			}
			if current, term = g, term[1:]; len(term) == 0 {
				return nil, fmt.Errorf("%s needs a position", g.Name())
			}
		}
		for _, word := range term {
			p, err := grundy.ParsePosition(word)
			if err != nil {
				return nil, err
			}
			sum = append(sum, grundy.Component{Game: current, Position: p})
		}
	}
	return sum, nil
}

// joinCommas mends arguments that were typed with spaces beside their commas.
func joinCommas(args []string) []string {
	return nesting.JoinCommas(args, func(arg string) bool { return arg == "+" || strings.HasPrefix(arg, inlineMark) })
}
