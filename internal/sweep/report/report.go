// Package report prints what a sweep ends with: a row for each game, a count by evidence,
// the longest period and preperiod, and a guess at the period as a function of the parameters.
//
// Results are read and printed one at a time. The same results always give the same bytes.
package report

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/grundy/grundy/internal/sweep"
)

// A Report is the results of a sweep, ready to be printed.
type Report struct {
	Columns []string                       // the names of the parameters, or "code"
	Results iter.Seq2[sweep.Result, error] // is ranged over more than once

	// Search returns the context in which a law of the period is sought. If it is nil, none is.
	Search func() (ctx context.Context, stop func())
}

// each visits the results in order, until one cannot be read or visited, or ctx ends.
func (r Report) each(ctx context.Context, visit func(sweep.Result) error) error {
	for result, err := range r.Results {
		if err != nil {
			return err
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err := visit(result); err != nil {
			return err
		}
	}
	return nil
}

// fields are the columns after those of the parameters.
var fields = []string{"of", "evidence", "period", "preperiod", "statement"}

// jsonFields are what only a row of JSON has besides.
var jsonFields = []string{"saltus", "saltus_by_heap", "checked_to", "certificate", "unproved", "reason"}

// clashPrefix goes before the name of a parameter that is also that of a field.
// No other parameter can have the longer name, since it is no identifier.
const clashPrefix = "parameter."

// headings returns the name of each parameter's column, which is the same in every format.
func (r Report) headings() []string {
	headings := slices.Clone(r.Columns)
	for i, name := range headings {
		if slices.Contains(fields, name) || slices.Contains(jsonFields, name) {
			headings[i] = clashPrefix + name
		}
	}
	return headings
}

// periodCells returns a game's period and preperiod, or none twice.
func periodCells(result sweep.Result, none string) (period, preperiod string) {
	if result.Period == 0 {
		return none, none
	}
	return decimal(result.Period), decimal(result.Preperiod)
}

const ellipsis = " ..."

// shorten returns a text in at most room characters, ending in an ellipsis if
// it had more. It cuts between words, so that no number loses its last digits.
func shorten(text string, room int) string {
	if utf8.RuneCountInString(text) <= room {
		return text
	}
	kept := fmt.Sprintf("%.*s", room-len(ellipsis)+1, text) // the precision counts characters
	kept = kept[:max(strings.LastIndexByte(kept, ' '), 0)]
	return kept + ellipsis
}

func decimal(n int64) string { return strconv.FormatInt(n, 10) }
