package walnut

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/grundy/grundy/internal/automata"
	"github.com/grundy/grundy/internal/num"
)

// This file writes Walnut's syntax, as in Predicate.java and Prover.java of its versions 6.2 and 7.1.

// A name in a formula may not start with A, E or I, which are the quantifiers.
var (
	plainName    = regexp.MustCompile(`^[a-z]\w*$`)
	notInName    = regexp.MustCompile(`\W+`)
	maxNameBytes = 40 // a name is also that of a file
)

// variableName returns a user's name for a coordinate, or another if Walnut cannot read that.
func variableName(name string) string {
	if name = strings.ToLower(name); plainName.MatchString(name) {
		return name
	}
	return "x"
}

// prefixFor returns a name for the files and the predicates of a game.
func prefixFor(game string) string {
	name := strings.TrimSuffix(strings.TrimSuffix(game[strings.LastIndexAny(game, `/\`)+1:], ".star"), ".py")
	name = strings.Trim(notInName.ReplaceAllString(strings.ToLower(name), "_"), "_")
	if !plainName.MatchString(name) {
		name = strings.TrimSuffix("game_"+name, "_")
	}
	return name[:min(len(name), maxNameBytes)]
}

// String writes a natural sum.
func (s sum) String() string {
	var terms []string
	for _, t := range s.terms {
		if t.times.Is(1) {
			terms = append(terms, t.variable)
		} else {
			terms = append(terms, t.times.String()+"*"+t.variable)
		}
	}
	if !s.constant.IsZero() || len(terms) == 0 {
		terms = append(terms, s.constant.String())
	}
	return strings.Join(terms, "+")
}

// comparison moves each negative term to the other side. Walnut's own subtraction
// would make a whole comparison false where it goes below 0.
func (f *formula) comparison() string {
	left, right := f.sums[0].positivePart(), f.sums[0].negated().positivePart()
	relation, mirrored := "<=", ">="
	switch {
	case f.kind == isZero:
		relation, mirrored = "=", "="
	case f.kind == notZero:
		relation, mirrored = "!=", "!="
	case left.constant.Is(1):
		relation, mirrored, left.constant = "<", ">", num.Int{}
	}
	if left.isConstant() {
		return right.String() + mirrored + left.String()
	}
	return left.String() + relation + right.String()
}

// application writes a call. Walnut takes the arguments of a def in the alphabetical order of its parameters.
func (c *command) application(args []string) string {
	if c.verb == def {
		given := args
		args = nil
		for _, param := range slices.Sorted(slices.Values(c.params)) {
			args = append(args, given[slices.Index(c.params, param)])
		}
	}
	return "$" + c.name + "(" + strings.Join(args, ",") + ")"
}

// lineWidth is about where a long formula is broken.
const lineWidth = 100

var connectives = map[kind]string{conjunction: "&", disjunction: "|", implication: "=>", equivalence: "<=>"}

// text writes f. A line is broken only before a connective, since Walnut joins lines with nothing between them.
func (f *formula) text(indent string) string {
	switch {
	case f == truth:
		return "0=0"
	case f == falsehood:
		return "0=1"
	case f.kind == call:
		var args []string
		for _, s := range f.sums {
			args = append(args, s.String())
		}
		if f.predicate.verb == word {
			return fmt.Sprintf("%s[%s]=@%d", f.predicate.wordName(), strings.Join(args, "]["), f.output)
		}
		return f.predicate.application(args)
	case f.kind < call:
		return f.comparison()
	case f.kind == negation && f.parts[0].kind == call && f.parts[0].predicate.verb != word:
		return "~" + f.parts[0].text(indent)
	case f.kind == negation:
		return "~(" + f.parts[0].text(indent+"  ") + ")"
	case f.kind == existential:
		return "E " + strings.Join(f.variables, ",") + " " + f.parts[0].text(indent)
	case f.kind == universal:
		return "A " + strings.Join(f.variables, ",") + " " + f.parts[0].text(indent)
	}
	var parts []string
	for _, part := range f.parts {
		if part.kind <= call || part.kind == negation {
			parts = append(parts, part.text(indent))
		} else { // & and | bind equally, and a quantifier reaches as far as it can
			parts = append(parts, "("+part.text(indent+"  ")+")")
		}
	}
	text := parts[0]
	for _, part := range parts[1:] {
		lastLine := text[strings.LastIndex(text, "\n")+1:]
		if len(lastLine)+len(part) > lineWidth {
			text += "\n" + indent
		} else {
			text += " "
		}
		text += connectives[f.kind] + " " + part
	}
	return text
}

// text writes the command, or the file of a word.
func (c *command) text() string {
	system, _ := systemName(c.system)
	switch c.verb {
	case def, eval:
		return fmt.Sprintf("%s %s \"?%s %s\";\n", c.verb, c.name, system, c.body.text("    "))
	case reg:
		return fmt.Sprintf("reg %s %s\"%s\";\n", c.name, strings.Repeat(system+" ", len(c.params)), c.pattern)
	case ost:
		first, weights := c.system.Definition()
		return fmt.Sprintf("ost %s [0 %d] [%d];\n", strings.TrimPrefix(system, "msd_"), first[1], weights[0])
	case word:
		return machineText(system, c.machine)
	}
	return ""
}

// wordName names an automaton by its contents. Its file has no room for a comment, so it is never replaced.
func (c *command) wordName() string {
	digest := sha256.Sum256([]byte(c.text()))
	return fmt.Sprintf("%s_%x", c.name, digest[:4])
}

func machineText(system string, m *automata.Machine) string {
	var text strings.Builder
	text.WriteString(strings.TrimSpace(strings.Repeat(system+" ", m.Tracks)) + "\n")
	unused := max(slices.Max(m.Output), 0) + 1
	for state, output := range m.Output {
		if output == automata.NoOutput {
			output = unused
		}
		fmt.Fprintf(&text, "\n%d %d\n", state, output)
		for letter := range m.Letters() {
			text.WriteString(transition(digitsOf(letter, m.Radix, m.Tracks), int(m.Next[state*m.Letters()+letter])))
		}
	}
	return text.String()
}

func transition(digits []int, to int) string {
	return fmt.Sprintf("%s -> %d\n", strings.Trim(fmt.Sprint(digits), "[]"), to)
}

// lines returns the lines of a text, with nothing in them that could end a line or move the cursor.
func lines(text string) []string {
	return strings.Split(strings.Map(func(r rune) rune {
		if r == '\n' || unicode.IsPrint(r) {
			return r
		}
		return ' '
	}, text), "\n")
}

// commentText writes a comment. Walnut 6 has none, and takes each for a faulty command.
// The semicolon ends that command, so that it does not swallow the next.
func commentText(comment string) string {
	var text []string
	for _, line := range lines(comment) {
		text = append(text, strings.TrimRight("# "+line, " "))
	}
	return strings.TrimSuffix(strings.Join(text, "\n"), ".") + ";\n"
}

// commented writes the command with its comment.
func (c *command) commented() string {
	switch c.verb {
	case def, reg:
		return commentText(c.application(c.params)+"\n"+c.comment) + c.text()
	case word:
		return commentText(c.wordName() + " is in the Word Automata Library.\n" + c.comment)
	}
	return commentText(c.comment) + c.text()
}
