package sandbox

import (
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strings"
	"unicode"

	"go.starlark.net/syntax"

	"github.com/grundy/grundy/internal/num"
	"github.com/grundy/grundy/internal/rules/python"
)

// maxTree is how deep a syntax tree may be. A chain of operators or of elifs
// is as deep as it is long.
const maxTree = 2000

// A rewriter puts guards into a syntax tree. Their names start with $, which
// no source text can spell.
type rewriter struct {
	source  *python.Source
	tests   map[syntax.Node]int // the index of each test to instrument
	hazards hazards
	depth   int
	faults  []python.Fault
	live    map[*syntax.CallExpr]bool // the calls that a loop runs over
	globals names
	locals  names // of the functions around the code in hand; nil outside any
}

// hazards are the costly values that a file is able to make. Most files make
// none, and then the operators that could meet them need no guard.
type hazards struct {
	sets    bool // x - y may copy a set
	formats bool // x % 2 may copy a string
	widest  int  // the words in the longest literal
}

// survey finds the hazards of source, by rewriting a tree that is then dropped.
func survey(source *python.Source) (hazards, error) {
	file, err := source.Parse()
	if err != nil {
		return hazards{}, err
	}
	r := rewriter{source: source}
	r.block(file.Stmts)
	return r.hazards, r.err()
}

func guard(source *python.Source, file *syntax.File, known hazards, tests map[syntax.Node]int) error {
	r := rewriter{source: source, hazards: known, tests: tests, globals: boundIn(file.Stmts)}
	file.Stmts = r.block(file.Stmts)
	return r.err()
}

func (r *rewriter) fail(pos syntax.Position, message string) {
	r.faults = append(r.faults, r.source.Fault(pos, message))
}

// faults are what is wrong with a file. As an error, they are the first.
type faults []python.Fault

func (f faults) Error() string { return f[0].Error() }

func (r *rewriter) err() error {
	if len(r.faults) == 0 {
		return nil
	}
	return faults(r.faults)
}

// enter reports whether the walk may go down into n. If so, call leave after.
func (r *rewriter) enter(n syntax.Node) bool {
	if r.depth >= maxTree {
		if len(r.faults) == 0 { // finding the start is as slow as the tree is deep
			r.fail(syntax.Start(n), fmt.Sprintf("this code nests or chains more than %d deep; break it up", maxTree))
		}
		return false
	}
	r.depth++
	return true
}

func (r *rewriter) leave() { r.depth-- }

func ident(name string, pos syntax.Position) *syntax.Ident {
	return &syntax.Ident{Name: name, NamePos: pos}
}

func call(name string, pos syntax.Position, args ...syntax.Expr) syntax.Expr {
	return &syntax.CallExpr{Fn: ident("$"+name, pos), Lparen: pos, Args: args, Rparen: pos}
}

func assign(pos syntax.Position, target, value syntax.Expr) syntax.Stmt {
	return &syntax.AssignStmt{OpPos: pos, Op: syntax.EQ, LHS: target, RHS: value}
}

func (r *rewriter) block(stmts []syntax.Stmt) (out []syntax.Stmt) {
	cache := false
	for _, stmt := range stmts {
		if text, ok := loneString(stmt); ok {
			cache = text == python.CacheMark
			out = append(out, stmt)
			continue
		}
		if !r.enter(stmt) {
			return nil
		}
		out = append(out, r.stmt(stmt)...)
		r.leave()
		if def, ok := stmt.(*syntax.DefStmt); ok && cache && !isEntry(def.Name.Name) {
			name := def.Name.Name
			out = append(out, assign(def.Def, ident(name, def.Def), call("cache", def.Def, ident(name, def.Def))))
		}
		cache = false
	}
	return out
}

// isEntry reports whether a search calls the function, and so has its own table for it.
func isEntry(name string) bool { return name == "moves" || name == "start" || name == "domain" }

func loneString(stmt syntax.Stmt) (text string, ok bool) {
	if s, isExpr := stmt.(*syntax.ExprStmt); isExpr {
		if literal, isLiteral := s.X.(*syntax.Literal); isLiteral {
			text, ok = literal.Value.(string)
		}
	}
	return text, ok
}

func (r *rewriter) stmt(stmt syntax.Stmt) []syntax.Stmt {
	switch s := stmt.(type) {
	case *syntax.AssignStmt:
		if s.Op != syntax.EQ {
			return r.update(s)
		}
		if _, slice := s.LHS.(*syntax.SliceExpr); !slice { // which is refused later, by that name
			s.LHS = r.expr(s.LHS)
		}
		s.RHS = r.expr(s.RHS)
	case *syntax.DefStmt:
		r.params(s.Params)
		outer := r.locals
		r.locals = boundIn(s.Body)
		r.locals.addTargets(s.Params...)
		maps.Copy(r.locals, outer)
		s.Body = r.block(s.Body)
		r.locals = outer
	case *syntax.ExprStmt:
		s.X = r.expr(s.X)
	case *syntax.IfStmt:
		s.Cond, s.True, s.False = r.expr(s.Cond), r.block(s.True), r.block(s.False)
	case *syntax.ForStmt:
		r.noteLive(s.X)
		s.Vars, s.X, s.Body = r.expr(s.Vars), call("iterable", s.For, r.expr(s.X)), r.block(s.Body)
	case *syntax.WhileStmt:
		return r.watched(s)
	case *syntax.ReturnStmt:
		s.Result = r.expr(s.Result)
	case *syntax.LoadStmt:
		r.fail(s.Load, "load is not allowed: a rule file stands alone, so paste the definitions into it")
	}
	return []syntax.Stmt{stmt}
}

// update rewrites x += y and its kin, evaluating the parts of x once.
func (r *rewriter) update(s *syntax.AssignStmt) []syntax.Stmt {
	pos, name := s.OpPos, s.Op.String()
	switch x := unparen(s.LHS).(type) {
	case *syntax.Ident:
		return []syntax.Stmt{assign(pos, x, call(name, pos, ident(x.Name, x.NamePos), r.expr(s.RHS)))}
	case *syntax.IndexExpr:
		item := func() syntax.Expr {
			return &syntax.IndexExpr{X: ident("$x", pos), Lbrack: x.Lbrack, Y: ident("$i", pos), Rbrack: x.Rbrack}
		}
		return []syntax.Stmt{
			assign(pos, ident("$x", pos), r.expr(x.X)),
			assign(pos, ident("$i", pos), r.key(x.Y, x.Lbrack)),
			assign(pos, item(), call(name, pos, item(), r.expr(s.RHS))),
		}
	}
	r.fail(pos, "only a name or an item can stand before "+name)
	return nil
}

func (r *rewriter) params(params []syntax.Expr) {
	for _, param := range params {
		if named, ok := param.(*syntax.BinaryExpr); ok {
			named.Y = r.expr(named.Y)
		}
	}
}

func (r *rewriter) exprs(list []syntax.Expr) {
	for i, e := range list {
		list[i] = r.expr(e)
	}
}

func (r *rewriter) expr(expr syntax.Expr) syntax.Expr {
	if expr == nil || !r.enter(expr) {
		return expr
	}
	defer r.leave()
	if test, ok := r.tests[expr]; ok {
		return r.instrument(expr, test)
	}
	return r.guarded(expr)
}

// guarded returns expr with guards around it and its parts.
func (r *rewriter) guarded(expr syntax.Expr) syntax.Expr {
	switch e := expr.(type) {
	case *syntax.Ident:
		r.name(e.Name)
	case *syntax.Literal:
		r.literal(e)
	case *syntax.ParenExpr:
		e.X = r.expr(e.X)
	case *syntax.ListExpr:
		r.exprs(e.List)
	case *syntax.TupleExpr:
		r.exprs(e.List)
	case *syntax.DictExpr:
		r.exprs(e.List)
	case *syntax.DictEntry:
		e.Key, e.Value = r.key(e.Key, e.Colon), r.expr(e.Value)
	case *syntax.CondExpr:
		e.Cond, e.True, e.False = r.expr(e.Cond), r.expr(e.True), r.expr(e.False)
	case *syntax.IndexExpr:
		e.X, e.Y = r.expr(e.X), r.key(e.Y, e.Lbrack)
	case *syntax.SliceExpr:
		e.X, e.Lo, e.Hi, e.Step = r.expr(e.X), r.expr(e.Lo), r.expr(e.Hi), r.expr(e.Step)
		return call("sliced", e.Lbrack, e)
	case *syntax.LambdaExpr:
		r.params(e.Params)
		e.Body = r.expr(e.Body)
	case *syntax.DotExpr:
		e.X = r.expr(e.X)
		if e.Name.Name != "append" {
			return call(".", e.NamePos, e.X, &syntax.Literal{Token: syntax.STRING, TokenPos: e.NamePos, Value: e.Name.Name})
		}
	case *syntax.UnaryExpr:
		return r.unary(e)
	case *syntax.BinaryExpr:
		return r.binary(e)
	case *syntax.CallExpr:
		return r.call(e)
	case *syntax.Comprehension:
		r.comprehension(e)
	}
	return expr
}

func (r *rewriter) name(name string) {
	switch name {
	case "set", "frozenset", python.Alias("set"):
		r.hazards.sets = true
	case "chr":
		r.hazards.formats = true
	}
}

func (r *rewriter) literal(e *syntax.Literal) {
	switch v := e.Value.(type) {
	case *big.Int:
		r.hazards.widest = max(r.hazards.widest, words(num.FromBig(v)))
		if v.BitLen() > maxBits {
			r.fail(e.TokenPos, errTooLarge.Error())
		}
	case string:
		r.hazards.formats = r.hazards.formats || strings.Contains(v, "%")
		if e.Token == syntax.BYTES || strings.ContainsFunc(v, func(r rune) bool { return r > unicode.MaxASCII }) {
			r.fail(e.TokenPos, "strings must be plain ASCII text; write a board with letters such as x, o and .")
		}
	}
}

func (r *rewriter) key(e syntax.Expr, pos syntax.Position) syntax.Expr {
	if isInteger(e) {
		return r.expr(e)
	}
	return call("key", pos, r.expr(e))
}

func (r *rewriter) unary(e *syntax.UnaryExpr) syntax.Expr {
	integer := isInteger(e.X)
	e.X = r.expr(e.X)
	switch {
	case e.Op == syntax.STAR || e.Op == syntax.STARSTAR:
		e.X = call("spread", e.OpPos, e.X)
	case e.Op != syntax.NOT && !integer:
		e.X = call("key", e.OpPos, e.X)
	}
	return e
}

func (r *rewriter) binary(e *syntax.BinaryExpr) syntax.Expr {
	// Without its guard an operator refuses a bool, so it is left bare only
	// where it cannot be costly and a bool is unlikely.
	bare := false
	switch e.Op {
	case syntax.EQ, syntax.AND, syntax.OR:
		bare = true
	case syntax.GTGT:
		bare = !isCondition(e.X) && !isCondition(e.Y)
	case syntax.MINUS:
		bare = !isCondition(e.X) && !isCondition(e.Y) && (!r.hazards.sets || isInteger(e.X) || isInteger(e.Y))
	case syntax.SLASHSLASH:
		bare = isWord(e.Y) && !isCondition(e.X)
	case syntax.PLUS, syntax.AMP, syntax.LT, syntax.LE, syntax.GT, syntax.GE:
		bare = isInteger(e.X) && !isCondition(e.Y) || isInteger(e.Y) && !isCondition(e.X)
	case syntax.PERCENT:
		bare = isWord(e.Y) && !isCondition(e.X) && !r.hazards.formats
	}
	e.X, e.Y = r.expr(e.X), r.expr(e.Y)
	if bare {
		return e
	}
	return call(e.Op.String(), e.OpPos, e.X, e.Y)
}

func (r *rewriter) call(e *syntax.CallExpr) syntax.Expr {
	name := ""
	if fn, ok := e.Fn.(*syntax.Ident); ok {
		name = fn.Name
	}
	if name == "split" {
		if rewritten := r.splitCall(e); rewritten != nil {
			return rewritten
		}
	}
	if (name == "any" || name == "all") && len(e.Args) == 1 {
		if generator, ok := e.Args[0].(*syntax.ParenExpr); ok {
			if c, ok := generator.X.(*syntax.Comprehension); ok && !c.Curly {
				return r.search(e, c)
			}
		}
	}
	e.Fn = r.expr(e.Fn)
	for i, arg := range e.Args {
		if _, message := arg.(*syntax.Literal); !message || !takesAnyText(name) {
			e.Args[i] = r.expr(arg)
		}
	}
	switch {
	case !r.live[e]:
		return e
	case name == "":
		return call("entries", e.Lparen, e.Fn)
	}
	return call("live", e.Lparen, append([]syntax.Expr{e.Fn}, e.Args...)...)
}

// takesAnyText reports whether a function only shows its arguments, which then need not be ASCII.
func takesAnyText(name string) bool {
	return name == "print" || name == "fail" || name == python.Alias("fail")
}

// noteLive marks the calls in what a loop runs over whose items Python makes turn by turn.
func (r *rewriter) noteLive(over syntax.Expr) {
	e, ok := unparen(over).(*syntax.CallExpr)
	if !ok || r.depth >= maxTree {
		return
	}
	if r.live == nil {
		r.live = map[*syntax.CallExpr]bool{}
	}
	switch fn := e.Fn.(type) {
	case *syntax.DotExpr:
		r.live[e] = len(e.Args) == 0 && (fn.Name.Name == "items" || fn.Name.Name == "values")
	case *syntax.Ident:
		r.live[e] = slices.Contains(python.Views, fn.Name)
		if r.live[e] && fn.Name != "reversed" {
			for _, arg := range e.Args {
				r.noteLive(arg)
			}
		}
	}
}

// search rewrites any or all of a generator expression, which the translator
// writes as a comprehension in parentheses, so that it stops at the first
// item that decides. A function of the user's by that name gets the list.
func (r *rewriter) search(e *syntax.CallExpr, c *syntax.Comprehension) syntax.Expr {
	pos := c.Lbrack
	c.Clauses = append(c.Clauses, &syntax.IfClause{If: pos, Cond: &syntax.CallExpr{
		Fn: ident("$visit", pos), Lparen: pos, Args: []syntax.Expr{c.Body}, Rparen: pos,
	}})
	c.Body = ident("None", pos)
	r.comprehension(c)
	return call("search", e.Lparen, e.Fn, &syntax.LambdaExpr{Lambda: pos, Params: []syntax.Expr{ident("$visit", pos)}, Body: c})
}

func (r *rewriter) comprehension(e *syntax.Comprehension) {
	e.Body = r.expr(e.Body)
	if len(e.Clauses) > maxTree {
		r.fail(e.Lbrack, "this comprehension has too many clauses")
	}
	for i, clause := range e.Clauses {
		switch c := clause.(type) {
		case *syntax.IfClause:
			c.Cond = r.expr(c.Cond)
		case *syntax.ForClause:
			r.noteLive(c.X)
			guard := "iterable"
			if i == len(e.Clauses)-1 && !e.Curly {
				guard = "kept" // each item is sure to add one to the list
			}
			c.Vars, c.X = r.expr(c.Vars), call(guard, c.For, r.expr(c.X))
		}
	}
}

func unparen(e syntax.Expr) syntax.Expr {
	for {
		paren, ok := e.(*syntax.ParenExpr)
		if !ok {
			return e
		}
		e = paren.X
	}
}

// isInteger reports whether e can only be an int, if it has a value at all.
func isInteger(e syntax.Expr) bool {
	switch e := unparen(e).(type) {
	case *syntax.Literal:
		return e.Token == syntax.INT
	case *syntax.UnaryExpr:
		return e.Op == syntax.MINUS || e.Op == syntax.TILDE
	case *syntax.BinaryExpr:
		y, literal := e.Y.(*syntax.Literal)
		return e.Op == syntax.SLASHSLASH || (e.Op == syntax.PLUS || e.Op == syntax.MINUS) && literal && y.Token == syntax.INT
	}
	return false
}

// isWord reports whether e is a literal that fits in 64 bits.
func isWord(e syntax.Expr) bool {
	literal, ok := unparen(e).(*syntax.Literal)
	if ok {
		_, ok = literal.Value.(int64)
	}
	return ok
}

// isCondition reports whether e looks as if it could be a bool.
func isCondition(e syntax.Expr) bool {
	switch e := unparen(e).(type) {
	case *syntax.Ident:
		return e.Name == "True" || e.Name == "False"
	case *syntax.UnaryExpr:
		return e.Op == syntax.NOT
	case *syntax.BinaryExpr:
		return isComparison(e.Op) || e.Op == syntax.IN || e.Op == syntax.NOT_IN || e.Op == syntax.AND || e.Op == syntax.OR
	case *syntax.CallExpr, *syntax.IndexExpr, *syntax.CondExpr:
		return true
	}
	return false
}
