package discover

// This file lets one setting of a family's parameters cost what the game would with its numbers written in.

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/ir"
	"github.com/grundy/grundy/internal/law"
	"github.com/grundy/grundy/internal/limit"
	"github.com/grundy/grundy/internal/search"
)

// maxWithParams is the most coordinates of a game, of which all but maxCoords must be pinned.
const maxWithParams = 12

// checkFree returns an error if some pins leave too many coordinates for a table. It needs a survey.
func (f *Finder) checkFree(pins law.Pins) error {
	free := 0
	for i := range f.shape.names {
		if pins.At(i) == nil {
			free++
		}
	}
	if free > maxCoords {
		return limit.Errorf("laws are sought in at most %d integers, and %d are free", maxCoords, free)
	}
	return nil
}

// drawStarts is findStarts for so many coordinates that even a small box is too large.
// It draws positions from ever larger boxes.
func (s *surveyor) drawStarts(ctx context.Context) (failed []int64, err error) {
	const wanted, drawsPerBox, largestSide = 64, 1 << 10, 64
	random := rand.New(rand.NewPCG(1, 2))
	for side := int64(4); side <= largestSide; side *= 2 {
		for draw := 0; draw < drawsPerBox && len(s.starts) < wanted; draw++ {
			words := slices.Clone(s.floor)
			for i := range words {
				words[i] += random.Int64N(side)
			}
			if err := s.addStart(ctx, words); err != nil {
				return words, err
			}
		}
	}
	if len(s.starts) == 0 {
		return nil, errNoStarts
	}
	return nil, nil
}

// pinnedEngine returns a search of the rules with the pins written in, whose positions are
// those of the table. It returns nil if the game's own engine would serve as well.
func (s *space) pinnedEngine() *search.Engine {
	f := s.f
	isWide := len(s.pins) > maxCoords
	if !isWide || f.interpreted || f.Program.General() || s.of == game.OfTake {
		return nil
	}
	program, ok := f.Program.Pin(s.pins)
	if !ok {
		return nil
	}
	rules := ir.Compile(program, onlyCompiled{program.Info()})
	if s.of == game.OfValue || f.shape.needsValues {
		return search.New(rules)
	}
	return search.NewOutcomes(rules)
}

// onlyCompiled stands where the interpreter would, and is asked only where a program fails.
type onlyCompiled struct{ info game.Info }

var errNeedsInterpreter = errors.New("the compiled rules fail")

func (r onlyCompiled) Info() game.Info { return r.info }

func (onlyCompiled) Moves(context.Context, game.State, *game.Options) error {
	return errNeedsInterpreter
}

func (onlyCompiled) Start(context.Context, game.Typed) (game.Position, error) {
	return nil, errNeedsInterpreter
}

func (onlyCompiled) InDomain(context.Context, game.Typed) (bool, error) {
	return false, errNeedsInterpreter
}
