package sandbox

// This file finds which variables steer a while loop: see loop.go. It is a backward slice
// (Weiser, "Program slicing", 1981) from the loop's test and its ways out, which errs
// towards taking too much.

import (
	"maps"
	"slices"

	"go.starlark.net/syntax"

	"github.com/grundy/grundy/internal/rules/python"
)

// maxSlicingRounds keeps the slicing linear in the loop's text. Each round follows one more link between variables.
const maxSlicingRounds = 16

var (
	// harmless are built-in functions, often met in an option, that change no argument.
	harmless = []string{"split", "gain", "len", "min", "max", "abs", "range", "tuple", "list"}
	// growers are the methods that only add to their receiver.
	growers = []string{"append", "extend", "add"}
)

// A names is a set of variables.
type names map[string]bool

// addAll adds each name that occurs in n. Some may be no variables, such as those of methods.
func (set names) addAll(n syntax.Node) {
	syntax.Walk(n, func(n syntax.Node) bool {
		if id, ok := n.(*syntax.Ident); ok {
			set[id.Name] = true
		}
		return true
	})
}

// A write is a statement that gives one variable a new value, or adds to it.
type write struct {
	target string
	op     syntax.Token // EQ for a new value, the operator of an update such as +=, or DOT for a method
	value  syntax.Expr
}

// A steering is the slice of one loop.
type steering struct {
	steers  names              // all that the test, the jumps and the effects depend on
	writes  map[string][]write // by target
	drifter string             // a variable of the test that only moves away from its limit, if there is one
	globals names              // which may hide a harmless function
}

// steeringOf returns nil for a loop that cannot be sliced.
func steeringOf(loop *syntax.WhileStmt, globals names) *steering {
	s := &steering{steers: names{}, writes: map[string][]write{}, globals: globals}
	mentioned := names{}
	mentioned.addAll(loop)
	if mentioned[python.Yield] || mentioned[python.YieldFrom] { // its reader ends it
		return nil
	}
	syntax.Walk(loop, func(n syntax.Node) bool {
		if w, ok := asWrite(n); ok {
			s.writes[w.target] = append(s.writes[w.target], w)
		}
		return true
	})
	for name := range mentioned {
		// A variable that is both given a value and added to may add to any list.
		if s.writes[name] == nil || s.isAssigned(name) && s.isGrown(name) {
			s.steers[name] = true
		}
	}
	s.addTest(loop.Cond)
	for range maxSlicingRounds {
		before := len(s.steers)
		s.addBlock(loop.Body)
		if len(s.steers) == before {
			return s
		}
	}
	return nil
}

func asWrite(n syntax.Node) (w write, ok bool) {
	var target syntax.Expr
	switch n := n.(type) {
	case *syntax.AssignStmt:
		target, w.op, w.value = n.LHS, n.Op, n.RHS
	case *syntax.ExprStmt:
		call, isCall := n.X.(*syntax.CallExpr)
		if !isCall || len(call.Args) != 1 {
			return w, false
		}
		if method, ok := call.Fn.(*syntax.DotExpr); ok && slices.Contains(growers, method.Name.Name) {
			target, w.op, w.value = method.X, syntax.DOT, call.Args[0]
		}
	}
	id, isName := target.(*syntax.Ident)
	if !isName {
		return w, false
	}
	w.target = id.Name
	return w, true
}

// isHarmless reports whether e calls nothing that could change a list.
func (s *steering) isHarmless(e syntax.Expr) bool {
	isKeyword := func(arg syntax.Expr) bool { // such as key=f, which calls f
		named, ok := arg.(*syntax.BinaryExpr)
		return ok && named.Op == syntax.EQ
	}
	ok := true
	syntax.Walk(e, func(n syntax.Node) bool {
		if call, isCall := n.(*syntax.CallExpr); isCall {
			fn, isName := call.Fn.(*syntax.Ident)
			isBuiltin := isName && slices.Contains(harmless, fn.Name) && !s.globals[fn.Name]
			ok = ok && isBuiltin && !slices.ContainsFunc(call.Args, isKeyword)
		}
		return ok
	})
	return ok
}

func (s *steering) isAssigned(name string) bool {
	return slices.ContainsFunc(s.writes[name], func(w write) bool { return w.op == syntax.EQ })
}

func (s *steering) isGrown(name string) bool {
	return slices.ContainsFunc(s.writes[name], func(w write) bool { return w.op != syntax.EQ })
}

// grown returns the variables that steer nothing, but may change a list in place.
func (s *steering) grown() names {
	set := names{}
	for name := range s.writes {
		if !s.steers[name] && s.isGrown(name) {
			set[name] = true
		}
	}
	return set
}

// addTest adds the variables of the loop's test. It leaves out k from k <= n if k only
// falls, and the like, since such a change cannot make the test false.
func (s *steering) addTest(test syntax.Expr) {
	e, ok := unparen(test).(*syntax.BinaryExpr)
	switch {
	case !ok:
		s.steers.addAll(test)
	case e.Op == syntax.AND:
		s.addTest(e.X)
		s.addTest(e.Y)
	case e.Op == syntax.LT || e.Op == syntax.LE:
		s.addSide(e.X, syntax.MINUS_EQ)
		s.addSide(e.Y, syntax.PLUS_EQ)
	case e.Op == syntax.GT || e.Op == syntax.GE:
		s.addSide(e.X, syntax.PLUS_EQ)
		s.addSide(e.Y, syntax.MINUS_EQ)
	default:
		s.steers.addAll(test)
	}
}

// addSide adds one side of a comparison, unless it is a variable that only steps by the given operator.
func (s *steering) addSide(side syntax.Expr, away syntax.Token) {
	mayApproach := func(w write) bool { return w.op != away || !isWord(w.value) } // a literal has no sign
	id, isName := side.(*syntax.Ident)
	if isName && s.writes[id.Name] != nil && !slices.ContainsFunc(s.writes[id.Name], mayApproach) {
		s.drifter = id.Name
		return
	}
	s.steers.addAll(side)
}

// addBlock adds what the statements that matter depend on, and reports whether any does.
func (s *steering) addBlock(block []syntax.Stmt) (matters bool) {
	for _, stmt := range block {
		if s.addStatement(stmt) {
			matters = true
		}
	}
	return matters
}

func (s *steering) addStatement(stmt syntax.Stmt) (matters bool) {
	if w, ok := asWrite(stmt); ok && !s.steers[w.target] {
		matters = !s.isHarmless(w.value)
		if matters {
			s.steers.addAll(w.value)
		}
		return matters
	}
	if branch, ok := stmt.(*syntax.IfStmt); ok {
		matters = s.addBlock(slices.Concat(branch.True, branch.False)) || !s.isHarmless(branch.Cond)
		if matters {
			s.steers.addAll(branch.Cond)
		}
		return matters
	}
	s.steers.addAll(stmt)
	return true
}

// boundIn returns the variables that some statements bind, apart from those of inner functions.
func boundIn(block []syntax.Stmt) names {
	set := names{}
	for _, stmt := range block {
		switch s := stmt.(type) {
		case *syntax.AssignStmt:
			set.addTargets(s.LHS)
		case *syntax.DefStmt:
			set[s.Name.Name] = true
		case *syntax.ForStmt:
			set.addTargets(s.Vars)
			maps.Copy(set, boundIn(s.Body))
		case *syntax.WhileStmt:
			maps.Copy(set, boundIn(s.Body))
		case *syntax.IfStmt:
			maps.Copy(set, boundIn(slices.Concat(s.True, s.False)))
		}
	}
	return set
}

// addTargets adds the variables that are bound by the left side of an assignment, or by a parameter.
func (set names) addTargets(targets ...syntax.Expr) {
	for _, target := range targets {
		switch e := target.(type) {
		case *syntax.Ident:
			set[e.Name] = true
		case *syntax.ParenExpr:
			set.addTargets(e.X)
		case *syntax.TupleExpr:
			set.addTargets(e.List...)
		case *syntax.ListExpr:
			set.addTargets(e.List...)
		case *syntax.UnaryExpr: // *args
			set.addTargets(e.X)
		case *syntax.BinaryExpr: // a default
			set.addTargets(e.X)
		}
	}
}
