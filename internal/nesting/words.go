package nesting

import (
	"strings"
	"unicode"
)

// Words cuts text at white space, except inside quotes or brackets or beside a comma.
func Words(text string) []string {
	if !strings.ContainsAny(text, `,"'([`) {
		return strings.Fields(text)
	}
	var words []string
	start := 0
	for i, c := range Chars(text + " ") {
		if c.Depth <= 0 && unicode.IsSpace(c.Rune) {
			words, start = append(words, strings.TrimSpace(text[start:i])), i
		}
	}
	words = append(words, strings.TrimSpace(text[start:]))
	return JoinCommas(words, func(word string) bool { return word == "+" })
}

// JoinCommas mends a position that was typed with spaces beside its commas.
// A word that stands alone is joined to no other.
func JoinCommas(words []string, standsAlone func(string) bool) []string {
	var joined []string
	for start, end := 0, 0; start < len(words); start = end {
		last := words[start]
		for end = start + 1; end < len(words) && !standsAlone(words[end]) && !standsAlone(last); end++ {
			if words[end] != "" {
				if !strings.HasSuffix(last, ",") && words[end][0] != ',' {
					break
				}
				last = words[end]
			}
		}
		if word := strings.Join(words[start:end], ""); word != "" {
			joined = append(joined, word)
		}
	}
	return joined
}
