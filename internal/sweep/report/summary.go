package report

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/grundy/grundy"
	"github.com/grundy/grundy/internal/sweep"
)

// A summary is what is kept of the results that have gone by. Its size does not grow with their number.
type summary struct {
	games, proved, checked, unknown int64
	periodic                        int64 // the games with a known period
	period, preperiod               record
}

func (s *summary) add(result sweep.Result) {
	s.games++
	switch result.Evidence {
	case grundy.Proved:
		s.proved++
	case grundy.Checked:
		s.checked++
	default:
		s.unknown++
	}
	if result.Period > 0 {
		s.periodic++
		s.period.add(result.Period, result)
		s.preperiod.add(result.Preperiod, result)
	}
}

// maxHolders is how many of the games that tie for a record are named: about a line of them.
const maxHolders = 3

// A record is the greatest length so far, with the games that have it.
type record struct {
	length  int64
	count   int64
	holders []holder // the first few
}

type holder struct {
	sweep.Member
	evidence grundy.Evidence
}

func (r *record) add(length int64, result sweep.Result) {
	if length < r.length {
		return
	}
	if length > r.length {
		*r = record{length: length}
	}
	r.count++
	if len(r.holders) < maxHolders {
		r.holders = append(r.holders, holder{result.Member, result.Evidence})
	}
}

func (r record) String() string {
	var games []string
	for _, h := range r.holders {
		evidence := string(h.evidence)
		if h.evidence != grundy.Proved {
			evidence += ", not proved"
		}
		games = append(games, fmt.Sprintf("%s (%s)", h.Member, evidence))
	}
	if more := r.count - int64(len(games)); more > 0 {
		games = append(games, decimal(more)+" more")
	}
	return fmt.Sprintf("%d, at %s", r.length, listOf(games))
}

// writeSummary prints the counts and records, and only then takes the time to guess.
func (r Report) writeSummary(ctx context.Context, out io.Writer, s *summary) error {
	text := fmt.Sprintf("%s: %d proved, %d checked, %d unknown.\n", games(s.games), s.proved, s.checked, s.unknown)
	if s.periodic > 0 {
		text += fmt.Sprintf("Longest period: %s.\n", s.period)
	}
	switch {
	case s.preperiod.length > 0:
		text += fmt.Sprintf("Longest preperiod: %s.\n", s.preperiod)
	case s.periodic > 0:
		text += "Longest preperiod: 0, in every game with a known period.\n"
	}
	if _, err := io.WriteString(out, text); err != nil {
		return err
	}
	guess, interrupted := r.guessPeriod(ctx, s)
	if guess == nil {
		return interrupted
	}
	_, err := io.WriteString(out, describeGuess(guess, s))
	return errors.Join(interrupted, err)
}

func describeGuess(g *periodGuess, s *summary) string {
	if g.statement == "" {
		return fmt.Sprintf("No law of the period was found: %s.\n", g.reason)
	}
	text := fmt.Sprintf("A guess, not proved: %s\nIt was fixed by %s and predicted the other %d.",
		g.statement, games(g.games-g.predicted), g.predicted)
	if untested := s.games - g.games; untested > 0 {
		text += fmt.Sprintf(" It leaves out %s with no known period.", games(untested))
	}
	return text + "\n"
}

func games(count int64) string {
	if count == 1 {
		return "1 game"
	}
	return decimal(count) + " games"
}

// listOf joins one or more items as in "a, b and c".
func listOf(items []string) string {
	last := len(items) - 1
	if last == 0 {
		return items[0]
	}
	return strings.Join(items[:last], ", ") + " and " + items[last]
}
