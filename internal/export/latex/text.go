package latex

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
)

// greek has the commands for the small Greek letters, from alpha on, in the order of Unicode.
var greek = strings.Fields(`\alpha \beta \gamma \delta \varepsilon \zeta \eta \theta \iota \kappa \lambda \mu \nu
	\xi o \pi \rho \varsigma \sigma \tau \upsilon \phi \chi \psi \omega`)

// accented has the letters beyond ASCII that pdflatex sets with no further package.
const accented = "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝßàáâãäåæçèéêëìíîïñòóôõöøùúûüýÿ"

// typed sets one character of a user's text in typewriter type. One that the fonts
// lack is shown by its code, as <U+4E2D>.
func typed(r rune) string {
	switch {
	case r == ' ':
		return `\ `
	case r == '\'':
		return `\symbol{13}` // the upright one
	case strings.ContainsRune("\\{}$%#&_^~`", r):
		return fmt.Sprintf(`\symbol{%d}`, r)
	case r == '-':
		return "-{}" // two would be a dash in some fonts
	case r > ' ' && r <= '~', strings.ContainsRune(accented, r):
		return string(r)
	case r >= 'α' && r <= 'ω':
		return `\ensuremath{` + greek[r-'α'] + "}"
	}
	return fmt.Sprintf("<U+%04X>", r)
}

// typewriter sets a user's text as it was typed. A line may end inside it, even in math mode.
func typewriter(s string) string {
	var tex strings.Builder
	run, last := 0, ' '
	for _, r := range s {
		if run >= unbroken/2 && (last == ' ' || run >= unbroken) {
			tex.WriteString(`}}\allowbreak\textup{\texttt{`) // math mode puts each piece in a box
			run = 0
		}
		set := typed(r)
		tex.WriteString(set)
		run, last = run+width(set), r
	}
	return `\textup{\texttt{` + tex.String() + "}}"
}

// listing sets a rule file with its line numbers, to which a statement may refer.
func listing(source string) string {
	source = strings.ReplaceAll(source, "\t", "    ")
	lines := []string{`\begin{list}{}{\small\raggedright\setlength{\itemsep}{0pt}\setlength{\parsep}{0pt}` +
		`\setlength{\labelwidth}{2em}\setlength{\labelsep}{1em}}`}
	for i, line := range strings.Split(strings.TrimRight(source, "\n "), "\n") {
		lines = append(lines, fmt.Sprintf(`\item[\tiny %d] \mbox{}%s`, i+1, typewriter(line)))
	}
	return strings.Join(append(lines, `\end{list}`), "\n")
}

// comment returns a line that TeX ignores.
func comment(s string) string {
	return "% " + strings.Join(strings.FieldsFunc(s, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) }), " ")
}

var (
	indexed    = regexp.MustCompile(`^([a-zA-Z])([0-9]{0,9})('*)$`)
	identifier = regexp.MustCompile(`^([a-zA-Z0-9_]{1,24})('*)$`)
)

// symbol sets a name in math mode: x1 with a subscript, a word in the given font, and anything else as typed.
func symbol(name, font string) string {
	if m := indexed.FindStringSubmatch(name); m != nil && m[2] == "" {
		return name
	} else if m != nil {
		return m[1] + "_{" + m[2] + "}" + m[3]
	}
	if m := identifier.FindStringSubmatch(name); m != nil {
		return font + "{" + strings.ReplaceAll(m[1], "_", `\_`) + "}" + m[2]
	}
	if letters := []rune(name); len(letters) == 1 && letters[0] >= 'α' && letters[0] <= 'ω' {
		return "{" + greek[letters[0]-'α'] + "}"
	}
	return typewriter(name)
}
