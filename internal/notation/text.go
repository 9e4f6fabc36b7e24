package notation

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/num"
)

const emptyOption = "nothing"

// Option returns an option as a player would type it.
func Option(option game.Option) string {
	if len(option) == 0 {
		return emptyOption
	}
	parts := make([]string, len(option))
	for i, p := range option {
		if parts[i] = p.String(); parts[i] == emptyOption {
			parts[i] = strconv.Quote(emptyOption)
		}
	}
	return strings.Join(parts, " + ")
}

// endings are the words for a move that ends a game without scores, by the mover's outcome.
var endings = []string{"lose", "draw", "win"}

// anyEnding is the word for a move that ends the game in any way.
const anyEnding = "end"

// Ending returns the word for a move that ends the game with the given points.
func Ending(points int64, scored bool) string {
	if scored {
		return anyEnding
	}
	return endings[points-int64(game.Loss)]
}

// Points returns what follows a move to give its points.
func Points(points int64) string { return " for " + strconv.FormatInt(points, 10) }

const verbs = `take|to|move\s+to|leave|change`

var (
	pointsPattern = regexp.MustCompile(`(?is)^(.*\S)\s+for\s+([-+]?[0-9]+)$`)
	movePattern   = regexp.MustCompile(`(?is)^(?:([0-9]{1,9})\s*:)?\s*(?:(` + verbs + `)(?:\s+|$))?(.*)$`)
)

// A Move is the text of a move, cut into its three fields.
type Move struct {
	Component int // counting from 1, if Numbered
	Numbered  bool
	verb      string // may be ""
	rest      string
	described bool // it is in the words of a description, and not in the short notation
}

// Cut finds the fields of a move, such as "2: take 3" or "in part 2, take 3, leaving 4".
func Cut(text string) Move {
	text = strings.TrimSpace(text)
	short := reword(text)
	fields := movePattern.FindStringSubmatch(short)
	component, err := strconv.Atoi(fields[1]) // it has at most nine digits
	m := Move{Component: component, Numbered: err == nil, verb: strings.ToLower(fields[2]), rest: fields[3]}
	m.described = short != text || m.verb == "move to" || m.verb == "change" || leavingPattern.MatchString(m.rest)
	return m
}

// Is reports whether the move, without its component, is the given text.
func (m Move) Is(text string) bool { return strings.TrimSpace(m.verb+" "+m.rest) == text }

// pattern reads which options of a position the move means, if what it leaves has the given form.
func (m Move) pattern(form Form, from game.Position, info game.Info, row bool) (Pattern, error) {
	fields := pointsPattern.FindStringSubmatch(m.rest)
	if fields == nil || !info.Scored {
		return m.target(form, from, info, row)
	}
	points, err := strconv.ParseInt(fields[2], 10, 64)
	if err != nil {
		return Pattern{}, fmt.Errorf("no move scores %s", num.Shorten(fields[2]))
	}
	m.rest = fields[1]
	pattern, err := m.target(form, from, info, row)
	pattern.Points, pattern.HasPoints = points, true
	return pattern, err
}

// target reads where a move leads.
func (m Move) target(form Form, from game.Position, info game.Info, row bool) (Pattern, error) {
	if m.verb == "" && info.General() { // after "to", these words are boards
		word := strings.ToLower(m.rest)
		if i := slices.Index(endings, word); i >= 0 && !info.Scored {
			return Pattern{HasTo: true, Points: int64(i) + int64(game.Loss), HasPoints: true}, nil
		}
		if word == anyEnding {
			return Pattern{HasTo: true}, nil
		}
	}
	if m.verb == "change" {
		return readEdits(m.rest, from)
	}
	hasTake := len(from) > 0 && from[0].Kind == game.Integer && (len(from) == 1 || !row)
	if fields := leavingPattern.FindStringSubmatch(m.rest); fields != nil && m.verb == "take" && hasTake {
		return readLeaving(fields, from)
	}
	to, err := form.readOption(m.rest)
	if err != nil {
		return Pattern{}, err
	}
	isNumber := len(to) == 1 && len(to[0]) == 1 && to[0][0].Kind == game.Integer
	switch {
	case m.verb == "take" && !hasTake:
		return Pattern{}, errors.New("a take does not name a move here: give the position to leave")
	case m.verb == "take" && !isNumber:
		return Pattern{}, fmt.Errorf("take needs one number, not %s", num.Shorten(m.rest))
	case isNumber && hasTake && (m.verb == "take" || m.verb == ""):
		return Pattern{Take: to[0][0].Int, HasTake: true}, nil
	case isNumber && hasTake && len(from) > 1 && len(info.Coords) == 1: // the heap alone, as it is typed
		return Pattern{Take: from[0].Int.Sub(to[0][0].Int), HasTake: true}, nil
	}
	return Pattern{To: to, HasTo: true}, nil
}

func (f Form) readOption(text string) (game.Option, error) {
	switch text {
	case "":
		return nil, errors.New("say how many to take, or which position to leave")
	case emptyOption:
		return nil, nil
	}
	return f.ReadSum(text)
}
