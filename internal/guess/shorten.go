package guess

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/guess/formula"
	"github.com/grundy/grundy/internal/guess/sample"
)

// A shortening is a question to Shorten, and its answer.
type shortening struct {
	values  []int64
	test    bool
	formula *expr.Expr
}

// lastShortened saves a second search when a law is worded again, as it is to be
// shown whole. That search can take longer than finding and proving the law.
var lastShortened atomic.Pointer[shortening]

// maxRemembered keeps lastShortened to half a megabyte.
const maxRemembered = 1 << 16

// Shorten returns a short formula for the values at 0, 1, 2 and so on, or nil.
func Shorten(values []int64, test bool) *expr.Expr {
	if last := lastShortened.Load(); last != nil && last.test == test && slices.Equal(last.values, values) {
		return last.formula
	}
	found := shortFormula(values, test)
	if len(values) <= maxRemembered {
		lastShortened.Store(&shortening{slices.Clone(values), test, found})
	}
	return found
}

func shortFormula(values []int64, test bool) *expr.Expr {
	t := sample.Sequence(0, values)
	t.Test, t.Constants = test, []int64{int64(len(values)) - 1}
	for _, c := range formula.Find(context.Background(), t, sample.Quick) {
		if c.Bits <= 2*plainBits {
			return c.Law
		}
	}
	return nil
}
