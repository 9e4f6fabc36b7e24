package report

import (
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"regexp"
	"slices"

	"github.com/grundy/grundy/internal/sweep"
)

// cellRoom is the length of the longest statement in a cell, in characters. A long period's may have
// millions, but Excel holds 32,767 in a cell, and Python's reader by default fails at 131,072.
const cellRoom = 32_000

// CSV writes a header and the rows to out, and the summary in words to notes.
//
// A code is written as it is typed, which is what a script expects. A spreadsheet may read
// 0.100 as 0.1, but that is the same game, and no two codes of a pattern become one number.
func (r Report) CSV(ctx context.Context, out, notes io.Writer) error {
	w := csv.NewWriter(out)
	write := func(cells []string) error {
		for i, cell := range cells {
			cells[i] = inert(cell)
		}
		return w.Write(cells)
	}
	if err := write(slices.Concat(r.headings(), fields)); err != nil {
		return err
	}
	var s summary
	var cut int64
	err := r.each(ctx, func(result sweep.Result) error {
		s.add(result)
		period, preperiod := periodCells(result, "")
		statement := shorten(result.Statement, cellRoom)
		if statement != result.Statement {
			cut++
		}
		return write(append(result.Cells(), string(result.Of), string(result.Evidence), period, preperiod, statement))
	})
	w.Flush()
	if err != nil {
		return err
	}
	if err := w.Error(); err != nil {
		return err
	}
	if cut > 0 {
		fmt.Fprintf(notes, "For %s the statement is cut short to fit a cell; --format json has it in full.\n",
			games(cut))
	}
	return r.writeSummary(ctx, notes, &s)
}

var (
	formulaStart    = regexp.MustCompile(`^\s*[=+@-]`)
	negativeInteger = regexp.MustCompile(`^-[0-9]+$`)
)

// inert puts an apostrophe before a cell that a spreadsheet would run as a formula.
func inert(cell string) string {
	if formulaStart.MatchString(cell) && !negativeInteger.MatchString(cell) {
		return "'" + cell
	}
	return cell
}
