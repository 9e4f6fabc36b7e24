package walnut

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/export"
)

// instructions take the prefix and the number of obligations.
const instructions = `Copy the folders of this export over those of the same names in Walnut's own folder.
Start Walnut, and type

    load %[1]s.txt;

Walnut 6 and earlier have no comments, so with them load %[1]s_plain.txt, which has the same commands.
Each of the %[2]d eval commands should print TRUE, and no command an error. Then every law below holds
at every position of its domain, by induction on the length of play.

What is left to trust is that the definitions say what the rules and the laws say. Variables are
natural numbers, so nothing is subtracted: y = x - 1 is written x=y+1. Walnut takes the arguments
of a def in alphabetical order, as the line above each one shows, and n2 is the n of a second position.`

// files returns the command file with and without comments, the automata that it reads, and a README.
func (t translation) files(g Game) []export.File {
	var automata []export.File
	var commented, plain strings.Builder
	obligations := 0
	for _, c := range t.commands {
		commented.WriteString("\n" + c.commented())
		if c.verb == word {
			name := "Word Automata Library/" + c.wordName() + ".txt"
			automata = append(automata, export.File{Name: name, Text: c.text()})
		} else {
			plain.WriteString(c.text())
		}
		if c.verb == eval {
			obligations++
		}
	}
	for _, name := range slices.Sorted(maps.Keys(t.bases)) {
		automata = append(automata, export.File{Name: "Custom Bases/" + name + ".txt", Text: t.bases[name].text()})
	}
	howTo := fmt.Sprintf(instructions, t.prefix, obligations)
	paragraphs := slices.Clone(t.laws)
	for _, note := range t.notes {
		paragraphs = append(paragraphs, "Note: "+note+".")
	}
	laws := indented(strings.Join(paragraphs, "\n\n"))
	rules := strings.TrimSpace(g.Source)
	if rules == "" { // a rule on the command line is quoted as it was read
		rules = strings.TrimSpace(g.Program.String())
	}
	header := fmt.Sprintf("%s for Walnut.\n\n%s\n\n%s\n\nThe rules of %s:\n\n%s\n\nThe definitions follow.",
		export.Mark, howTo, laws, g.Program.Name, indented(rules))
	readme := fmt.Sprintf("<!-- %s -->\n# Proofs for Walnut: `%s`\n\n%s\n\n%s\n", export.Mark, t.prefix, howTo, laws)
	origin := fmt.Sprintf("macro %s_origin \"%s\";\n", t.prefix, export.Mark) // the nearest thing to a comment
	return append([]export.File{
		{Name: t.prefix + "_README.md", Text: readme, Notes: t.notes},
		{Name: "Command Files/" + t.prefix + ".txt", Text: commentText(header) + commented.String()},
		{Name: "Command Files/" + t.prefix + "_plain.txt", Text: origin + plain.String()},
	}, automata...)
}

// indented sets a text off from what is around it. In Markdown it is then shown as it is.
func indented(text string) string {
	list := lines(text)
	for i, line := range list {
		list[i] = strings.TrimRight("    "+line, " ")
	}
	return strings.Join(list, "\n")
}
