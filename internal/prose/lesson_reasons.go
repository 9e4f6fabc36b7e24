package prose

import (
	"fmt"
	"slices"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/lesson"
	"github.com/grundy/grundy/internal/tidy"
)

// Reasons says in the game's own terms why no move leads from a loss to a loss. It may return "".
func Reasons(l *lesson.Lesson, shorten Shortener) string {
	if len(l.Reasons) == 0 {
		return ""
	}
	t := newTutor(l, plainWriter(shorten))
	if !slices.ContainsFunc(l.Reasons, t.isTelling) {
		return ""
	}
	var lines []string
	for _, r := range l.Reasons {
		reason := t.reason(r)
		if line := "  " + capitalised(t.family(r.Family)) + " " + reason + "."; reason == "" {
			return ""
		} else if !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	evidence := provedOrChecked(l.ReasonsProved)
	heading := "Why a loss has no way out (" + evidence + "). From a loss, wherever the move is legal:"
	return t.block(append([]string{heading}, lines...))
}

// isTelling reports whether a reason says more than "the position is then no loss".
func (t *tutor) isTelling(r lesson.Reason) bool {
	return r.Fails == nil || !r.Fails.Equal(t.Loses()) || t.speaksOfHole(r.Family)
}

// speaksOfHole reports whether what a family leaves is best told in terms of its loop variable.
func (t *tutor) speaksOfHole(f lesson.Family) bool {
	return f.Range[0] != nil && (len(t.heaps) == 1 || t.Program.Start != nil)
}

func provedOrChecked(proved bool) string {
	if proved {
		return "proved"
	}
	return "checked at small positions, not proved"
}

// family names a kind of move, as the subject of a sentence.
func (t *tutor) family(f lesson.Family) string {
	if f.Shape.Holes > 1 && len(t.Lesson.Reasons) == 1 {
		return "every move"
	}
	text := "moving to " + t.option(f.Shape.Parts)
	take, changed := t.taken(f.Shape)
	if len(changed) == 1 && len(t.heaps) > 1 && f.Range[0] != nil && lowersFreely(f, changed[0]) {
		return "lowering " + t.names[changed[0]]
	} else if take != nil {
		text = "taking " + t.Formula(take) + t.from(changed)
	} else if len(changed) == 1 && len(t.heaps) > 1 {
		text = "changing " + t.names[changed[0]] + " to " + t.Formula(f.Shape.Parts[0][changed[0]])
	}
	if hole := t.names[f.Shape.Coords]; f.Range[0] != nil {
		text += fmt.Sprintf(", with %s <= %s <= %s,", t.Formula(f.Range[0]), hole, t.Formula(f.Range[1]))
	} else if f.Shape.Holes > 0 {
		text += ", as the rules allow,"
	}
	return text
}

// lowersFreely reports whether a family with a range can give a coordinate any smaller natural number.
func lowersFreely(f lesson.Family, coord int) bool {
	one, other := f.Shape.With(f.Range[0])[0][coord], f.Shape.With(f.Range[1])[0][coord]
	below := expr.V(coord).Plus(-1)
	return one.Is(0) && other.Equal(below) || other.Is(0) && one.Equal(below)
}

// reason returns the rest of the sentence about a family, or "" if it would only repeat a table.
func (t *tutor) reason(r lesson.Reason) string {
	switch {
	case r.Keys != nil:
		var keys []string
		for _, key := range r.Keys {
			keys = append(keys, t.Formula(key))
		}
		list := join(keys, " and ", ", ")
		return "keeps " + list + ", and no two losses have the same " + list
	case r.Values != nil:
		return "leaves a position where " + t.Condition(expr.Member(r.Term, r.Values))
	case r.Term != nil:
		return "changes " + t.amount(r.Term)
	case hasTable(r.Fails):
		return ""
	case !t.speaksOfHole(r.Family):
		return "leaves a position where " + t.Condition(tidy.Opposite(r.Fails))
	}
	return "makes sure that " + t.Condition(tidy.Opposite(r.Fails.Subst(r.Family.Shape.Parts[0]...)))
}
