package slurm

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// plainWord matches an argument in which no character means anything to the shell.
var plainWord = regexp.MustCompile(`^[A-Za-z0-9_./:,=+-]+$`)

// quote returns a word that bash reads as exactly the text. The word is printable and on
// one line, so it cannot end a comment, or start a line that sbatch takes for a directive.
func quote(text string) string {
	switch {
	case plainWord.MatchString(text):
		return text
	case utf8.ValidString(text) && !strings.ContainsFunc(text, isUnprintable):
		return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
	}
	var escaped strings.Builder
	for _, b := range []byte(text) {
		if b < ' ' || b > '~' || b == '\'' || b == '\\' {
			fmt.Fprintf(&escaped, `\%03o`, b)
		} else {
			escaped.WriteByte(b)
		}
	}
	return "$'" + escaped.String() + "'"
}

func isUnprintable(r rune) bool { return !unicode.IsPrint(r) }

// quoteAll returns the words of some arguments, with spaces between them.
func quoteAll(args []string) string {
	words := make([]string, len(args))
	for i, arg := range args {
		words[i] = quote(arg)
	}
	return strings.Join(words, " ")
}
