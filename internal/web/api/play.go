package api

// This file replays a game, and adds the engine's move.

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/grundy/grundy"
)

// maxComponents is how many positions may be typed in one sum.
const maxComponents = 100

// A search for best play may use any amount of time, so each step that can do without
// its result gets only a fraction of the time that is left. These are the denominators.
const (
	replyShare   = 3
	optionsShare = 2
)

// glance is how long a turn waits for the verdict. It is as long as a pause can be without being felt as one.
const glance = 400 * time.Millisecond

type playJSON struct {
	Played  []moveJSON `json:"played"`
	Refused *problem   `json:"refused,omitempty"` // in a turn, why the move after those played is not made
	Stuck   *problem   `json:"stuck,omitempty"`   // why the engine has made no move
	Notes   []string   `json:"notes,omitempty"`   // about the starting positions
	Misere  bool       `json:"misere"`
	Sides   bool       `json:"sides,omitempty"` // the rules tell player 0 from player 1
	standingJSON
	Answer  *answerJSON `json:"answer,omitempty"`
	Stopped *problem    `json:"stopped,omitempty"` // why there is no answer
	Pending bool        `json:"pending,omitempty"` // in a turn: the call "play" may give a better answer
}

// play replays the request's moves, adds the engine's if it is asked for, and
// describes the position that results.
func play(ctx context.Context, g *grundy.Game, q request) (any, error) {
	s, err := startSession(ctx, g, q.Position)
	if err != nil {
		return nil, err
	}
	if err := s.replay(ctx, q.Moves); err != nil {
		return nil, err
	}
	if err := s.advance(ctx, q.Reply); err != nil {
		return nil, err
	}
	s.judge(ctx)
	return s.playJSON, nil
}

// turn is play for someone who waits to move. It does not wait long for the
// verdict, and at an illegal move it describes the game so far.
func turn(ctx context.Context, g *grundy.Game, q request) (any, error) {
	s, err := startSession(ctx, g, q.Position)
	if err != nil {
		return nil, err
	}
	s.Refused = newProblem(s.replay(ctx, q.Moves))
	if err := s.advance(ctx, q.Reply && s.Refused == nil); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, glance)
	defer cancel()
	s.judge(ctx)
	if ctx.Err() != nil {
		s.Pending, s.Stopped = true, nil
	}
	return s.playJSON, nil
}

// A session is a match, and what one call has to tell of it.
type session struct {
	playJSON
	game  *grundy.Game
	match *grundy.Match
}

func startSession(ctx context.Context, g *grundy.Game, text string) (*session, error) {
	sum, err := g.ParseSum(text)
	switch {
	case err != nil:
		return nil, err
	case len(sum) == 0:
		return nil, errors.New("type a position, such as 10^15 or 3,5")
	case len(sum) > maxComponents:
		return nil, fmt.Errorf("the workbench takes a sum of at most %d positions", maxComponents)
	}
	m, err := grundy.NewMatch(ctx, sum)
	if err != nil {
		return nil, err
	}
	start := playJSON{Played: []moveJSON{}, Notes: m.Warnings(), Misere: g.Misere(), Sides: g.HasSides()}
	return &session{start, g, m}, nil
}

// replay makes moves until one is illegal.
func (s *session) replay(ctx context.Context, texts []string) error {
	for _, text := range texts {
		move, err := s.match.ParseMove(ctx, text)
		if err != nil {
			return err
		}
		if err := s.makeMove(ctx, move, false); err != nil {
			return err
		}
	}
	return nil
}

func (s *session) makeMove(ctx context.Context, move grundy.Move, blind bool) error {
	played := newMoveJSON(move, len(s.match.Components()) > 1)
	if blind {
		played.Words += " (only a legal move: best play is out of reach)"
	}
	if err := s.match.Play(ctx, move); err != nil {
		return err
	}
	s.Played = append(s.Played, played)
	return nil
}

// advance lets the engine move if it should, and records how the game then stands.
func (s *session) advance(ctx context.Context, reply bool) error {
	if reply {
		if err := s.reply(ctx); err != nil {
			return err
		}
	}
	err := s.stand(ctx)
	if err != nil && len(s.Notes) > 0 { // the rules need not work there, so no line is to blame
		return fmt.Errorf("%s, and the rules fail there", s.Notes[0])
	}
	if s.Over {
		s.Stuck = nil
	}
	return err
}

// reply makes the engine's move. If it has none, the moves before it still stand.
func (s *session) reply(ctx context.Context) error {
	search, cancel := withShareOfTime(ctx, replyShare)
	defer cancel()
	move, blind, err := s.match.Reply(search)
	if err != nil {
		s.Stuck = newProblem(err)
		return nil
	}
	return s.makeMove(ctx, move, blind)
}

// withShareOfTime returns a context with so small a fraction of the time that ctx has left.
func withShareOfTime(ctx context.Context, denominator time.Duration) (context.Context, context.CancelFunc) {
	deadline, limited := ctx.Deadline()
	if !limited {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, time.Until(deadline)/denominator)
}

// examplePosition gives a small position of the game, to show how one is typed.
func examplePosition(ctx context.Context, g *grundy.Game, _ request) (any, error) {
	return struct {
		Position string   `json:"position"` // "" if none was found
		Coords   []string `json:"coords,omitempty"`
		Sums     bool     `json:"sums"` // positions have Grundy values, so sums are worth asking about
	}{g.Example(ctx), g.Coords(), g.HasValues() && !g.Scored()}, nil
}
