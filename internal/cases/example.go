package cases

import (
	"context"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/limit"
	"github.com/grundy/grundy/internal/notation"
	"github.com/grundy/grundy/internal/num"
	"github.com/grundy/grundy/internal/plan"
)

const (
	exampleWork    = 30_000_000 // a third of a second: an example is only a courtesy
	exampleDraws   = 300
	exampleLength  = 6  // of a list or a string, so that it fits in a text box
	exampleItem    = 9  // the largest number in a position with lists
	exampleHeap    = 30 // and in one without
	exampleCells   = 4  // numbers or letters: enough to show how a list is typed
	exampleOptions = 3  // enough to leave a choice
)

// Example returns a small position of the domain, as it is typed, or "" if none is soon found.
// It prefers one that has several moves and several items. It is the same on every run.
func Example(ctx context.Context, g *plan.Game) string {
	ctx, meter := limit.Share(ctx, exampleWork)
	defer meter.Close()
	s, err := NewSpace(ctx, g, 1)
	if err != nil {
		return ""
	}
	box := s.UpTo(num.Of(exampleHeap), exampleLength)
	wanted := exampleOptions * min(len(s.shapes), exampleCells)
	if s.HasLists() {
		s.letters = s.lists.Usual
		wanted = exampleOptions * exampleCells
		box = s.UpTo(num.Of(exampleItem), exampleLength)
	}
	example, most := "", 0
	for i := 0; i < exampleDraws && most < wanted && ctx.Err() == nil; i++ {
		p := s.Draw(ctx, box)
		if p == nil {
			continue
		}
		merit := min(s.countOptions(ctx, p), exampleOptions) * min(SizeOf(p).Length, exampleCells)
		if merit > most {
			example, most = s.Line(p), merit
		}
	}
	return example
}

// countOptions counts the first few options of each part of a position.
func (s *Space) countOptions(ctx context.Context, p game.Position) (count int) {
	sum, err := s.begin(ctx, p)
	if err != nil {
		return 0
	}
	for _, part := range sum {
		legal, err := part.Options(ctx, notation.Pattern{}, exampleOptions)
		if err != nil {
			return 0
		}
		count += len(legal.Choices)
	}
	return count
}
