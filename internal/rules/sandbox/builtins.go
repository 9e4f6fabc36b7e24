package sandbox

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/grundy/grundy/internal/num"
	"github.com/grundy/grundy/internal/rules/python"
)

// many is the most arguments of a function that takes any number.
const many = math.MaxInt

// anyKeyword among the keywords of a function lets it take all.
const anyKeyword = "**"

// An invocation is one call of a built-in function or method.
type invocation struct {
	*Machine
	self   starlark.Value // of a method
	args   starlark.Tuple
	kwargs []starlark.Tuple
}

// arg returns the argument at index i or with the given keyword, or else fallback.
func (c invocation) arg(i int, keyword string, fallback starlark.Value) starlark.Value {
	for _, pair := range c.kwargs {
		if pair[0] == starlark.String(keyword) {
			return pair[1]
		}
	}
	if i < len(c.args) {
		return c.args[i]
	}
	return fallback
}

type body func(invocation) (starlark.Value, error)

// builtin makes a function that takes from least to most arguments and the given keywords.
func builtin(name string, least, most int, run body, keywords ...string) *starlark.Builtin {
	return starlark.NewBuiltin(name, func(
		thread *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple,
	) (starlark.Value, error) {
		if len(args) < least || len(args) > most {
			return nil, fmt.Errorf("%s does not take %d arguments", name, len(args))
		}
		for _, pair := range kwargs {
			if !slices.Contains(keywords, string(pair[0].(starlark.String))) && !slices.Contains(keywords, anyKeyword) {
				return nil, fmt.Errorf("%s has no parameter %s", name, pair[0])
			}
		}
		return run(invocation{machineOf(thread), b.Receiver(), args, kwargs})
	})
}

// numeric makes a function of integers, which may have one keyword for its last.
func numeric(
	name string, least, most int, run func(*Machine, []num.Int) (starlark.Value, error), keyword ...string,
) *starlark.Builtin {
	return builtin(name, least, most, func(c invocation) (starlark.Value, error) {
		args := c.args
		if len(c.kwargs) > 0 {
			args = append(slices.Clone(args), c.kwargs[0][1])
		}
		if err := c.Reserve(len(args), valueBytes); err != nil {
			return nil, err
		}
		numbers := make([]num.Int, len(args))
		for i, arg := range args {
			var ok bool
			if numbers[i], ok = Number(arg); !ok {
				return nil, fmt.Errorf("%s needs integers, but got a %s", name, arg.Type())
			}
			if err := c.meet(numbers[i]); err != nil {
				return nil, err
			}
		}
		return run(c.Machine, numbers)
	}, keyword...)
}

var predeclared = func() starlark.StringDict {
	names := gameWords()
	for _, b := range slices.Concat(guards(), numberFunctions(), listFunctions(), textFunctions(), formatFunctions(),
		iteratorFunctions(), libraryFunctions()) {
		names[b.Name()], names[python.Alias(b.Name())] = b, b
	}
	for name, remedy := range refused {
		names[name] = builtin(name, 0, many, func(invocation) (starlark.Value, error) {
			return nil, fmt.Errorf("%s is not available; %s", name, remedy)
		})
	}
	for op := syntax.PLUS; op <= syntax.GTGT; op++ {
		names["$"+op.String()], names["$"+op.String()+"="] = operator(op, false), operator(op, true)
	}
	for _, op := range []syntax.Token{syntax.EQL, syntax.NEQ, syntax.LT, syntax.LE, syntax.GT, syntax.GE, syntax.IN, syntax.NOT_IN} {
		names["$"+op.String()] = operator(op, false)
	}
	return names
}()

// refused are Starlark's functions that differ from Python's or evade the guards.
var refused = map[string]string{
	"bytes":   "use a string",
	"dir":     "see the manual for the methods",
	"float":   "rules use whole numbers only",
	"getattr": "write x.name",
	"hasattr": "write isinstance(x, list)",
	"hash":    "use the value itself as a key",
	"type":    "write isinstance(x, int)",
}

// guards are what the rewriter calls, apart from operators.
func guards() []*starlark.Builtin {
	return []*starlark.Builtin{
		builtin("$.", 2, 2, attribute),
		builtin("$key", 1, 1, func(c invocation) (starlark.Value, error) { return c.key(c.args[0]) }),
		builtin("$iterable", 1, 1, func(c invocation) (starlark.Value, error) {
			return iterable(c.args[0]), readable(c.args[0])
		}),
		builtin("$kept", 1, 1, func(c invocation) (starlark.Value, error) { return c.keep(c.args[0], valueBytes) }),
		builtin("$spread", 1, 1, func(c invocation) (starlark.Value, error) {
			// The interpreter copies arguments in one step, which must stay short.
			v, err := c.settled(c.args[0])
			if err == nil {
				v, err = c.keep(v, 4*valueBytes)
			}
			if err == nil && starlark.Len(v) > maxItems {
				err = errTooWide
			}
			return v, err
		}),
		builtin("$split", 2, 2, splitPieces),
		builtin("$repeat", 2, 2, repeatList),
		builtin("$repeatFor", 2, 2, repeatFor),
		builtin("$sliced", 1, 1, sliced),
		builtin("$test", 2, 2, recordTest),
		builtin("$compare", 4, 4, recordComparison),
		builtin("$newWatch", 1, 1, newLoopWatch),
		builtin("$sample", 3, 3, sampleLoop),
		builtin("$search", 2, 2, search),
		builtin("$cache", 1, 1, func(c invocation) (starlark.Value, error) { return cached{c.args[0].(*starlark.Function)}, nil }),
	}
}

// sliced pays for a slice that has just been made. It is no larger than what it
// was cut from, so one slice cannot pass the limits by much.
func sliced(c invocation) (starlark.Value, error) {
	v := c.args[0]
	if r, ok := v.(wordRange); ok {
		return v, c.Work(quotientWork(r.longest(), r.step))
	}
	return v, c.Reserve(starlark.Len(v), itemBytes(v))
}

// settled returns v, or if it is an iterator, its items.
func (m *Machine) settled(v starlark.Value) (starlark.Value, error) {
	if it, ok := v.(*iterator); ok {
		return it.collect()
	}
	return v, nil
}

// keep returns v ready for a loop, unless the given bytes for each item do not fit.
func (m *Machine) keep(v starlark.Value, bytes int) (starlark.Value, error) {
	if isIterator(v) {
		return v, readable(v)
	}
	count, err := size(v)
	if err != nil {
		return nil, err
	}
	return iterable(v), m.Reserve(count, bytes)
}

// search applies any or all to a generator: a function that visits each item.
func search(c invocation) (starlark.Value, error) {
	fn, isBuiltin := c.args[0].(*starlark.Builtin)
	stops := isBuiltin && (fn.Name() == "any" || fn.Name() == "all")
	var items []starlark.Value
	visit := builtin("visit", 1, 1, func(item invocation) (starlark.Value, error) {
		if !stops {
			items = append(items, item.args[0])
		} else if bool(item.args[0].Truth()) == (fn.Name() == "any") {
			items = append(items, item.args[0])
			return nil, errDone
		}
		return starlark.False, nil
	})
	if _, err := c.Call(c.args[1], starlark.Tuple{visit}); err != nil && !errors.Is(err, errDone) {
		return nil, err
	}
	return c.Call(c.args[0], starlark.Tuple{starlark.NewList(items)})
}
