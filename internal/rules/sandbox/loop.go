package sandbox

// This file finds while loops that never end.
//
// Some of a loop's variables steer it: the test, and each break and return, depend on nothing
// else (loop_steering.go). If they all have the same values at the start of two turns, the turns
// between will repeat for ever. So a loop is called endless only on that proof, and never for being slow.
// The values are sampled, and compared by Brent's method of finding a cycle (BIT 20, 1980).

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"math/bits"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

const (
	// samplingTurns is the turns between samples. Most loops are shorter, and have none.
	samplingTurns = 128
	// maxSampleBytes keeps a sample cheap beside those turns. A loop with larger values is not watched.
	maxSampleBytes = 1024
)

// watched returns a while loop with guards, and with a watch if it can be sliced:
//
//	$watch = $newWatch(why)
//	while test:
//	    if $watch: $sample($watch, lambda: (steering variables), lambda: (grown variables))
//	    ...
//
// The functions are never called. They hold the variables, of which some may have no value yet.
func (r *rewriter) watched(loop *syntax.WhileStmt) []syntax.Stmt {
	pos := loop.While
	var s *steering
	if r.locals != nil { // globals have no such holders
		s = steeringOf(loop, r.globals)
	}
	if s == nil {
		loop.Cond, loop.Body = r.expr(loop.Cond), r.block(loop.Body)
		// Only a step that can fail records its line, and a loop may have none.
		return []syntax.Stmt{&syntax.ExprStmt{X: call("key", pos, ident("None", pos))}, loop}
	}
	name := fmt.Sprintf("$watch%d:%d", pos.Line, pos.Col)
	why := &syntax.Literal{Token: syntax.STRING, TokenPos: pos, Value: r.whyEndless(loop, s)}
	sample := call("sample", pos, ident(name, pos), r.holder(s.steers, pos), r.holder(s.grown(), pos))
	whenDue := &syntax.IfStmt{If: pos, Cond: ident(name, pos), True: []syntax.Stmt{&syntax.ExprStmt{X: sample}}}
	loop.Cond = r.expr(loop.Cond)
	loop.Body = append([]syntax.Stmt{whenDue}, r.block(loop.Body)...)
	return []syntax.Stmt{assign(pos, ident(name, pos), call("newWatch", pos, why)), loop}
}

// holder returns a function whose free variables are the local ones of a set.
func (r *rewriter) holder(set names, pos syntax.Position) syntax.Expr {
	held := &syntax.ListExpr{Lbrack: pos, Rbrack: pos}
	for _, name := range slices.Sorted(maps.Keys(set)) {
		if r.locals[name] {
			held.List = append(held.List, ident(name, pos))
		}
	}
	return &syntax.LambdaExpr{Lambda: pos, Body: held}
}

// whyEndless returns the message for a loop that turns out to be endless.
func (r *rewriter) whyEndless(loop *syntax.WhileStmt, s *steering) string {
	const opening = "this while loop never ends"
	if s.drifter != "" && !s.steers[s.drifter] {
		return fmt.Sprintf("%s, because %s only moves away from its limit; should it step the other way?",
			opening, s.drifter)
	}
	tested := names{}
	tested.addAll(loop.Cond)
	maps.DeleteFunc(tested, func(name string, _ bool) bool { return !r.locals[name] })
	if len(tested) == 0 {
		return opening + ", because it never reaches a break or a return; does each turn change what leads to one?"
	}
	return fmt.Sprintf("%s, because its test keeps meeting the same %s; is a step such as += 1 missing, or skipped?",
		opening, strings.Join(slices.Sorted(maps.Keys(tested)), " and "))
}

// A loopWatch follows one run of a loop.
type loopWatch struct {
	why       string
	turns     uint64
	kept      []byte // the latest sample whose number was a power of two
	abandoned bool
}

// Truth counts a turn, and reports whether a sample is due. It is much faster than a call.
func (w *loopWatch) Truth() starlark.Bool {
	w.turns++
	return starlark.Bool(w.turns%samplingTurns == 0 && !w.abandoned)
}

func (w *loopWatch) String() string        { return w.Type() }
func (w *loopWatch) Type() string          { return "loop watch" }
func (w *loopWatch) Freeze()               {}
func (w *loopWatch) Hash() (uint32, error) { return 0, errors.New("unhashable") }

func newLoopWatch(c invocation) (starlark.Value, error) {
	// Until the globals are frozen, and in main, a call may have effects that no variable shows.
	return &loopWatch{why: string(c.args[0].(starlark.String)), abandoned: !c.program.sealed}, nil
}

// sampleLoop takes a watch and its two holders, and fails if the loop is in a cycle.
func sampleLoop(c invocation) (starlark.Value, error) {
	w := c.args[0].(*loopWatch)
	s := sample{mutables: map[starlark.Value]int{}}
	for _, v := range held(c.args[1]) {
		w.abandoned = w.abandoned || !s.add(v)
	}
	for _, v := range held(c.args[2]) { // a list that grows may be one that steers, by another name
		w.abandoned = w.abandoned || s.holds(v)
	}
	switch {
	case w.abandoned:
	case w.kept != nil && bytes.Equal(s.text, w.kept):
		return nil, errors.New(w.why)
	case bits.OnesCount64(w.turns/samplingTurns) == 1:
		w.kept = append([]byte{}, s.text...)
	}
	return starlark.None, c.Work(callWork + len(s.text))
}

// held returns the values of a holder's variables, with nil for each that has none.
func held(holder starlark.Value) []starlark.Value {
	fn := holder.(*starlark.Function)
	values := make([]starlark.Value, fn.NumFreeVars())
	for i := range values {
		_, values[i] = fn.FreeVar(i)
	}
	return values
}

// A sample spells some values, so that two samples are equal only if no code can tell the values apart.
type sample struct {
	text     []byte
	mutables map[starlark.Value]int // the lists, sets and dicts so far, numbered, since two names may share one
}

func isMutable(v starlark.Value) bool {
	switch v.(type) {
	case *starlark.List, *starlark.Set, *starlark.Dict:
		return true
	}
	return false
}

func (s *sample) holds(v starlark.Value) bool { return isMutable(v) && s.mutables[v] > 0 }

// add reports false if v is too large, or has a hidden state as an iterator or a function may.
func (s *sample) add(v starlark.Value) bool {
	if s.holds(v) {
		return s.spell("@%d", s.mutables[v])
	}
	if isMutable(v) {
		s.mutables[v] = len(s.mutables) + 1
	}
	switch v := v.(type) {
	case nil, starlark.NoneType, starlark.Bool:
		return s.spell("%v", v)
	case starlark.Int:
		n, fits := v.Int64()
		return fits && s.spell("%d", n)
	case starlark.String:
		return len(v) < maxSampleBytes && s.spell("%q", string(v))
	case starlark.Tuple, *starlark.List, *starlark.Set:
		return s.addItems(v.(starlark.Iterable))
	case *starlark.Dict:
		return v.Len() < maxSampleBytes && s.spell("dict") && s.addPairs(v.Items())
	}
	return false
}

func (s *sample) addItems(items starlark.Iterable) bool {
	if !s.spell("%s of %d", items.Type(), starlark.Len(items)) {
		return false
	}
	for item := range starlark.Elements(items) {
		if !s.add(item) {
			return false
		}
	}
	return true
}

func (s *sample) addPairs(pairs []starlark.Tuple) bool {
	for _, pair := range pairs {
		if !s.add(pair) {
			return false
		}
	}
	return s.spell("end")
}

// spell appends a word, and reports whether there is room for more.
func (s *sample) spell(format string, args ...any) bool {
	s.text = append(fmt.Appendf(s.text, format, args...), ',')
	return len(s.text) < maxSampleBytes
}
