package notation

// This file reads the words in which a move is described, so that any move can be typed as it is shown.

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/num"
)

// rewordings turn a description into the short notation, in this order. Each is anchored
// at an end of the text, where it cannot be inside a quoted board.
var rewordings = []struct {
	words    *regexp.Regexp
	notation string
}{
	{regexp.MustCompile(`^★\s*`), ""},
	{regexp.MustCompile(`(?is)^(?:in\s+)?part\s+([0-9]+)(?:\s+\(.*?\),\s|\s*[,:]|\s)`), "$1: "},
	{regexp.MustCompile(`(?i),\s+scoring\s+(-?[0-9]+)$`), " for $1"},
	{regexp.MustCompile(`(?i)^end the game with a (win|draw)$`), "$1"},
	{regexp.MustCompile(`(?i)^end the game with a loss$`), "lose"},
	{regexp.MustCompile(`(?i)^end the game\b`), anyEnding},
}

func reword(text string) string {
	for _, r := range rewordings {
		text = r.words.ReplaceAllString(text, r.notation)
	}
	return text
}

var (
	// leavingPattern matches what follows "take" in "take 3, leaving 17 (position 17,6)".
	leavingPattern = regexp.MustCompile(`(?is)^(\S+?),?\s+leaving\s+(\S+)(?:\s+\(position\s+(.*)\))?$`)
	// editPattern matches one change to a long list.
	editPattern = regexp.MustCompile(`(?is)^item\s+([0-9]+)\s+from\s+("(?:\\.|[^"\\])*"|.+?)\s+to\s+(.+)$`)
)

// readLeaving reads the fields of a leavingPattern, which must agree.
func readLeaving(fields []string, from game.Position) (Pattern, error) {
	take, err := num.Parse(fields[1])
	if err != nil {
		return Pattern{}, err
	}
	left, err := num.Parse(fields[2])
	if err != nil {
		return Pattern{}, err
	}
	if !take.Add(left).Eq(from[0].Int) {
		return Pattern{}, fmt.Errorf("taking %s from %s does not leave %s",
			num.Shorten(fields[1]), num.Shorten(from[0].String()), num.Shorten(fields[2]))
	}
	if fields[3] == "" {
		return Pattern{Take: take, HasTake: true}, nil
	}
	to, err := game.ParsePosition(fields[3])
	return Pattern{To: game.Option{to}, HasTo: true}, err
}

// readEdits reads what follows "change" in "change item 3 from 7 to 2, and item 4 from 1 to 6".
func readEdits(text string, from game.Position) (Pattern, error) {
	items := slices.Clone(from.Unwrap())
	for edit := range strings.SplitSeq(text, ", and ") {
		fields := editPattern.FindStringSubmatch(edit)
		if fields == nil {
			return Pattern{}, fmt.Errorf(`a change reads like "item 3 from 7 to 2", not %q`, num.Shorten(edit))
		}
		place, err := strconv.Atoi(fields[1])
		if err != nil || place < 1 || place > len(items) || items[place-1].String() != fields[2] {
			return Pattern{}, fmt.Errorf("item %s is not %s", num.Shorten(fields[1]), num.Shorten(fields[2]))
		}
		after, err := game.ParsePosition(fields[3])
		if err != nil || len(after) != 1 {
			return Pattern{}, fmt.Errorf("%s is not one item", num.Shorten(fields[3]))
		}
		items[place-1] = after[0]
	}
	return Pattern{To: game.Option{items}, HasTo: true}, nil
}
