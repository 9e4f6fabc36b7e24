package logic

import "github.com/grundy/grundy/internal/expr"

// Flatten returns a test that has the truth of f wherever it has a value, or nil if f has an unbounded
// quantifier. It builds its own nodes, since expr.New may drop a term that has no value.
func (f *Formula) Flatten() *expr.Expr {
	if f.bound > 0 {
		return f.listed().Flatten()
	}
	var args []*expr.Expr
	for _, arg := range f.args {
		test := arg.Flatten()
		if test == nil {
			return nil
		}
		args = append(args, test)
	}
	switch {
	case f.kind == holds:
		return f.expr.Truth()
	case f.kind == defined:
		return join(expr.Or, f.expr, expr.Int(1))
	case f.kind == not:
		return &expr.Expr{Op: expr.Not, Args: args}
	case f.kind == and:
		return join(expr.And, append(args, expr.Int(1))...)
	case f.kind == or:
		return join(expr.Or, append(args, expr.Int(0))...)
	case f.kind == exists && len(f.vars) == 0:
		return args[0]
	}
	return nil
}

// listed returns the formula of ExistsBelow as a choice among the values.
func (f *Formula) listed() *Formula {
	var each []*Formula
	for n := range f.bound {
		values := append(make([]*expr.Expr, f.vars[0]), expr.Int(n))
		each = append(each, f.args[0].Subst(values...))
	}
	return Or(each...)
}

func join(op expr.Op, args ...*expr.Expr) *expr.Expr {
	if len(args) == 1 {
		return args[0]
	}
	return &expr.Expr{Op: op, Args: []*expr.Expr{args[0], join(op, args[1:]...)}}
}
