package prose

import (
	"fmt"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/lesson"
)

// SmallCases returns a table of the first heaps, or else a list of the least losses. It may return "".
func SmallCases(l *lesson.Lesson) string {
	if l.Table == nil {
		return leastLosses(l)
	}
	rows := [][]string{{l.Program.Coords[0]}, {"outcome"}, {"move to"}, {"value"}}
	for _, entry := range l.Table {
		outcome, to := "W", "-"
		if entry.Lost {
			outcome = "L"
		}
		if entry.To != nil {
			to = fmt.Sprint(*entry.To)
		}
		for i, cell := range []string{fmt.Sprint(entry.Heap), outcome, to, fmt.Sprint(entry.Value)} {
			rows[i] = append(rows[i], cell)
		}
	}
	if l.Play.Of != game.OfValue {
		rows = rows[:3]
	}
	text := "The first heaps, where L is a loss for the player to move and W a win:"
	for _, row := range rows {
		text += fmt.Sprintf("\n  %-*s", max(len("outcome"), len(rows[0][0])), row[0])
		for _, cell := range row[1:] {
			text += fmt.Sprintf(" %2s", cell)
		}
	}
	return text
}

func leastLosses(l *lesson.Lesson) string {
	const fewest = 4 // fewer say no more than the law does
	if len(l.Losses) < fewest || l.Program.Start != nil || slices.Contains(l.Program.Params(), true) {
		return ""
	}
	var losses []string
	for _, loss := range l.Losses {
		losses = append(losses, New(nil).Tuple(strings.Split(expr.Numbers(loss), ", ")))
	}
	return "Some of the least losses are " + join(losses, " and ", ", ") + "."
}

// Example tells a short game, or returns "".
func Example(l *lesson.Lesson) string {
	e, info := l.Example, l.Rules.Info()
	if e == nil || len(e.Turns) == 0 {
		return ""
	}
	show := func(p game.Position) string {
		p, _ = info.Visible(p)
		var coords []string
		for _, coord := range p {
			coords = append(coords, strings.ReplaceAll(coord.String(), ",", ", "))
		}
		return New(nil).Tuple(coords)
	}
	lines := []string{"Example. Play starts at " + show(e.Start) + "."}
	players := [2]string{"first", "second"}
	for i, turn := range e.Turns {
		var parts, values []string
		for k, part := range turn.Leaves {
			parts = append(parts, show(part))
			if turn.Values != nil {
				values = append(values, turn.Values[k].String())
			}
		}
		line := "moves to " + strings.Join(parts, " + ")
		if len(parts) == 0 {
			line = "ends the game"
		} else if values != nil && i%2 == 0 {
			line += ", of value " + strings.Join(values, " ^ ") + " = 0"
		}
		if info.Scored {
			line += fmt.Sprintf(" and scores %d", turn.Points)
		}
		lines = append(lines, "  The "+players[i%2]+" player "+line+".")
	}
	switch last := e.Turns[len(e.Turns)-1]; {
	case info.Scored && !e.Over:
		lines = append(lines, "  And so on.")
	case info.Scored:
	case !e.Over:
		lines = append(lines, "  And so on, until the first player wins.")
	case len(last.Leaves) == 0:
		lines = append(lines, "  The first player has won.")
	case info.Misere:
		lines = append(lines, "  The first player has no move, and so wins.")
	default:
		lines = append(lines, "  The second player has no move, and loses.")
	}
	return strings.Join(lines, "\n")
}
