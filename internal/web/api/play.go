package api

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/grundy/grundy"
)

const (
	maxComponents = 100 // that may be typed
	maxOptions    = 24  // listed for one position of play
)

type playJSON struct {
	Played   []moveJSON  `json:"played"`
	Position []string    `json:"position"`
	Over     bool        `json:"over"`
	Lead     string      `json:"lead,omitempty"` // of whoever moved first, so far, in a scored game
	Misere   bool        `json:"misere"`
	Options  []moveJSON  `json:"options"`
	More     bool        `json:"more"` // there are options beyond those listed
	Answer   *answerJSON `json:"answer,omitempty"`
	Stopped  *problem    `json:"stopped,omitempty"` // why there is no answer
}

type answerJSON struct {
	basis
	FirstWins bool       `json:"first_wins"`
	Draw      bool       `json:"draw,omitempty"`
	Value     string     `json:"value,omitempty"`
	Moves     []moveJSON `json:"moves"`
	Warnings  []string   `json:"warnings,omitempty"`
}

type moveJSON struct {
	Text  string `json:"text"` // as a request gives it
	Words string `json:"words"`
}

func newMoveJSON(m *grundy.Match, move grundy.Move) moveJSON {
	if len(m.Components()) == 1 {
		return moveJSON{move.Text(), move.String()}
	}
	return moveJSON{move.Text(), fmt.Sprintf("in part %d, %v", move.Component+1, move)}
}

// play replays the request's moves, adds the engine's if it is asked for, and
// describes the position that results.
func play(ctx context.Context, g *grundy.Game, q request) (any, error) {
	m, err := startMatch(ctx, g, q.Position)
	if err != nil {
		return nil, err
	}
	result := playJSON{Misere: g.Misere(), Position: []string{}}
	if result.Played, err = replay(ctx, m, q.Moves); err != nil {
		return nil, err
	}
	if result.Over, err = m.Over(ctx); err != nil {
		return nil, err
	}
	if q.Reply && !result.Over {
		move, blind, err := m.Reply(ctx)
		if err != nil {
			return nil, err
		}
		reply := newMoveJSON(m, move)
		if blind {
			reply.Words += " (only a legal move: best play is out of reach)"
		}
		result.Played = append(result.Played, reply)
		if err := m.Play(ctx, move); err != nil {
			return nil, err
		}
	}
	if err := result.listOptions(ctx, m); err != nil {
		return nil, err
	}
	result.Over = len(result.Options) == 0 && !result.More
	_, lead, err := m.Result(ctx)
	if err != nil {
		return nil, err
	}
	if lead != nil {
		result.Lead = lead.String()
	}
	answer, err := m.Hint(ctx)
	if result.Stopped = newProblem(err); err == nil {
		result.Answer = newAnswerJSON(m, g, answer)
	}
	return result, nil
}

// startMatch starts from a sum of positions, parted by spaces and perhaps a lone "+".
func startMatch(ctx context.Context, g *grundy.Game, text string) (*grundy.Match, error) {
	var sum []grundy.Component
	for field := range strings.FieldsSeq(strings.ReplaceAll(text, ", ", ",")) {
		if field == "+" {
			continue
		}
		if len(sum) == maxComponents {
			return nil, fmt.Errorf("the workbench takes a sum of at most %d positions", maxComponents)
		}
		p, err := grundy.ParsePosition(field)
		if err != nil {
			return nil, err
		}
		sum = append(sum, grundy.Component{Game: g, Position: p})
	}
	if len(sum) == 0 {
		return nil, errors.New("type a position, such as 10^15 or 3,5")
	}
	return grundy.NewMatch(ctx, sum)
}

func replay(ctx context.Context, m *grundy.Match, texts []string) ([]moveJSON, error) {
	played := []moveJSON{}
	for _, text := range texts {
		move, err := m.ParseMove(ctx, text)
		if err != nil {
			return nil, err
		}
		played = append(played, newMoveJSON(m, move))
		if err := m.Play(ctx, move); err != nil {
			return nil, err
		}
	}
	return played, nil
}

// listOptions records each component of the match, and a share of its moves.
func (p *playJSON) listOptions(ctx context.Context, m *grundy.Match) error {
	components := m.Components()
	p.Options = []moveJSON{}
	for i, c := range components {
		moves, more, err := m.Options(ctx, i, max(maxOptions/len(components), 2))
		if err != nil {
			return err
		}
		p.Position, p.More = append(p.Position, c.Position.String()), p.More || more
		for _, move := range moves {
			p.Options = append(p.Options, newMoveJSON(m, move))
		}
	}
	return nil
}

func newAnswerJSON(m *grundy.Match, g *grundy.Game, a *grundy.Answer) *answerJSON {
	result := &answerJSON{
		basis:     newBasis(a.Evidence, g.Coords(), a.CheckedTo),
		FirstWins: a.FirstWins, Draw: a.Draw, Moves: []moveJSON{}, Warnings: a.Warnings,
	}
	if a.Value != nil {
		result.Value = a.Value.String()
	}
	for _, move := range a.Moves {
		result.Moves = append(result.Moves, newMoveJSON(m, move))
	}
	return result
}
