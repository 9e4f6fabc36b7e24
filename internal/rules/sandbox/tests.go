package sandbox

import (
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// A testFinder finds the tests that a function can reach, in a resolved syntax
// tree. A test is an expression of which the truth matters. That of a list is
// whether it has items, so what a loop runs over is a test too. So are quotients
// and counts, since n // 1000 is a way to write a threshold.
type testFinder struct {
	m         *Machine
	functions map[[2]int32]syntax.Node // by line and column; removed once searched
	globals   map[string]bool          // those already searched
	tests     map[syntax.Node]bool
	amounts   map[syntax.Node]bool // the tests that are not conditions; see game.Test
	err       error
}

type foundTest struct {
	index     int // in nodes(file)
	isAmount  bool
	decidedBy uint64 // see game.Test
}

// findTests returns the tests that entry can reach.
func (m *Machine) findTests(file *syntax.File, entry *starlark.Function) ([]foundTest, error) {
	if err := resolve.File(file, predeclared.Has, starlark.Universe.Has); err != nil {
		return nil, err
	}
	f := testFinder{
		m:         m,
		functions: map[[2]int32]syntax.Node{},
		globals:   map[string]bool{},
		tests:     map[syntax.Node]bool{},
		amounts:   map[syntax.Node]bool{},
	}
	all := nodes(file)
	for _, n := range all {
		switch n.(type) {
		case *syntax.DefStmt, *syntax.LambdaExpr:
			pos := syntax.Start(n)
			f.functions[[2]int32{pos.Line, pos.Col}] = n
		}
	}
	f.searchValue(entry)
	arguments := argumentsOf(all, entry)
	var found []foundTest
	for i, n := range all {
		if f.tests[n] {
			found = append(found, foundTest{index: i, isAmount: f.amounts[n], decidedBy: arguments.deciding(n)})
		}
	}
	return found, f.err
}

// nodes lists a tree, in the same order for every parse of one text.
func nodes(root syntax.Node) (all []syntax.Node) {
	syntax.Walk(root, func(n syntax.Node) bool {
		if n != nil {
			all = append(all, n)
		}
		return true
	})
	return all
}

// searchValue searches every function that v is or holds.
func (f *testFinder) searchValue(v starlark.Value) {
	w := walker{m: f.m, visit: func(fn *starlark.Function) {
		place := [2]int32{fn.Position().Line, fn.Position().Col}
		if code, ok := f.functions[place]; ok {
			delete(f.functions, place)
			syntax.Walk(code, f.search)
		}
	}}
	if err := w.walk(v, 0); err != nil {
		f.err = err
	}
}

// search notes the tests that n makes, and reports whether to look inside it.
func (f *testFinder) search(n syntax.Node) bool {
	switch n := n.(type) {
	case *syntax.Ident:
		if scope(n) == resolve.Global && !f.globals[n.Name] {
			f.globals[n.Name] = true
			f.searchValue(f.m.program.Globals[n.Name])
		}
	case *syntax.IfStmt:
		if n.False == nil && isFailure(n.True[0]) {
			return false
		}
		f.note(n.Cond)
	case *syntax.WhileStmt:
		f.note(n.Cond)
	case *syntax.ForStmt:
		f.noteAmount(n.X)
	case *syntax.IfClause:
		f.note(n.Cond)
	case *syntax.ForClause:
		f.noteAmount(n.X)
	case *syntax.CondExpr:
		f.note(n.Cond)
	case *syntax.UnaryExpr:
		if n.Op == syntax.NOT {
			f.note(n.X)
		}
	case *syntax.BinaryExpr:
		if n.Op == syntax.OR && calls(n.Y, "fail") { // an assertion
			return false
		}
		if isCondition(n) {
			f.note(n)
		} else if n.Op == syntax.SLASHSLASH || n.Op == syntax.GTGT {
			f.noteAmount(n)
		}
	case *syntax.CallExpr:
		f.searchCall(n)
	}
	return f.err == nil
}

// searchCall notes the tests that built-in functions make of their argument, and counts.
func (f *testFinder) searchCall(call *syntax.CallExpr) {
	if len(call.Args) != 1 {
		return
	}
	if items, ok := unparen(call.Args[0]).(*syntax.Comprehension); ok && !items.Curly && calls(call, "any", "all") {
		f.note(items.Body)
	} else if calls(call, "bool") {
		f.note(call.Args[0])
	} else if method, ok := call.Fn.(*syntax.DotExpr); ok && method.Name.Name == "count" {
		f.noteAmount(call)
	}
}

// noteAmount records e as an amount, unless it has been met as a condition.
func (f *testFinder) noteAmount(e syntax.Expr) {
	e = unparen(e)
	if _, met := f.tests[e]; !met {
		f.note(e)
		f.amounts[e] = true
	}
}

// note records e as a test, or else the parts that decide it.
func (f *testFinder) note(e syntax.Expr) {
	e = unparen(e)
	switch e := e.(type) {
	case *syntax.ListExpr, *syntax.TupleExpr, *syntax.DictExpr:
		return // the length is fixed
	case *syntax.UnaryExpr:
		if e.Op == syntax.NOT || e.Op == syntax.STAR || e.Op == syntax.STARSTAR {
			return // the search comes to the operand of not
		}
	case *syntax.BinaryExpr:
		switch e.Op {
		case syntax.AND, syntax.OR:
			f.noteOperand(e.X)
			f.noteOperand(e.Y)
			return
		case syntax.EQ:
			return // a keyword argument
		}
	}
	f.tests[e] = readsLocal(e)
}

// noteOperand leaves a nested "and" or "or" to the search, which comes to it next.
func (f *testFinder) noteOperand(e syntax.Expr) {
	if b, ok := unparen(e).(*syntax.BinaryExpr); !ok || !isCondition(b) {
		f.note(e)
	}
}

// readsLocal reports whether e can vary. Globals cannot, once they are loaded.
func readsLocal(e syntax.Expr) (found bool) {
	syntax.Walk(e, func(n syntax.Node) bool {
		if id, ok := n.(*syntax.Ident); ok {
			s := scope(id)
			found = found || s == resolve.Local || s == resolve.Cell || s == resolve.Free
		}
		return !found
	})
	return found
}

func scope(id *syntax.Ident) resolve.Scope {
	if binding, ok := id.Binding.(*resolve.Binding); ok {
		return binding.Scope
	}
	return resolve.Undefined
}

func isFailure(stmt syntax.Stmt) bool {
	s, ok := stmt.(*syntax.ExprStmt)
	return ok && calls(s.X, "fail")
}

// calls reports whether e is a call of one of the given built-in functions.
func calls(e syntax.Expr, names ...string) bool {
	call, ok := e.(*syntax.CallExpr)
	if !ok {
		return false
	}
	id, ok := call.Fn.(*syntax.Ident)
	if !ok || scope(id) != resolve.Predeclared && scope(id) != resolve.Universal {
		return false
	}
	return slices.Contains(names, id.Name)
}
