package notation

import (
	"testing"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/num"
)

var oneHeap = game.Info{Coords: []string{"n"}}

func TestPatterns(t *testing.T) {
	from := game.Ints(num.Of(10))
	for text, want := range map[string]string{
		" TAKE 3 ":      "take 3 from 10",
		"3":             "take 3 from 10",
		"2: to 3 + 4":   "move to 3 + 4 from 10",
		"leave nothing": "move to nothing from 10",
		"to 10^2+1":     "move to 101 from 10",
		"take 3,4":      "take needs one number, not 3,4",
		"move to":       "say how many to take, or which position to leave",
	} {
		_, pattern, err := Cut(text).Readings(from, oneHeap, false)
		got := pattern.Action(from, oneHeap)
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%q reads as %q, want %q", text, got, want)
		}
	}
}

func TestEndingsAndPoints(t *testing.T) {
	from, scored, endings := game.Ints(num.Of(10)), game.Info{Scored: true}, game.Info{Endings: true}
	for _, c := range []struct {
		info       game.Info
		text, want string
	}{
		{scored, "take 3 FOR -7", "take 3 for -7 from 10"},
		{scored, "end for 2", "end the game for 2 from 10"},
		{endings, "Lose", "lose at once from 10"},
		{endings, "to draw", "move to draw from 10"},
		{oneHeap, "win", "move to win from 10"},
	} {
		_, pattern, err := Cut(c.text).Readings(from, c.info, false)
		if got := pattern.Action(from, c.info); err != nil || got != c.want {
			t.Errorf("%q reads as %q, %v; want %q", c.text, got, err, c.want)
		}
	}
}

func FuzzPattern(f *testing.F) {
	f.Add("2: to (1,2) + \"a+b\"")
	f.Fuzz(func(t *testing.T, text string) {
		from := game.Ints(num.Of(10))
		_, pattern, err := Cut(text).Readings(from, oneHeap, false)
		if err == nil && pattern.HasTo && !pattern.Filter(from)(game.Choice{To: pattern.To}) {
			t.Errorf("%q does not pass its own option", text)
		}
	})
}
