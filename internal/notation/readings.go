package notation

import (
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/game"
)

// Readings returns all that the move may mean in a position, the most literal first.
// A game is a row if its positions vary in length.
//
// The likeliest is the one to explain if none is legal. It is not valid with an error,
// but another reading may still be.
func (m Move) Readings(from game.Position, info game.Info, row bool) (all []Pattern, likeliest Pattern, err error) {
	add := func(p Pattern, err error) {
		if err != nil || slices.ContainsFunc(all, p.equal) {
			return
		}
		all = append(all, p)
		if info.Scored && m.described && !p.HasPoints { // a description is silent on 0 points
			p.HasPoints = true
			all = append(all, p)
		}
	}
	form := FormOf(from)
	if row || info.Coords == nil && form.is(Number) {
		form = Form{List}
	}
	add(m.pattern(nil, from, info, row))
	likeliest, err = m.pattern(form, from, info, row)
	add(likeliest, err)
	likeliest.To = restore(from, likeliest.To)
	add(likeliest, err)
	if form.is(Letters) { // "xx+x" is a split, unless it is a board
		spaced := m
		spaced.rest = strings.Join(splitAtPluses(m.rest), " + ")
		add(spaced.pattern(form, from, info, row))
	}
	return all, likeliest, err
}

func (p Pattern) equal(q Pattern) bool {
	return p.HasTake == q.HasTake && p.Take.Eq(q.Take) &&
		p.HasTo == q.HasTo && p.To.Compare(q.To) == 0 &&
		p.HasPoints == q.HasPoints && p.Points == q.Points
}

// Empty returns the empty heap, string or list that is of the kind of a position, if that has one coordinate.
func Empty(like game.Position) (_ game.Position, exists bool) {
	if len(like) != 1 {
		return nil, false
	}
	return game.Position{{Kind: like[0].Kind}}, true
}

// mostEmpty is the most empty parts that a move is taken to leave: one on each side of what it removes.
const mostEmpty = 2

// WithEmptyParts returns the patterns that leave the same as p does, but for copies of an empty part.
// So "take 1" from 7 finds the split into 0 and 6.
func (p Pattern) WithEmptyParts(from, empty game.Position) (patterns []Pattern) {
	left := slices.Clone(p.To)
	if p.HasTake {
		left = game.Option{game.Ints(from[0].Int.Sub(p.Take))}
	}
	left = slices.DeleteFunc(left, func(part game.Position) bool { return part.Compare(empty) == 0 })
	for copies := range mostEmpty + 1 {
		to := slices.Concat(left, slices.Repeat(game.Option{empty}, copies))
		patterns = append(patterns, Pattern{To: to, HasTo: true})
	}
	return patterns
}
