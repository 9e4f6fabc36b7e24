package discover

import (
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/law"
)

// Pin tells the engines that every position will have these parameters until release
// is called, so that they can store their tables densely. It needs a survey.
func (f *Finder) Pin(pins law.Pins) (release func()) {
	if f.lists != nil {
		return func() {}
	}
	state, fixed := make(game.State, len(f.shape.params)), make([]bool, len(f.shape.params))
	for typed, inPlay := range f.shape.paramOf {
		if pin := pins.At(typed); pin != nil && inPlay >= 0 {
			state[inPlay], fixed[inPlay] = pin.Value.Int64()
		}
	}
	releaseValues, releaseOutcomes := f.Values.Pin(state, fixed), f.Outcomes.Pin(state, fixed)
	return func() {
		releaseValues()
		releaseOutcomes()
	}
}
