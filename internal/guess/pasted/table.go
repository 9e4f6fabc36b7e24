package pasted

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/fold"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/guess"
	"github.com/grundy/grundy/internal/guess/sample"
	"github.com/grundy/grundy/internal/law"
	"github.com/grundy/grundy/internal/limit"
	"github.com/grundy/grundy/internal/paste"
	"github.com/grundy/grundy/internal/prose"
)

// Names returns the names of a table's coordinates: those of the text, or else a, b, c and so on.
func Names(t *paste.Table) []string {
	if t.Names != nil {
		return slices.Clone(t.Names)
	}
	const letters = "abcdefgh"
	shapes := shapesOf(t)
	switch {
	case slices.Equal(shapes, []fold.Shape{fold.Integer}):
		return []string{"n"}
	case slices.Equal(shapes, []fold.Shape{fold.Text}):
		return []string{"s"}
	case len(shapes) <= len(letters):
		return strings.Split(letters[:len(shapes)], "")
	}
	names := make([]string, len(shapes))
	for i := range names {
		names[i] = fmt.Sprint("x", i+1)
	}
	return names
}

// shapesOf returns the shape of each coordinate: the first that holds it in every row.
func shapesOf(t *paste.Table) []fold.Shape {
	shapes := make([]fold.Shape, len(t.Positions[0]))
	for i := range shapes {
		for _, shape := range []fold.Shape{fold.Integer, fold.Text, fold.Integers, fold.Pairs, fold.Grid, fold.Texts} {
			shapes[i] = shape
			if !slices.ContainsFunc(t.Positions, func(p game.Typed) bool { return !shape.Holds(p[i]) }) {
				break
			}
		}
	}
	return shapes
}

// Position returns a typed position in the form of those of a table, or an error if it has another.
func Position(t *paste.Table, typed game.Typed) (game.Typed, error) {
	shapes, coords := shapesOf(t), slices.Clone(typed)
	for i, c := range coords[:min(len(coords), len(shapes))] {
		if shapes[i] == fold.Text && c.Kind == game.Integer && !c.Ambiguous { // a string of digits, such as 1011
			coords[i] = game.Coord{Kind: game.Text, Text: c.Int.String()}
		}
	}
	position, fits := fold.Fit(shapes, coords)
	if !fits {
		return nil, fmt.Errorf("position %s is not like those of the table, such as %s",
			shown(typed), shown(t.Positions[len(t.Positions)-1]))
	}
	return game.Typed(position), nil
}

func errShape(typed game.Typed, names []string) error {
	return fmt.Errorf("position %s is not the integers %s", shown(typed), strings.Join(names, ","))
}

// maxKinds is the most kinds of entry that get a test each: a loss, a draw and a win.
const maxKinds = 3

// OfTable returns a law that was learned from part of a table and predicted the rest, or a limit.Error.
func OfTable(ctx context.Context, t *paste.Table) (*Guess, error) {
	entries := len(t.Entries)
	if entries < minLearned+minPredicted {
		return nil, limit.Errorf("too few entries: %d cannot tell a law from chance, and at least %d are needed",
			entries, minLearned+minPredicted)
	}
	s, err := newStudy(t)
	if err != nil {
		return nil, err
	}
	g := &Guess{Entries: entries, Words: t.Words}
	g.Law = law.Law{Of: game.OfValue, Names: Names(t)}
	if t.Lists {
		g.Shapes = s.shapes
	}
	kinds := kindsOf(t)
	if len(kinds) == 1 && !t.Lists && s.hasHoles() {
		return nil, limit.Errorf("every entry is %s, and other positions are left out; paste those too",
			t.Spell(kinds[0]))
	}
	var cases []prose.Case
	found := t.Words == nil && len(kinds) != 2 && s.byFormula(ctx, g)
	if !found && len(kinds) <= maxKinds {
		cases, found = s.byTests(ctx, g, t, kinds)
	}
	fitted := false
	if !found && t.Words == nil {
		fitted = s.byFitting(ctx, g, math.MaxInt)
	} else if found && len(kinds) > maxKinds && s.isPatchwork(g.Law) {
		s.capped = true
		fitted = s.byFitting(ctx, g, g.Formula.Size()*sample.NodeBits)
	}
	switch {
	case limit.Err(ctx) != nil:
		return nil, fmt.Errorf("no law was found in %d entries: %w", entries, limit.Err(ctx))
	case !found && !fitted:
		return nil, limit.Errorf("no law was found that part of the table fixes and the rest confirms; "+
			"there may be none, or %d entries may be too few, or too scattered, to show it%s", entries, advice(kinds))
	}
	scope := s.confine(g)
	g.Statement = func(whole bool) string { return prose.EntryStatement(g.Law, scope, cases, whole, guess.Shorten) }
	if fitted {
		g.Statement = func(whole bool) string { return fittedStatement(g.Law, scope, whole) }
	}
	return g, nil
}

// advice says what to try when there is no law for some kinds of entry. The zeros of
// Grundy values are the losses, which often have a law when the values have none.
func advice(kinds []int64) string {
	if len(kinds) > maxKinds && slices.Min(kinds) == 0 {
		return "; if these are Grundy values, a table of wins and losses may still have a law"
	}
	return ""
}

// kindsOf returns the distinct entries in the order in which they get tests. A loss
// comes first and a win last. Other entries go from the rarest, which is likely the loss.
func kindsOf(t *paste.Table) []int64 {
	counts := map[int64]int{}
	for _, entry := range t.Entries {
		counts[entry]++
	}
	return slices.SortedFunc(maps.Keys(counts), func(a, b int64) int {
		if t.Outcomes != nil {
			return cmp.Compare(t.Outcomes[a], t.Outcomes[b])
		}
		return cmp.Or(cmp.Compare(counts[a], counts[b]), cmp.Compare(a, b))
	})
}

// byFormula completes a guess with one formula for the entries.
func (s *study) byFormula(ctx context.Context, g *Guess) bool {
	result := sample.Nimbers
	if slices.ContainsFunc(s.rows, func(row sample.Row) bool { return row.Entry < 0 }) {
		result = sample.Leads
	}
	c, found := s.learn(ctx, s.rows, result)
	if !found && g.Shapes != nil && result == sample.Nimbers { // scores may happen to be positive
		c, found = s.learn(ctx, s.rows, sample.Leads)
	}
	if found {
		g.Kind, g.Formula, g.Folds, g.Predicted = c.Kind, c.Law, c.Folds, g.Entries-c.Learned
	}
	return found
}

// byTests completes a guess with a test for each kind of entry but the last, and returns those cases.
func (s *study) byTests(ctx context.Context, g *Guess, t *paste.Table, kinds []int64) ([]prose.Case, bool) {
	g.Kind, g.Predicted = law.Formula, g.Entries-1
	cases := make([]prose.Case, len(kinds))
	for i, kind := range kinds {
		cases[i] = prose.Case{Test: expr.Int(1), Entry: t.Spell(kind)}
		if i == len(kinds)-1 {
			break
		}
		c, found := s.learn(ctx, s.where(kind, nil), sample.Truths)
		if !found && i > 0 { // a test may say anything where an earlier one has passed
			c, found = s.learn(ctx, s.where(kind, kinds[:i]), sample.Truths)
		}
		if !found {
			return nil, false
		}
		cases[i].Test = c.Law
		if g.Shapes != nil {
			cases[i].Test = c.Law.Subst(g.AddFolds(c.Folds...)...)
		}
		if i == 0 {
			g.Kind = c.Kind
		}
		g.Predicted = min(g.Predicted, g.Entries-c.Learned)
	}
	if t.Outcomes != nil {
		g.setOutcomes(t, kinds, cases)
		return nil, true
	}
	g.Formula = expr.Int(kinds[len(kinds)-1])
	for i := len(kinds) - 2; i >= 0; i-- {
		g.Formula = expr.New(expr.If, cases[i].Test, expr.Int(kinds[i]), g.Formula)
	}
	return cases, true
}

// setOutcomes makes a guess a law of the outcome, given the case of each kind of entry.
func (g *Guess) setOutcomes(t *paste.Table, kinds []int64, cases []prose.Case) {
	g.Of, g.Formula = game.OfOutcome, expr.Int(0)
	g.Words = []string{winWord: "win", lossWord: "loss"}
	for i, c := range cases {
		switch t.Outcomes[kinds[i]] {
		case game.Loss:
			g.Formula, g.Words[lossWord] = c.Test, c.Entry
		case game.Draw:
			g.Draws, g.Words = c.Test, append(g.Words, c.Entry)
		case game.Win:
			g.Words[winWord] = c.Entry
		}
	}
}

// where returns the rows as the test for one kind of entry, with holes at some other kinds.
func (s *study) where(kind int64, ignored []int64) []sample.Row {
	rows := slices.Clone(s.rows)
	for i, row := range rows {
		switch {
		case row.Entry == kind:
			rows[i].Entry = 1
		case slices.Contains(ignored, row.Entry):
			rows[i].Entry = sample.Hole
		default:
			rows[i].Entry = 0
		}
	}
	return rows
}
