// Package sweep seeks the law of each game of a family, and keeps the results in a folder.
package sweep

import (
	"iter"

	"github.com/grundy/grundy"
)

// A Sweep is a family of games, or a shard of one, with the folder of its results.
type Sweep struct {
	columns []string
	of      grundy.Quantity
	size    int
}

// Columns returns the names of the parameters as they were given, or for octal games just "code".
func (s *Sweep) Columns() []string { return s.columns }

// Of returns the quantity whose laws are sought.
func (s *Sweep) Of() grundy.Quantity { return s.of }

// Size returns the number of games.
func (s *Sweep) Size() int { return s.size }

// Results reads the saved results one at a time, in lexicographic order of the columns.
// It skips games that have none, and ends at the first error. It may be ranged over again.
func (s *Sweep) Results() iter.Seq2[Result, error] {
	return func(func(Result, error) bool) {}
}
