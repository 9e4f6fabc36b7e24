package report

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/grundy/grundy"
	"github.com/grundy/grundy/internal/limit"
	"github.com/grundy/grundy/internal/sweep"
)

const (
	// guessWork is about ten seconds. Work and not time ends the search, so that every run guesses the same.
	guessWork limit.Work = 1e9

	// These are the fewest games in which the finder tells a law from chance.
	leastInSequence = 8
	leastInTable    = 16

	// mostPeriods bounds the memory of the search, and keeps its table below the size that can be pasted.
	mostPeriods = 1 << 18
)

// A periodGuess is a law of the period in the parameters, or the reason that there is none.
type periodGuess struct {
	statement        string
	games, predicted int64 // it fits so many games, of which it was not shown so many
	reason           string
}

// guessPeriod returns nil if no law is to be sought: the games have no periods, or no parameters.
// Its error is that of a result that cannot be read, or of Ctrl-C.
func (r Report) guessPeriod(ctx context.Context, s *summary) (*periodGuess, error) {
	if r.Search == nil || s.periodic == 0 || len(s.period.holders[0].Parameters) == 0 {
		return nil, nil
	}
	if s.periodic > mostPeriods {
		return &periodGuess{reason: fmt.Sprintf("it is sought in at most %d games", mostPeriods)}, nil
	}
	var t periodTable
	err := r.each(ctx, func(result sweep.Result) error {
		t.add(result)
		return nil
	})
	if err != nil {
		return nil, err
	}
	search, stop := r.Search()
	defer stop()
	guess := t.guess(search)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return guess, nil
}

// A periodTable holds the proved and checked periods.
type periodTable struct {
	columns []column // one for each parameter
	periods []int64
}

type column struct {
	name   string
	values []int64
}

func (t *periodTable) add(result sweep.Result) {
	if result.Period == 0 {
		return
	}
	for i, p := range result.Parameters {
		if i == len(t.columns) {
			t.columns = append(t.columns, column{name: p.Name})
		}
		t.columns[i].values = append(t.columns[i].values, p.Value)
	}
	t.periods = append(t.periods, result.Period)
}

func (t *periodTable) guess(ctx context.Context) *periodGuess {
	var varying []column
	var fixed []string
	for _, c := range t.columns {
		if isConstant(c.values) {
			fixed = append(fixed, c.name+" = "+decimal(c.values[0]))
		} else {
			varying = append(varying, c)
		}
	}
	count := int64(len(t.periods))
	short := count < leastInTable
	if count < leastInSequence || short && !isRun(varying) {
		return &periodGuess{reason: fmt.Sprintf("the periods of %s are too few", games(count))}
	}

	ctx, meter := limit.Share(ctx, guessWork)
	defer meter.Close()
	g := &periodGuess{games: count}
	var err error
	switch {
	case isConstant(t.periods): // the finder would take them for a list of losses
		g.statement, g.predicted = fmt.Sprintf("The period is always %d.", t.periods[0]), count-1
	case short:
		err = g.fromSequence(ctx, varying[0], t.periods)
	default:
		err = g.fromTable(ctx, varying, t.periods)
	}
	switch {
	case err != nil && ctx.Err() != nil:
		return &periodGuess{reason: fmt.Sprintf("the search in %s reached its limit", games(count))}
	case errors.Is(err, grundy.ErrUnknown):
		return &periodGuess{reason: fmt.Sprintf("none that was tried fits all %s with a known period", games(count))}
	case err != nil:
		return &periodGuess{reason: err.Error()}
	}
	if fixed != nil {
		g.statement = "With " + listOf(fixed) + ", " + strings.ToLower(g.statement[:1]) + g.statement[1:]
	}
	return g
}

func isConstant(values []int64) bool { return slices.Min(values) == slices.Max(values) }

// isRun reports whether there is one column, which has no gaps. Its values are distinct and ascend.
func isRun(columns []column) bool {
	if len(columns) != 1 {
		return false
	}
	values := columns[0].values
	return values[len(values)-1]-values[0] == int64(len(values)-1)
}

func (g *periodGuess) fromSequence(ctx context.Context, index column, periods []int64) error {
	sequence, err := grundy.ParseSequence(paste([]column{index, {"entry", periods}}))
	if err != nil {
		return err
	}
	guess, err := sequence.Guess(ctx)
	if err != nil {
		return err
	}
	g.word(guess, []string{"n"}, []column{index})
	return nil
}

func (g *periodGuess) fromTable(ctx context.Context, coords []column, periods []int64) error {
	text := paste(append(slices.Clone(coords), column{"entry", periods}))
	table, err := grundy.ParseTable(text, grundy.TableForm{Coords: len(coords)})
	if err != nil {
		return err
	}
	guess, err := table.Guess(ctx)
	if err != nil {
		return err
	}
	g.word(guess, table.Coords(), coords)
	return nil
}

// paste returns some columns as CSV with a header.
func paste(columns []column) []byte {
	var text bytes.Buffer
	cells := make([]string, len(columns))
	for i, c := range columns {
		cells[i] = c.name
	}
	fmt.Fprintln(&text, strings.Join(cells, ","))
	for row := range columns[0].values {
		for i, c := range columns {
			cells[i] = decimal(c.values[row])
		}
		fmt.Fprintln(&text, strings.Join(cells, ","))
	}
	return text.Bytes()
}

// subjects turns the finder's names for an entry into the period.
var subjects = strings.NewReplacer("The entry ", "The period ", "the entry ", "the period ", "Term n ", "The period ")

var wordN = regexp.MustCompile(`\bn\b`)

// word states a guess as one of the period. The finder has called the columns by some names, mostly their own.
func (g *periodGuess) word(guess *grundy.Guess, names []string, coords []column) {
	g.predicted = int64(guess.Predicted)
	sentence, below, _ := strings.Cut(subjects.Replace(guess.Law.Whole()), "\n")
	var legend []string
	for i, c := range coords {
		switch {
		case names[i] == c.name:
		case names[i] == "n" && below == "" && !hasWord(sentence, c.name):
			sentence = wordN.ReplaceAllLiteralString(sentence, c.name)
		default:
			legend = append(legend, names[i]+" stands for "+c.name)
		}
	}
	if legend != nil {
		sentence += " Here " + listOf(legend) + "."
	}
	g.statement = strings.TrimSpace(sentence + "\n" + below)
}

func hasWord(text, word string) bool {
	return regexp.MustCompile(`\b` + regexp.QuoteMeta(word) + `\b`).MatchString(text)
}
