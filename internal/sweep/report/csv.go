package report

import (
	"context"
	"encoding/csv"
	"io"
	"regexp"
	"slices"

	"github.com/grundy/grundy/internal/sweep"
)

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
	err := r.each(ctx, func(result sweep.Result) error {
		s.add(result)
		period, preperiod := periodCells(result, "")
		return write(append(result.Cells(),
			string(result.Of), string(result.Evidence), period, preperiod, result.Statement))
	})
	w.Flush()
	if err != nil {
		return err
	}
	if err := w.Error(); err != nil {
		return err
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
