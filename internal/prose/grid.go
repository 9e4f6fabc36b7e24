package prose

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/tidy"
)

// gridName names a formula that looks several coordinates up in a flattened table,
// and lays that table out below the statement.
func (w *Writer) gridName(e *expr.Expr) (string, bool) {
	if w.vars != nil || e.Op != expr.Lookup && e.Op != expr.In {
		return "", false
	}
	if i := slices.IndexFunc(w.grids, func(g namedFunc) bool { return g.call.Equal(e) }); i >= 0 {
		return w.grids[i].name, true
	}
	axes := w.box.Grid(e)
	if axes == nil {
		return "", false
	}
	var args, notes []string
	for _, axis := range axes {
		args = append(args, w.names[axis.Var])
		if axis.Period > 1 && axis.From > axis.First {
			last := w.symbols("%s = %d", w.names[axis.Var], axis.From+axis.Period-1)
			notes = append(notes, fmt.Sprintf("beyond %s it repeats with period %d", last, axis.Period))
		} else if axis.Period > 1 {
			notes = append(notes, fmt.Sprintf("it has period %d in %s", axis.Period, w.names[axis.Var]))
		}
	}
	letter := w.claim("T", "T2", "T3", "T4")
	name := w.applied(letter, args...)
	w.grids = append(w.grids, namedFunc{e, name})
	definition := letter + " is the table below"
	if len(notes) > 0 {
		definition += " (" + strings.Join(notes, ", and ") + ")"
	}
	w.define(definition)

	last := len(axes) - 1
	header := []string{w.symbols(`%s  %s \ %s`, letter, strings.Join(args[:last], ", "), args[last])}
	for _, n := range axes[last].Classes() {
		header = append(header, label(axes[last], n))
	}
	domain := w.domain
	if domain == nil {
		domain = expr.Int(1)
	}
	rows := append([][]string{header}, gridRows(e, domain, axes, nil)...)
	if w.paper != nil {
		w.tables = append(w.tables, w.paper.Table(rows))
	} else {
		w.tables = append(w.tables, aligned(rows)...)
	}
	return name, true
}

// label names the class of an axis whose least member is n.
func label(axis tidy.Axis, n int64) string {
	if axis.Period == 1 && n == axis.From {
		return fmt.Sprintf("%d+", n)
	}
	return fmt.Sprint(n)
}

// gridRows returns a row for each class of all axes but the last. A dot stands for no position.
func gridRows(e, domain *expr.Expr, axes []tidy.Axis, labels []string) (rows [][]string) {
	axis := axes[0]
	if len(axes) > 1 {
		for _, n := range axis.Classes() {
			inner := append(slices.Clip(labels), label(axis, n))
			rows = append(rows, gridRows(axis.At(e, n), axis.At(domain, n), axes[1:], inner)...)
		}
		return rows
	}
	row := []string{strings.Join(labels, ", ")}
	for _, n := range axis.Classes() {
		entry, err := axis.At(e, n).Eval(context.Background(), nil)
		if err != nil || entry.Is(-1) && axis.At(domain, n).Is(0) {
			row = append(row, ".")
		} else {
			row = append(row, entry.String())
		}
	}
	return [][]string{row}
}

// aligned writes rows of equal length in columns, with a rule after the first.
func aligned(rows [][]string) (lines []string) {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], len(cell))
		}
	}
	width := slices.Max(widths[1:])
	for _, row := range rows {
		line := fmt.Sprintf("  %*s |", widths[0], row[0])
		for _, cell := range row[1:] {
			line += fmt.Sprintf(" %*s", width, cell)
		}
		lines = append(lines, line)
	}
	return lines
}
