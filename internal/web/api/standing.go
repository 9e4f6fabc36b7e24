package api

// This file describes a position of play: its parts, its moves, and who wins it.

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/grundy/grundy"
)

const (
	maxOptions = 60  // listed for one position of play, shared among its parts
	maxBest    = 100 // winning moves, which are listed besides
	// leastOptions is the share of a part in a long sum, of which only the first parts are listed.
	leastOptions = 2
)

type standingJSON struct {
	Position []string      `json:"position"`
	Over     bool          `json:"over"`
	Winner   grundy.Winner `json:"winner,omitempty"`  // once it is over; the first made the first move
	Lead     string        `json:"lead,omitempty"`    // of whoever moved first, so far, in a scored game
	Repeats  int           `json:"repeats,omitempty"` // how often the position has stood before
	Live     []int         `json:"live"`              // the indices of the parts that may have a move
	Options  []moveJSON    `json:"options"`
	More     bool          `json:"more"` // there are options beyond those listed
}

type answerJSON struct {
	basis
	FirstWins bool       `json:"first_wins"`
	Draw      bool       `json:"draw,omitempty"`
	Value     string     `json:"value,omitempty"`
	Moves     []moveJSON `json:"moves"`
	Count     string     `json:"count,omitempty"` // of the best moves, if it is known
	Complete  bool       `json:"complete"`        // no other move is as good as those listed
	Warnings  []string   `json:"warnings,omitempty"`
}

type moveJSON struct {
	Text  string `json:"text"` // as a request gives it
	Words string `json:"words"`
	Best  bool   `json:"best,omitempty"` // of an option: it is among the moves of the answer

	effect string // the same for two moves that do the same, however they are written
}

func newMoveJSON(move grundy.Move, inSum bool) moveJSON {
	parts := make([]string, len(move.To))
	for i, p := range move.To {
		parts[i] = p.String()
	}
	slices.Sort(parts)
	m := moveJSON{Text: move.Text(), Words: move.Brief()}
	m.effect = fmt.Sprint(move.Component, parts, move.Ends, move.Points)
	if inSum {
		m.Words = fmt.Sprintf("in part %d, %s", move.Component+1, m.Words)
	}
	return m
}

// stand records the position, some of its moves, and the score. Moves that are out of reach are left out.
func (s *session) stand(ctx context.Context) error {
	s.Position = []string{}
	for _, c := range s.match.Components() {
		s.Position = append(s.Position, c.Position.String())
	}
	s.Live = append([]int{}, s.match.Live(ctx)...)
	s.Repeats = s.match.Repeats()

	ctx, cancel := withShareOfTime(ctx, optionsShare)
	defer cancel()
	if err := s.listOptions(ctx); err != nil {
		return err
	}
	s.Over = len(s.Options) == 0 && !s.More
	winner, lead, err := s.match.Result(ctx)
	if err != nil && !errors.Is(err, grundy.ErrUnknown) {
		return err
	}
	s.Winner = winner
	if lead != nil {
		s.Lead = lead.String()
	}
	return nil
}

// listOptions records a share of the moves of each part.
func (s *session) listOptions(ctx context.Context) error {
	s.Options = []moveJSON{}
	for _, component := range s.Live {
		if len(s.Options) >= maxOptions {
			s.More = true
			break
		}
		moves, more, err := s.match.Options(ctx, component, max(maxOptions/len(s.Live), leastOptions))
		if err != nil && !errors.Is(err, grundy.ErrUnknown) {
			return err
		}
		s.More = s.More || more || err != nil
		s.Options = append(s.Options, s.describe(moves)...)
	}
	return nil
}

// describe converts moves of the current position.
func (s *session) describe(moves []grundy.Move) []moveJSON {
	list := make([]moveJSON, len(moves))
	for i, move := range moves {
		list[i] = newMoveJSON(move, len(s.Live) > 1)
	}
	return list
}

// judge records who wins and by which moves, or why that is not known.
func (s *session) judge(ctx context.Context) {
	found, err := s.match.Best(ctx, maxBest)
	if err != nil {
		s.Stopped = newProblem(err)
		return
	}
	s.Answer = &answerJSON{
		basis:     newBasis(found.Evidence, s.game.Coords(), found.CheckedTo),
		FirstWins: found.FirstWins,
		Draw:      found.Draw,
		Moves:     s.describe(found.Moves),
		Warnings:  found.Warnings,
	}
	if found.Value != nil {
		s.Answer.Value = found.Value.String()
	}
	if count := found.MoveCount; count != nil {
		s.Answer.Count = count.String()
		s.Answer.Complete = count.Cmp(big.NewInt(int64(len(found.Moves)))) == 0
	}
	for i, option := range s.Options {
		isSame := func(best moveJSON) bool { return best.effect == option.effect }
		s.Options[i].Best = slices.ContainsFunc(s.Answer.Moves, isSame)
	}
}
