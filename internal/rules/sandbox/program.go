package sandbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/grundy/grundy/internal/limit"
	"github.com/grundy/grundy/internal/rules/python"
)

// A Program is a file whose top level has run. It is safe to share between goroutines.
type Program struct {
	Globals starlark.StringDict // frozen
	source  *python.Source
	defined map[string]syntax.Position
	hazards hazards
	widest  int  // the words in the longest integer among literals and globals
	tests   int  // how many are instrumented
	sealed  bool // a call can change nothing but its arguments

	mu   sync.Mutex
	idle []*Machine // not a sync.Pool, which would drop their caches at random
}

// Load compiles source and runs its top level. Code that cannot be compiled is
// first changed, in source itself, to fail when it is reached.
func Load(ctx context.Context, source *python.Source) (*Program, error) {
	for {
		var p *Program
		file, err := source.Parse()
		if err == nil {
			p, err = load(ctx, source, file, nil, nil)
		}
		found, _ := err.(faults)
		if fault, ok := err.(python.Fault); ok {
			found = faults{fault}
		}
		if found == nil || ctx.Err() != nil || !source.Defer(found) {
			return p, err
		}
	}
}

// unresolved returns the faults that the resolver has found.
func unresolved(source *python.Source, list resolve.ErrorList) (found faults) {
	for _, e := range list {
		fault := source.Fault(e.Pos, advise(e.Msg))
		if rest, ok := strings.CutPrefix(e.Msg, "undefined: "); ok {
			fault.Name, _, _ = strings.Cut(rest, " ")
			fault.Message = cmp.Or(source.Missing(fault.Name), fault.Message)
		}
		found = append(found, fault)
	}
	return found
}

// load is Load for a fresh parse, in which the given tests are to be instrumented.
// The script is nil unless the file is loaded to run its main.
func load(
	ctx context.Context, source *python.Source, file *syntax.File, tests map[syntax.Node]int, script *Script,
) (*Program, error) {
	hazards, err := survey(source)
	if err != nil {
		return nil, err
	}
	if err := guard(source, file, hazards, tests); err != nil {
		return nil, err
	}
	names := script.prepare(file)
	code, err := starlark.FileProgram(file, func(name string) bool {
		return names.Has(name) && source.Missing(name) == ""
	})
	if list, ok := err.(resolve.ErrorList); ok {
		return nil, unresolved(source, list)
	} else if err != nil {
		return nil, err
	}
	p := &Program{source: source, defined: map[string]syntax.Position{}, tests: len(tests)}
	p.hazards, p.widest = hazards, hazards.widest
	for _, global := range file.Module.(*resolve.Module).Globals {
		p.defined[global.First.Name] = global.First.NamePos
	}
	m := p.Acquire(ctx)
	defer m.Release()
	p.Globals, err = code.Init(&m.thread, names)
	if err = cmp.Or(err, m.stopped); err != nil {
		return nil, m.Explain(err, syntax.Position{})
	}
	m.settle()
	m.widest = hazards.widest // those made on the way are gone
	for _, name := range script.frozen(file, p.Globals) {
		// Freezing walks a value as measuring does, but cannot be stopped.
		if err := m.Measure(p.Globals[name], 0); err != nil {
			return nil, m.Explain(err, p.defined[name])
		}
		p.Globals[name].Freeze()
	}
	p.widest = m.widest
	p.sealed = script == nil
	return p, nil
}

// Place returns where a global name is first given a value.
func (p *Program) Place(name string) string { return p.source.Place(p.defined[name]) }

// Place returns where an error arose: the innermost line that was running, and otherwise fallback.
func (m *Machine) Place(err error, fallback syntax.Position) string {
	for _, cause := range []error{err, m.stopped} {
		if pos, running := innermost(cause); running {
			fallback = pos
		}
	}
	return m.program.source.Place(fallback)
}

func innermost(err error) (pos syntax.Position, running bool) {
	if failed, ok := errors.AsType[*starlark.EvalError](err); ok {
		for _, frame := range failed.CallStack {
			if frame.Pos.Line > 0 {
				pos, running = frame.Pos, true
			}
		}
	}
	return pos, running
}

// Explain adds its [Machine.Place] and advice to an error that arose on this machine.
func (m *Machine) Explain(err error, fallback syntax.Position) error {
	place := m.Place(err, fallback)
	_, running := innermost(err)
	if m.stopped != nil {
		err = m.stopped
	}
	switch {
	case !limit.Is(err):
		return fmt.Errorf("%s: %s", place, advise(err.Error()))
	case errors.Is(err, limit.ErrMemory):
		return fmt.Errorf("%s: %w; look for a giant list or an endless loop, or try a smaller position", place, err)
	case running && errors.Is(err, context.DeadlineExceeded):
		return fmt.Errorf("%s: %w; if small positions stop here too, look for an endless loop", place, err)
	}
	return fmt.Errorf("%s: %w", place, err)
}

// advice pairs Starlark's messages with what a Python programmer should do.
var advice = []struct {
	message *regexp.Regexp
	remedy  string
}{
	{regexp.MustCompile(`frozen`), "globals and default values cannot change after loading; use a local variable, or @cache for a memo"},
	{regexp.MustCompile(`during iteration`), "loop over a copy, as in for x in list(items)"},
	{regexp.MustCompile(`unknown (binary|unary) op.*bool|bool.* not implemented`), "write int(condition) to count it as 0 or 1"},
	{regexp.MustCompile(`got bool, want int|invalid .* index: got bool`), "write int(condition) to count it as 0 or 1"},
	{regexp.MustCompile(`^int value is not iterable`), "to loop up to a number, write range(n)"},
	{regexp.MustCompile(`NoneType`), "is a return missing?"},
	{regexp.MustCompile(`got string in sequence assignment`), "unpack list(text)"},
	{regexp.MustCompile(`unhashable type: (frozen)?set`), "write tuple(sorted(items)) for a set inside a set or as a key"},
	{regexp.MustCompile(`can't assign to slice`), "build a new list, as in a = a[:i] + items + a[j:]"},
	{regexp.MustCompile(`^undefined: (true|false|none|null)\b`), "write True, False or None"},
	{regexp.MustCompile(`^undefined: (float|round|sqrt|ceil|floor|log|log2|inf)\b`), "rules use whole numbers only: write //, isqrt(n) or n.bit_length()"},
	{regexp.MustCompile(`^undefined: (open|input|exec|eval|__import__)\b`), "rules can reach no file, network or clock"},
}

const (
	maxMessage      = 400                            // the letters of an error that are shown
	maxMessageBytes = (maxMessage + 1) * utf8.UTFMax // enough to tell that there are more
)

func advise(message string) string {
	if text := []rune(message[:min(len(message), maxMessageBytes)]); len(text) > maxMessage {
		message = string(text[:maxMessage]) + "..."
	}
	for _, a := range advice {
		if a.message.MatchString(message) && !strings.Contains(message, a.remedy) {
			return message + "; " + a.remedy
		}
	}
	return message
}
