package logic

import "github.com/grundy/grundy/internal/expr"

type kind uint8

const (
	holds kind = iota
	defined
	and
	or
	not
	exists
	odd
)

// A Formula is a statement about the variables of its expressions, which range
// over the natural numbers. Expressions themselves may be negative. It never changes.
type Formula struct {
	kind kind
	expr *expr.Expr
	vars []int
	args []*Formula

	bound   int      // for ExistsBelow, and otherwise 0
	counted *Formula // for odd; it is not among args, since it may be neither weakened nor strengthened
}

// Holds says that e has a value, as by Expr.Eval, and that it is not 0.
func Holds(e *expr.Expr) *Formula { return &Formula{kind: holds, expr: e} }

// Defined says that e has a value.
func Defined(e *expr.Expr) *Formula { return &Formula{kind: defined, expr: e} }

// And says that all of the formulas are true.
func And(args ...*Formula) *Formula { return &Formula{kind: and, args: args} }

// Or says that one of the formulas is true.
func Or(args ...*Formula) *Formula { return &Formula{kind: or, args: args} }

// Not says that f is false.
func Not(f *Formula) *Formula { return &Formula{kind: not, args: []*Formula{f}} }

// Exists says that f is true for some values of the variables.
func Exists(vars []int, f *Formula) *Formula {
	return &Formula{kind: exists, vars: vars, args: []*Formula{f}}
}

// ExistsBelow is Exists for one variable. The caller vouches that if f is true for
// some value, then it is for one below the bound, so that Flatten may list those.
func ExistsBelow(v, bound int, f *Formula) *Formula {
	return &Formula{kind: exists, vars: []int{v}, args: []*Formula{f}, bound: bound}
}
