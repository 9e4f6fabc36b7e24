package latex

import (
	"regexp"
	"strings"
	"unicode"
)

// Package prose joins words and symbols as plain strings. Until finish turns such
// a mixture into TeX, each formula in it stands between two marks, and so does each
// display. Users' text never holds a mark: see typewriter.
const mark = "\x00"

// stop is the place in a display for the punctuation that follows it.
const stop = "\x01"

// math marks the TeX of a formula.
func math(tex string) string { return mark + tex + mark }

// block marks TeX that stands apart from the running text. Its newline tells it from a formula.
func block(tex string) string { return mark + "\n" + tex + "\n" + mark }

// isMath reports whether a mixture has no words.
func isMath(mixture string) bool {
	for i, part := range strings.Split(mixture, mark) {
		if i%2 == 0 && strings.ContainsFunc(part, unicode.IsLetter) {
			return false
		}
	}
	return true
}

// inMath returns a mixture as TeX for math mode.
func inMath(mixture string) string {
	parts := strings.Split(mixture, mark)
	for i := 0; i < len(parts); i += 2 {
		if strings.ContainsFunc(parts[i], unicode.IsLetter) {
			parts[i] = wordsInMath(parts[i])
		}
	}
	return strings.Join(parts, "")
}

// wordsInMath sets words inside a formula, so that a line may end between them.
func wordsInMath(text string) string {
	words := strings.Split(text, " ")
	for i, word := range words {
		if word != "" {
			words[i] = `\textup{` + escaped(word) + "}"
		}
	}
	return strings.Join(words, `\ \allowbreak `)
}

// escaped makes the program's own words safe. They are ASCII.
var escaped = strings.NewReplacer(
	`\`, `\textbackslash{}`, "{", `\{`, "}", `\}`, "$", `\$`, "%", `\%`, "#", `\#`, "&", `\&`, "_", `\_`,
	"^", `\^{}`, "~", `\~{}`, "<", `\ensuremath{<}`, ">", `\ensuremath{>}`, "|", `\ensuremath{|}`, "...", `\dots{}`,
).Replace

// number matches a number among words. A hyphen, as in base-3, is no sign.
var number = regexp.MustCompile(`(\B-)?\b[0-9]+\b`)

// finish returns a mixture as TeX for running text. Numbers are set as mathematics, and so stay upright.
func finish(mixture string) string {
	var text strings.Builder
	parts := strings.Split(mixture, mark)
	for i := 0; i < len(parts); i++ {
		part := parts[i]
		switch {
		case i%2 == 0:
			text.WriteString(number.ReplaceAllString(escaped(part), "$$${0}$$"))
		case strings.HasPrefix(part, "\n"):
			punctuation := ""
			if next := parts[i+1]; strings.Contains(part, stop) && strings.IndexAny(next, ",;.") == 0 {
				punctuation, parts[i+1] = next[:1], next[1:]
			}
			text.WriteString(strings.Replace(part, stop, punctuation, 1))
		default:
			for i+2 < len(parts) && parts[i+1] == "" { // two dollars in a row would open a display
				i += 2
				part += parts[i]
			}
			text.WriteString("$" + breakable(part) + "$")
		}
	}
	return strings.TrimSpace(lineEnd.ReplaceAllString(text.String(), "\n"))
}

// lineEnd matches a line's end with the space around it. A blank line would end a paragraph.
var lineEnd = regexp.MustCompile(` *\n\s*`)

// Widths are counted in digits of 10 point type, which are 5 points wide.
const (
	lineWidth = 62 // an article's line has 69, and a list is indented
	unbroken  = 24 // what is wider must let a line end inside it
)

// breakable lets a line end after any comma of a long formula. TeX allows that only after operators.
func breakable(tex string) string {
	if width(tex) <= unbroken {
		return tex
	}
	return strings.ReplaceAll(tex, ", ", `,\allowbreak `)
}

var token = regexp.MustCompile(`\\symbol\{[0-9]+\}|\\[a-zA-Z]+|\\.|.`)

// widths has the tokens that are not about one digit wide, with the space around them.
var widths = map[string]float64{
	"{": 0, "}": 0, "_": 0, "^": 0, "$": 0, " ": 0.3, `\left`: 0.3, `\right`: 0.3, `\allowbreak`: 0,
	`\mathit`: 0, `\mathcal`: 0, `\mathbin`: 1, `\operatorname`: 0, `\textup`: 0, `\texttt`: 0, `\textit`: 0,
	"+": 2, "-": 2, "=": 2.2, "<": 2.2, ">": 2.2, `\le`: 2.2, `\ge`: 2.2, `\ne`: 2.2, `\in`: 2.2, `\notin`: 2.2,
	`\equiv`: 2.2, `\oplus`: 2, `\bmod`: 4.5, `\pmod`: 9, `\min`: 3.5, `\max`: 3.8, `\gcd`: 3.2, `\sqrt`: 2,
	`\sum`: 3, `\bigoplus`: 3, `\dots`: 3, "m": 1.8, "w": 1.5,
}

// width estimates how wide some TeX is when it is set, erring on the wide side.
func width(tex string) int {
	total := 0.0
	for _, t := range token.FindAllString(tex, -1) {
		if w, ok := widths[t]; ok {
			total += w
		} else if unicode.IsUpper(rune(t[0])) {
			total += 1.6
		} else {
			total += 1.05
		}
	}
	return int(total + 0.5)
}
