package rules

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/num"
	"github.com/grundy/grundy/internal/rules/python"
	"github.com/grundy/grundy/internal/rules/sandbox"
	"github.com/grundy/grundy/internal/rules/shape"
)

// A function is moves, start or domain.
type function struct {
	name     string
	code     *starlark.Function
	params   []string
	variadic bool
	boards   bool // whether a board can be typed for it

	takesPlayer      bool          // by keyword
	shapes           []shape.Shape // of params; nil if there is no text to tell
	returnsSingleton bool          // see shape.ReturnsSingleton
}

func (fn *function) accepts(n int) bool {
	return n == len(fn.params) || fn.variadic && n > len(fn.params)
}

func (fn *function) unary() bool { return len(fn.params) == 1 && !fn.variadic }

func (fn *function) wants() string {
	count := fmt.Sprint(len(fn.params))
	if fn.variadic {
		count += " or more"
	}
	return fmt.Sprintf("%s(%s) takes %s", fn.name, strings.Join(fn.params, ", "), count)
}

// numberAsBoard matches the errors of code that treats a number as a tuple or a string.
var numberAsBoard = regexp.MustCompile(`\bint\b.*(not iterable|has no len|has no \.(count|index|replace|find|copy)|in sequence assignment|want iterable)|(index operation|slice operand) int\b`)

// failure adds the place and the position to an error from calling fn.
func (fn *function) failure(m *sandbox.Machine, err error, p game.Position) error {
	explained := m.Explain(err, fn.code.Position())
	if fn.boards && len(p) == 1 && p[0].Kind == game.Integer && numberAsBoard.MatchString(err.Error()) {
		place := m.Place(err, fn.code.Position()) + ": "
		return fmt.Errorf("%sthe rules seem to want a board, not the number %s. "+
			"Type one as 3,2,1 or [3] or x..x (%s)", place, show(p), strings.TrimPrefix(explained.Error(), place))
	}
	hint := ""
	if isBoard(p) && strings.Contains(err.Error(), "tuple") {
		hint = fmt.Sprintf("; %s takes one coordinate, so the position was read as a board", fn.name)
	}
	return fmt.Errorf("%w (in %s at position %s%s)", explained, fn.name, show(p), hint)
}

// bind finds the names that make a game.
func (f *File) bind(source *python.Source) (err error) {
	if f.moves, err = f.function("moves"); err != nil {
		return err
	}
	if f.moves == nil {
		return f.noMoves(source)
	}
	if f.start, err = f.function("start"); err != nil {
		return err
	}
	if f.domain, err = f.function("domain"); err != nil {
		return err
	}
	entry := f.entry()
	if !entry.variadic {
		f.info.Coords = entry.params
		if f.domain != nil && !f.domain.accepts(len(entry.params)) {
			return fmt.Errorf("%s: %s coordinates, but %s; give them the same parameters",
				f.program.Place("domain"), f.domain.wants(), entry.wants())
		}
	}
	return f.bindMisere()
}

func (f *File) function(name string) (*function, error) {
	value, defined := f.program.Globals[name]
	if !defined {
		return nil, nil
	}
	code, ok := value.(*starlark.Function)
	if !ok {
		return nil, fmt.Errorf("%s: %s must be a function, but its type is %s; write def %s(n): or use another name",
			f.program.Place(name), name, value.Type(), name)
	}
	fn := &function{name: name, code: code, variadic: code.HasVarargs()}
	count := code.NumParams() - code.NumKwonlyParams()
	if code.HasVarargs() {
		count--
	}
	if code.HasKwargs() {
		count--
	}
	for i := range count {
		param, _ := code.Param(i)
		if value := code.ParamDefault(i); value != nil {
			return nil, fmt.Errorf("%s: %s", f.program.Place(name), fn.adviseDefault(param, value))
		}
		fn.params = append(fn.params, param)
	}
	if count == 0 && !fn.variadic {
		return nil, fmt.Errorf("%s: %s must take the coordinates of a position, as in %s(n)", f.program.Place(name), name, name)
	}
	fn.boards = fn.unary()
	fn.takesPlayer = takesPlayer(code, count)
	return fn, nil
}

// adviseDefault explains why the next parameter cannot have a default: an option
// that left it out would quietly reset it.
func (fn *function) adviseDefault(param string, value starlark.Value) string {
	text := "..."
	switch value.(type) {
	case starlark.Int, starlark.Bool:
		text = num.Shorten(value.String())
	}
	advice := fmt.Sprintf("%s cannot have a default, since each parameter of %s is a coordinate. "+
		"For a constant, write %[1]s = %[3]s above the function; for a coordinate, remove the default", param, fn.name, text)
	if others := strings.Join(fn.params, ", "); fn.name == "moves" && others != "" {
		advice += fmt.Sprintf(", put %s in every option, and add def start(%s): return (%[2]s, %s)", param, others, text)
	}
	return advice
}

// noMoves explains why a file has no function moves.
func (f *File) noMoves(source *python.Source) error {
	if outer, inner := nestedDef(source, "moves"); inner != nil {
		return fmt.Errorf("%s: moves is indented, which puts it inside %s; start its def at the left margin",
			source.Place(inner.Def), outer.Name.Name)
	}
	file := source.Name
	const orGuess = ". If the script prints the values itself, pipe its output to grundy guess"
	var functions []string
	for _, name := range f.program.Globals.Keys() {
		if _, ok := f.program.Globals[name].(*starlark.Function); !ok {
			continue
		}
		if lower := strings.ToLower(name); strings.Contains(lower, "move") || python.Distance(lower, "moves") <= 2 {
			return fmt.Errorf("%s: there is no function moves; rename %s to moves", f.program.Place(name), name)
		}
		functions = append(functions, name)
	}
	if len(functions) > 0 {
		return fmt.Errorf("%s: there is no function moves, only %s; give that name to the one that lists the options%s",
			file, strings.Join(functions[:min(len(functions), 5)], ", "), orGuess)
	}
	return fmt.Errorf("%s: there is no function moves; write one like def moves(n): return list(range(n))%s",
		file, orGuess)
}

// nestedDef returns a function of the given name that stands inside another, or nil.
func nestedDef(source *python.Source, name string) (outer, inner *syntax.DefStmt) {
	file, err := source.Parse()
	if err != nil {
		return nil, nil
	}
	for _, statement := range file.Stmts {
		outer, ok := statement.(*syntax.DefStmt)
		if !ok {
			continue
		}
		syntax.Walk(outer, func(node syntax.Node) bool {
			if def, ok := node.(*syntax.DefStmt); ok && def != outer && def.Name.Name == name {
				inner = def
			}
			return inner == nil
		})
		if inner != nil {
			return outer, inner
		}
	}
	return nil, nil
}

// bindMisere refuses near spellings, which would silently give normal play.
func (f *File) bindMisere() error {
	value, defined := f.program.Globals["misere"]
	if defined {
		misere, ok := value.(starlark.Bool)
		if f.info.Misere = bool(misere); !ok {
			return fmt.Errorf("%s: misere must be True or False, but its type is %s", f.program.Place("misere"), value.Type())
		}
		return nil
	}
	names := f.program.Globals.Keys()
	i := slices.IndexFunc(names, func(name string) bool {
		lower := strings.ReplaceAll(strings.ToLower(name), "è", "e")
		_, isBool := f.program.Globals[name].(starlark.Bool)
		return lower == "misere" || isBool && (strings.Contains(lower, "misere") || python.Distance(lower, "misere") <= 2)
	})
	if i >= 0 {
		return fmt.Errorf("%s: %s has no effect; write misere = True, in lower case and without an accent",
			f.program.Place(names[i]), names[i])
	}
	return nil
}
