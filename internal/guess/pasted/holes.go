package pasted

import (
	"slices"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/guess/sample"
	"github.com/grundy/grundy/internal/num"
)

// withoutMadeUpEntries returns a law in which the holes before a period starts follow that period.
// The finder puts 0 there, which would read as an exception that somebody had seen.
func withoutMadeUpEntries(e *expr.Expr, rows []sample.Row) *expr.Expr {
	found, isPeriodic := e.Func.(*expr.Periodic)
	if !isPeriodic || len(rows[0].Position) != 1 || e.Args[0].Op != expr.Var {
		return e
	}
	known := map[int64]bool{}
	for _, row := range rows {
		known[word(row.Position[0].Int)] = row.Entry != sample.Hole
	}
	filled := *found
	filled.Prefix = slices.Clone(found.Prefix)
	for i := range filled.Prefix {
		if known[found.First+int64(i)] {
			continue
		}
		period := len(found.Cycle)
		laps := (len(found.Prefix) - i + period - 1) / period
		place := i + laps*period - len(found.Prefix)
		entry := num.Of(found.Cycle[place])
		if found.Saltus != nil {
			entry = entry.Sub(num.Of(laps).Mul(num.Of(found.Saltus[place])))
		}
		if small, fits := entry.Int64(); fits {
			filled.Prefix[i] = small
		}
	}
	return expr.Apply(&filled, e.Args...)
}
