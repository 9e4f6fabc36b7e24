package notation

// This file reads a sum of positions, whether it begins a game or is what a move leaves.

import (
	"regexp"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/nesting"
)

// Content is what a coordinate is expected to hold.
type Content uint8

// The contents.
const (
	Anything Content = iota
	Number
	Letters // a string
	List    // of anything but strings
	Strings // a list of them
)

// A Form is the expected Content of each coordinate. The nil Form expects nothing.
type Form []Content

// FormOf returns the form of a position.
func FormOf(p game.Position) Form {
	form := make(Form, len(p))
	for i, c := range p {
		switch {
		case c.Kind == game.Integer:
			form[i] = Number
		case c.Kind == game.Text:
			form[i] = Letters
		case len(c.Items) > 0 && c.Items[0].Kind == game.Text:
			form[i] = Strings
		default:
			form[i] = List
		}
	}
	return form
}

// is reports whether the form has one coordinate, with the given content.
func (f Form) is(content Content) bool { return len(f) == 1 && f[0] == content }

const plus = "+"

// ReadSum reads positions that are parted by "+" or by spaces, as in "7+7" and "7 12 30".
//
// A + is no separator in a board, such as "+-+", or among powers, as in "10^18+1",
// unless it stands alone. A space is none where the words make up one position of
// the form: "3 1 2" for a list, or "3 5" for two coordinates.
func (f Form) ReadSum(text string) (sum []game.Position, err error) {
	for _, words := range f.terms(text) {
		positions := make([]game.Position, len(words))
		for i, word := range words {
			positions[i], err = f.readWord(word)
			if err != nil {
				return nil, err
			}
		}
		for _, p := range f.gather(positions) {
			sum = append(sum, f.withDigitsAsLetters(p))
		}
	}
	return sum, nil
}

var (
	// spacedOperator finds the spaces in a formula such as "2 * 10^18 - 1".
	spacedOperator = regexp.MustCompile(`\s*([*^])\s*|\s+(-)\s+`)
	// spacedItems finds a list of numbers that has no commas, such as "[3 1 2]".
	spacedItems = regexp.MustCompile(`[(\[]\s*-?[0-9]+(\s+-?[0-9]+)+\s*[)\]]`)
	// plainNumbers matches a position of numbers that are written without powers.
	plainNumbers = regexp.MustCompile(`^[(\[]*-?[0-9]([-0-9_,()\[\] ]*[0-9)\]])?$`)
)

// terms returns the words between one separating + and the next.
func (f Form) terms(text string) (terms [][]string) {
	if strings.TrimSpace(text) == plus {
		return [][]string{{plus}}
	}
	if !f.is(Letters) && strings.Trim(text, "0123456789_eE^*+-,()[] ") == "" {
		text = closeUpNumbers(text)
	}
	terms = [][]string{nil}
	for _, word := range nesting.Words(text) {
		for i, piece := range f.cutAtPluses(word) {
			if i > 0 {
				terms = append(terms, nil)
			}
			if piece != "" {
				terms[len(terms)-1] = append(terms[len(terms)-1], piece)
			}
		}
	}
	return terms
}

// closeUpNumbers removes the spaces that part no positions, from text that has no quotes.
func closeUpNumbers(text string) string {
	if !strings.ContainsAny(text, "0123456789") {
		return text // a board of signs
	}
	text = spacedOperator.ReplaceAllString(text, "$1$2")
	return spacedItems.ReplaceAllStringFunc(text, func(list string) string {
		return "(" + strings.Join(strings.Fields(list[1:len(list)-1]), ",") + ")"
	})
}

// cutAtPluses returns the pieces of a word that is a sum, and otherwise the whole word.
func (f Form) cutAtPluses(word string) []string {
	pieces := splitAtPluses(word)
	if word == plus {
		return pieces
	}
	isOther := func(piece string) bool { return piece != "" && !plainNumbers.MatchString(piece) }
	if f.is(Letters) || strings.Contains(word, plus+plus) || slices.ContainsFunc(pieces, isOther) {
		return []string{word}
	}
	return pieces
}

// splitAtPluses cuts text at each + outside quotes and brackets.
func splitAtPluses(text string) (pieces []string) {
	start := 0
	for i, c := range nesting.Chars(text) {
		if c.Rune == '+' && c.Depth == 0 {
			pieces, start = append(pieces, text[start:i]), i+1
		}
	}
	return append(pieces, text[start:])
}

// readWord reads one position. Where that is just a string, it needs no quotes to look like something else.
func (f Form) readWord(word string) (game.Position, error) {
	if f.is(Letters) && !strings.ContainsAny(word[:1], `"'[`) {
		return game.Position{{Kind: game.Text, Text: word}}, nil
	}
	return game.ParsePosition(word)
}

// gather makes one position of words that are its items or its coordinates, and leaves any others as a sum.
func (f Form) gather(words []game.Position) []game.Position {
	whole := game.Position(slices.Concat(words...))
	if len(words) == 0 || len(whole) != len(words) {
		return words
	}
	has := func(kind game.Kind) bool {
		return slices.ContainsFunc(whole, func(c game.Coord) bool { return c.Kind == kind })
	}
	switch {
	case f.is(List) && len(whole) > 1 && !has(game.Tuple) && !has(game.Text), f.is(Strings) && !has(game.Tuple):
		return []game.Position{{{Kind: game.Tuple, Items: whole}}}
	case len(f) == len(whole) && (!has(game.Tuple) || slices.Contains(f, List) || slices.Contains(f, Strings)):
		return []game.Position{whole}
	}
	return words
}

// withDigitsAsLetters turns plain numbers into strings where the form has those.
func (f Form) withDigitsAsLetters(p game.Position) game.Position {
	for i := range min(len(f), len(p)) {
		switch f[i] {
		case Letters:
			p[i] = asLetters(p[i])
		case Strings:
			for j, item := range p[i].Items {
				p[i].Items[j] = asLetters(item)
			}
		}
	}
	return p
}

func asLetters(c game.Coord) game.Coord {
	if c.Kind != game.Integer || c.Ambiguous {
		return c
	}
	return game.Coord{Kind: game.Text, Text: c.Int.String()}
}
