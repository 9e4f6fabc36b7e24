package prose

import (
	"fmt"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/fold"
)

// A sequence is a view in words. A step that would make the words ambiguous gives
// the sequence a name first, so any chain of steps can be said.
//
// In its phrases, "<s>" stands where the plural has an s, and a verb in angle brackets agrees with the noun.
type sequence struct {
	name     string // if it is a whole list that has one
	bare     string // "item<s> of a"
	bound    string // the same with the fields named: "item<s> x of a"
	fields   []variable
	terms    []*expr.Expr // if not nil, the items are these formulas in the fields
	test     *expr.Expr   // if not nil, only the items that pass it count
	last     fold.Op      // the step that made it, unless it has a name
	pattern  string       // the string whose windows these are, or ""
	anyWidth bool         // the items are rows of unknown length
	nonempty bool
}

var (
	plural   = strings.NewReplacer("<s>", "s", "<is>", "are", "<has>", "have", "<occurs>", "occur").Replace
	singular = strings.NewReplacer("<s>", "", "<is>", "is", "<has>", "has", "<occurs>", "occurs").Replace
)

// view returns the sequence whose terms the summary combines.
func (s *summary) view() sequence {
	q := s.coordinate(s.Coord)
	for i, step := range s.Steps {
		if pairs, ok := s.paired(q, s.Steps[i:]); ok {
			return pairs
		}
		q = s.after(q, step)
	}
	return q
}

func (s *summary) coordinate(i int) sequence {
	var q sequence
	switch name := s.names[i]; s.shapes[i] {
	case fold.Integer:
		q = s.list(s.w.symbols("[%s]", name), false)
	case fold.Integers:
		q = s.list(name, false)
	case fold.Text:
		q = s.list(name, true)
	case fold.Pairs:
		q = s.list(name, false, false)
	default:
		q = s.rows(name)
	}
	q.nonempty = s.nonempty[i] || s.shapes[i] == fold.Integer
	return q
}

// list returns a named list, given for each field whether it is a letter.
func (s *summary) list(name string, letters ...bool) sequence {
	q := sequence{name: name, fields: s.fields(letters)}
	noun := "tuple"
	switch {
	case len(letters) == 2:
		noun = "pair"
	case len(letters) == 1 && letters[0]:
		noun = "letter"
	case len(letters) == 1:
		noun = "item"
	}
	q.bare = noun + "<s> of " + name
	q.bound = noun + "<s> " + s.w.Tuple(namesOf(q.fields)) + " of " + name
	return q
}

// rows returns a named list of rows whose length is not known.
func (s *summary) rows(name string) sequence {
	row := s.w.unused("row", "r")
	q := sequence{name: name, bare: "row<s> of " + name, bound: "row<s> " + row + " of " + name, anyWidth: true}
	for i := range fold.MaxFields {
		q.fields = append(q.fields, variable{name: s.w.symbols("%s[%d]", row, i)})
	}
	return q
}

func (s *summary) fields(letters []bool) []variable {
	fields := make([]variable, len(letters))
	for i, letter := range letters {
		name := fmt.Sprint("x", i+1)
		if len(letters) <= len("xyzw") {
			name = "xyzw"[i : i+1]
		}
		fields[i] = variable{name: s.w.fresh(name), letter: letter}
	}
	return fields
}

func namesOf(fields []variable) []string {
	names := make([]string, len(fields))
	for i, field := range fields {
		names[i] = field.symbol()
	}
	return names
}

// letters reports, for each field of the items, whether it is a letter.
func (q sequence) letters() []bool {
	var letters []bool
	for _, term := range q.items() {
		letters = append(letters, slices.ContainsFunc(fieldsOf(q), func(f *expr.Expr) bool {
			return f.Equal(term) && q.fields[f.Index-fold.Field(0).Index].letter
		}))
	}
	return letters
}

func fieldsOf(q sequence) []*expr.Expr {
	fields := make([]*expr.Expr, len(q.fields))
	for i := range fields {
		fields[i] = fold.Field(i)
	}
	return fields
}

// items returns the fields of the items as formulas in the named fields.
func (q sequence) items() []*expr.Expr {
	if q.terms != nil {
		return q.terms
	}
	return fieldsOf(q)
}

// within returns a formula about an item in the named fields. If it asks for a
// place or a length that a filter has changed, the sequence gets a name.
func (s *summary) within(q sequence, formulas ...*expr.Expr) (sequence, []*expr.Expr) {
	usesPlace := slices.ContainsFunc(formulas, func(e *expr.Expr) bool { return e.Uses(fold.Index().Index) })
	usesCount := slices.ContainsFunc(formulas, func(e *expr.Expr) bool { return e.Uses(fold.Count().Index) })
	ordered := q.name != "" || q.last == fold.Zip || q.last == fold.Rows || q.last == fold.Transpose
	if q.test != nil && (usesPlace || usesCount) || usesPlace && !ordered || usesCount && q.name == "" {
		q = s.named(q)
	}
	values := append(make([]*expr.Expr, fold.Field(0).Index), q.terms...)
	changed := make([]*expr.Expr, len(formulas))
	for i, e := range formulas {
		changed[i] = e.Subst(values...)
	}
	return q, changed
}

// writer returns a writer of formulas about an item.
func (s *summary) writer(q sequence) *Writer {
	w := *s.w
	w.vars = make([]variable, fold.Earlier(0).Index)
	w.vars[fold.Index().Index].name = s.place()
	w.vars[fold.Count().Index].name = w.symbols("len(%s)", q.name)
	copy(w.vars[fold.Field(0).Index:], q.fields)
	w.vars = append(w.vars, s.earlier...)
	return &w
}

func (s *summary) place() string { return s.w.unused("i", "j") }

// after returns the sequence that a step makes of q.
func (s *summary) after(q sequence, step fold.Step) sequence {
	switch step.Op {
	case fold.Flatten, fold.Rows, fold.Transpose:
		return s.opened(q, step)
	case fold.Map:
		q, terms := s.within(q, step.Terms...)
		q.terms = terms
		return q
	case fold.Filter:
		q, tests := s.within(q, step.Terms[0])
		q.nonempty = false
		return q.filtered(tests[0])
	case fold.Sort:
		return s.sorted(q, step.Terms)
	}
	q = s.named(q)
	if q.anyWidth || step.Op == fold.Zip && s.coordinate(step.N).anyWidth {
		return s.widened(q, step)
	}
	next := sequence{last: step.Op, nonempty: q.nonempty}
	noun, _, _ := strings.Cut(q.bare, " ")
	item := s.w.Tuple(namesOf(q.fields))
	times := variable{name: s.w.unused("k", "m", "t")}
	switch step.Op {
	case fold.Zip:
		return s.zipped(q, s.coordinate(step.N))
	case fold.Windows:
		next.fields, next.nonempty = s.fields(slices.Repeat(q.letters(), step.N)), false
		var members []string
		for member := range slices.Chunk(namesOf(next.fields), len(q.fields)) {
			members = append(members, s.w.Tuple(member))
		}
		group := fmt.Sprintf("group<s> of %d neighbouring %s", step.N, plural(noun))
		if step.N == 2 && len(q.fields) == 2 {
			group = "neighbour<s>" // and not "pairs of neighbouring pairs"
		} else if step.N == 2 {
			group = "pair<s> of neighbouring " + plural(noun)
		}
		next.bare, next.bound = group+" in "+q.name, group+" "+strings.Join(members, ", ")+" in "+q.name
		if slices.Equal(q.letters(), []bool{true}) {
			next.pattern = q.name
		}
	case fold.Runs:
		next.fields = append(slices.Clip(q.fields), times)
		next.bare = fmt.Sprintf("maximal run<s> of equal %s in %s", plural(noun), q.name)
		next.bound = fmt.Sprintf("maximal run<s> of %s equal %s %s in %s", times.name, plural(noun), item, q.name)
	case fold.Counts:
		next.fields = append(slices.Clip(q.fields), times)
		next.bare = "distinct " + q.bare
		next.bound = fmt.Sprintf("distinct %s (%s occurring %s times)", q.bound, item, times.name)
	}
	return next
}

func (q sequence) filtered(test *expr.Expr) sequence {
	if q.test != nil {
		test = expr.All(q.test, test)
	}
	q.test = test
	return q
}

// opened returns the cells, the rows or the columns of a grid.
func (s *summary) opened(grid sequence, step fold.Step) sequence {
	q := sequence{last: step.Op}
	shape := fold.Integers
	if s.shapes[s.Coord] == fold.Texts {
		shape = fold.Text
	}
	if step.Op == fold.Flatten {
		cell := variable{name: s.w.fresh("x"), letter: shape == fold.Text}
		q.fields = []variable{cell, {name: s.w.fresh("r")}, {name: s.w.fresh("c")}}
		q.bare = "cell<s> of " + grid.name
		q.bound = "cell<s> " + s.w.symbols("%s = %s[%s][%s]", cell.name, grid.name, q.fields[1].name, q.fields[2].name)
		return q
	}
	noun := "column"
	if step.Op == fold.Rows {
		noun, q.nonempty = "row", grid.nonempty
	}
	line := s.w.unused(noun[:1], noun)
	inner := frame{w: s.w, names: []string{line}, shapes: []fold.Shape{shape}, nonempty: []bool{false}}
	inner.suffix = s.w.symbols("(%s)", line)
	q.fields = inner.variables(step.Folds)
	for i, f := range step.Folds {
		q.fields[i].brief = q.fields[i].summary.ofItems() && familiar[f.Combine] != ""
	}
	q.bare, q.bound = noun+"<s> of "+grid.name, noun+"<s> "+line+" of "+grid.name
	return q
}

func (s *summary) zipped(a, b sequence) sequence {
	q := sequence{last: fold.Zip, nonempty: a.nonempty || b.nonempty}
	for _, side := range []sequence{a, b} {
		for i, field := range side.fields {
			field.name = s.w.symbols("%s[%s]", side.name, s.place())
			if len(side.fields) > 1 {
				field.name = s.w.symbols("%s[%s][%d]", side.name, s.place(), i)
			}
			q.fields = append(q.fields, field)
		}
	}
	noun := "tuple<s> "
	if len(q.fields) == 2 {
		noun = "pair<s> "
	}
	q.bare = noun + s.w.Tuple(namesOf(q.fields))
	q.bound = q.bare
	return q
}

// widened takes a step that adds fields to rows of unknown length.
func (s *summary) widened(q sequence, step fold.Step) sequence {
	var text string
	switch step.Op {
	case fold.Zip:
		text = "the items of " + q.name + ", each joined to the item of " + s.names[step.N] + " at the same place"
	case fold.Windows:
		text = fmt.Sprintf("every %d neighbouring rows of %s, joined into one", step.N, q.name)
	case fold.Runs:
		text = "the row of each maximal run of equal rows in " + q.name + ", with the length of the run appended"
	default:
		text = "the distinct rows of " + q.name + " in rising order, each with how often it occurs appended"
	}
	return s.rows(s.listName("lists " + text))
}

// listName returns the name of the list of which something is said, and defines it at the first use.
func (s *summary) listName(said string) string {
	name, isNew := s.reserve(said)
	if isNew {
		s.w.define(name + " " + said)
	}
	return name
}

func (s *summary) reserve(description string) (name string, isNew bool) {
	if name, ok := s.w.lists[description]; ok {
		return name, false
	}
	if s.w.lists == nil {
		s.w.lists = map[string]string{}
	}
	name = s.w.claim("b", "d", "e", "g", "h") + s.suffix
	s.w.lists[description] = name
	return name, true
}

// named returns q as a whole list with a name.
func (s *summary) named(q sequence) sequence {
	if q.name != "" && q.terms == nil && q.test == nil {
		return q
	}
	said := "lists the " + plural(s.members(q))
	if q.terms != nil || q.name == "" && q.last != fold.Zip {
		said = "lists " + s.formulas(q, q.items()) + " for the " + plural(s.members(q, q.items()...))
	}
	switch q.last {
	case fold.Counts:
		said += ", in rising order of " + s.w.Tuple(namesOf(q.fields[:len(q.fields)-1]))
	case fold.Flatten:
		said += ", row by row"
	}
	return s.like(q, s.listName(said))
}

// like returns a named list with items like those of q.
func (s *summary) like(q sequence, name string) sequence {
	next := s.list(name, q.letters()...)
	if q.anyWidth && q.terms == nil {
		next = s.rows(name)
	}
	next.nonempty = q.nonempty
	return next
}

// formulas writes some formulas about an item as a tuple.
func (s *summary) formulas(q sequence, formulas []*expr.Expr) string {
	w := s.writer(q)
	texts := make([]string, len(formulas))
	for i, e := range formulas {
		if texts[i] = w.Formula(e); w.isLetter(e) {
			texts[i] = w.vars[e.Index].symbol()
		}
	}
	return s.w.Tuple(texts)
}

func (s *summary) sorted(q sequence, keys []*expr.Expr) sequence {
	if q.terms != nil || q.last != fold.Zip {
		q = s.named(q)
	}
	q, keys = s.within(q, keys...)
	var orders []string
	what, how := "the "+plural(s.members(q, keys...)), ""
	for _, key := range keys {
		direction := "rising"
		if opposite, ok := negated(key); ok {
			direction, key = "falling", opposite
		}
		orders = append(orders, direction+" "+s.formulas(q, []*expr.Expr{key}))
		if len(keys) == 1 && len(q.fields) == 1 && q.test == nil && key.Equal(fold.Field(0)) {
			what, how = q.name, "in "+direction+" order"
		}
	}
	if how == "" {
		how = "by " + strings.Join(orders, ", then ") + " (ties keep their order)"
	}
	said := "is " + what + " sorted " + how
	if !s.mayOpen || len(s.w.lists) > 0 {
		return s.like(q, s.listName(said))
	}
	name, _ := s.reserve(said)
	s.w.opening = append(s.w.opening, fmt.Sprintf("Sort %s %s, and call the result %s.", what, how, name))
	return s.like(q, name)
}

// negated returns -e, if e is written with a leading minus.
func negated(e *expr.Expr) (*expr.Expr, bool) {
	switch {
	case e.Op == expr.Sub && e.Args[0].Is(0), e.Op == expr.Mul && e.Args[0].Is(-1):
		return e.Args[1], true
	case e.Op == expr.Mul && e.Args[1].Is(-1):
		return e.Args[0], true
	case e.Op == expr.Sub:
		if first, ok := negated(e.Args[0]); ok {
			return expr.New(expr.Add, first, e.Args[1]), true
		}
	}
	return nil, false
}
