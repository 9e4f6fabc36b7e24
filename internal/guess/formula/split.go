package formula

import (
	"slices"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/guess/sample"
	"github.com/grundy/grundy/internal/num"
)

// split returns a law f(one coordinate) + g(the others), or the same with xor,
// or nil. Each part is a slice of the table, and is searched alone.
func (f *finder) split(w *whole, limit int) *expr.Expr {
	t := w.table
	if t.Test || len(w.coords) < 2 || t.Cells[0] == sample.Hole {
		return nil
	}
	for _, axis := range w.coords {
		for _, op := range []expr.Op{expr.Xor, expr.Add} {
			if !w.separates(axis, op) {
				continue
			}
			line := slice(t, func(i int) bool { return i == axis }, op, 0)
			one := f.attempt(survey(f.ctx, line), f.share(limit, 2))
			if len(one) == 0 {
				return nil
			}
			across := slice(t, func(i int) bool { return i != axis }, op, t.Cells[0])
			rest := f.attempt(survey(f.ctx, across), limit)
			if len(rest) == 0 {
				return nil
			}
			return joined(op, one[0], rest[0])
		}
	}
	return nil
}

// joined applies op to the laws of two slices. In a box that does not start at 0 each has
// a constant from the corner, and a sum gathers them: a + b, and not a + 1 + (b - 1).
func joined(op expr.Op, a, b *expr.Expr) *expr.Expr {
	restOfA, constantOfA := withoutConstant(a)
	restOfB, constantOfB := withoutConstant(b)
	sum, fits := num.Add64(constantOfA, constantOfB)
	if op != expr.Add || constantOfA == 0 || constantOfB == 0 || !fits {
		return expr.New(op, a, b)
	}
	return expr.New(expr.Add, restOfA, restOfB).Plus(sum)
}

// withoutConstant returns x and c for x + c, where c may be 0. It multiplies out k * (x + c).
func withoutConstant(e *expr.Expr) (*expr.Expr, int64) {
	const limit = 1 << 16 // so that a product of two constants fits a word
	if e.Op != expr.Add && e.Op != expr.Sub && e.Op != expr.Mul {
		return e, 0
	}
	for i, arg := range e.Args {
		c, isSmall := arg.Value.Index(limit)
		if arg.Op != expr.Const || !isSmall {
			continue
		}
		other := e.Args[1-i]
		rest, inner := withoutConstant(other)
		switch {
		case e.Op == expr.Add:
			return other, int64(c)
		case e.Op == expr.Sub && i == 1:
			return other, -int64(c)
		case e.Op == expr.Mul && -limit < inner && inner < limit:
			return expr.New(expr.Mul, arg, rest), int64(c) * inner
		}
	}
	return e, 0
}

// remove undoes op, which is Xor or Add.
func remove(op expr.Op, total, part int64) int64 {
	if op == expr.Xor {
		return total ^ part
	}
	return total - part
}

// separates reports whether, on the pool, a coordinate changes the entry by an
// amount that does not depend on the others.
func (w *whole) separates(axis int, op expr.Op) bool {
	t := w.table
	return !slices.ContainsFunc(w.pool, func(p point) bool {
		one, rest := slices.Clone(t.First), slices.Clone(p.at)
		one[axis], rest[axis] = rest[axis], one[axis]
		a, b := t.At(one...), t.At(rest...)
		return a == sample.Hole || b == sample.Hole || remove(op, p.want, a) != remove(op, b, t.Cells[0])
	})
}

// slice returns the part of t in which only some coordinates vary, less an offset.
func slice(t *sample.Table, varies func(axis int) bool, op expr.Op, offset int64) *sample.Table {
	size := slices.Clone(t.Size)
	for axis := range size {
		if !varies(axis) {
			size[axis] = 1
		}
	}
	part := sample.Tabulate(t.First, size, func(at []int64) int64 {
		if entry := t.At(at...); entry != sample.Hole {
			return remove(op, entry, offset)
		}
		return sample.Hole
	})
	part.Params, part.Constants, part.Terms = t.Params, t.Constants, t.Terms
	return part
}
