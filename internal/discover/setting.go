package discover

// This file keeps the settings of a family apart. A survey looks at small positions, and so at
// several settings. If the rules fail or hang at one of those, or allow none of them, each
// setting gets a finder of its own, which surveys only that setting.

import (
	"context"
	"math/rand/v2"
	"slices"
)

// familySurveyWork is ample for a survey of sound rules, and a small loss if they hang.
const familySurveyWork = 10_000_000

// Serves reports whether a brief survey of the whole family succeeds, and covers a setting of its parameters.
func (f *Finder) Serves(ctx context.Context, setting map[string]int64) bool {
	if f.declaresLists() {
		return true
	}
	_, err := within(ctx, familySurveyWork, f.surveyAny)
	if err != nil || f.shape == nil {
		return err == nil
	}
	for i, name := range f.shape.names {
		if value, isSet := setting[name]; isSet && value >= 0 && value < f.shape.floor[i] {
			return false
		}
	}
	return true
}

// OnLists reports whether the game's positions are known to hold lists or strings.
func (f *Finder) OnLists() bool { return f.lists != nil || f.declaresLists() }

// startsAtSetting is findStarts for a finder with a Setting. It draws positions from ever larger
// boxes, of which the first is large enough for a move by any of the parameters.
func (s *surveyor) startsAtSetting(ctx context.Context) (failed []int64, err error) {
	const wanted, drawsPerBox, firstSide, lastSide = 32, 256, 16, 1 << 24
	const farthestMove = 1 << 10 // the rules may list an option for each token
	side := int64(firstSide)
	for _, value := range s.f.Setting {
		side = max(side, 2*min(value, farthestMove))
	}
	random := rand.New(rand.NewPCG(1, 2))
	for ; side <= lastSide && len(s.starts) == 0; side *= 2 {
		for draw := 0; draw < drawsPerBox && len(s.starts) < wanted; draw++ {
			words := slices.Clone(s.floor)
			for i, name := range s.names {
				if value, isSet := s.f.Setting[name]; isSet {
					words[i] = value
				} else {
					words[i] += random.Int64N(side)
				}
			}
			if err := s.addStart(ctx, words); err != nil {
				return s.withoutSetting(words), err
			}
		}
	}
	if len(s.starts) == 0 {
		return nil, errNoStarts
	}
	return nil, nil
}

// addStart keeps a typed position, and where play begins from it, if it is in the domain.
func (s *surveyor) addStart(ctx context.Context, typed []int64) error {
	start, err := s.f.tryStart(ctx, typed)
	if err == nil && start != nil {
		s.typed = append(s.typed, typed)
		s.starts = append(s.starts, s.options.Atoms.State(start))
	}
	return err
}

// withoutSetting hides the parameters in a position where the rules fail: one that is set to 0 cannot be raised.
func (s *surveyor) withoutSetting(words []int64) []int64 {
	for i, name := range s.names {
		if _, isSet := s.f.Setting[name]; isSet {
			words[i] = 1
		}
	}
	return words
}

// pinnedInPlay returns a bit for each argument of moves that the space's pins fix.
func (s *space) pinnedInPlay() (bits uint64) {
	if s.f.Rules.Info().Sides { // the player may stand anywhere among the arguments
		return 0
	}
	for i, pin := range s.pins {
		place := i
		if s.typed {
			place = s.f.shape.paramOf[i]
		}
		if pin != nil && place >= 0 {
			bits |= 1 << place
		}
	}
	return bits
}
