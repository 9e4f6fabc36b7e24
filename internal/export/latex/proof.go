package latex

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/grundy/grundy/internal/check"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/law"
	"github.com/grundy/grundy/internal/prose"
)

const (
	program = `\texttt{grundy}`
	quoted  = "This is a textbook theorem. It is quoted, and not proved here."
)

// proof says what the machine decided, and how to have that done again. The checker's
// own account of its steps follows in comments.
func (d *document) proof(c Claim, usesLemma bool) string {
	var lines []string
	for _, step := range c.Theorem.Steps() {
		lines = append(lines, comment(step.Obligation+" "+step.How))
	}
	argument, last := d.argument(c.Theorem, usesLemma), d.lastArgument
	d.lastArgument = argument
	if argument == last {
		argument = "By machine, in the same way as the last theorem."
	}
	if last != "" {
		return strings.Join(append(lines, argument, "The same certificate covers this."), "\n")
	}
	name := d.gameArgument()
	commands := typewriter("grundy law "+name+settings(c.Law)+" --certificate proof.json") + ` \\` + "\n" +
		typewriter("grundy verify "+name+" proof.json") + ` \qedhere`
	return strings.Join(append(lines, argument, "These commands save a certificate, and check it again from the rules:",
		environment("flushleft", commands)), "\n")
}

// argument says what the machine decided.
func (d *document) argument(theorem *check.Theorem, usesLemma bool) string {
	switch theorem.Witness().Method {
	case check.Window:
		return "This is a take-and-break game, so a periodicity theorem in the manner of Guy and Smith " +
			"reduces the claim to a finite table. The program " + program + " computed that table, " +
			"and checked the theorem's hypothesis on it."
	case check.Exhaustion:
		return "The domain is finite. The program " + program + " computed each position from its options, " +
			"and compared it with the claim."
	case check.Lists:
		return "By induction on the length of play, for lists of every length. The program " + program +
			" reduced the induction step to statements about a few integers, and decided those."
	}
	return d.induction(theorem, usesLemma)
}

func (d *document) induction(theorem *check.Theorem, usesLemma bool) string {
	w := theorem.Witness()
	text := "By induction on the length of play"
	if usesLemma && w.Play.Of == game.OfValue && !d.Info.Scored {
		text += ", on the formula for $\\mathcal{G}$ stated above"
	} else if usesLemma {
		text += ", on the law of the states of play stated above"
	}
	text += ". The program " + program + " decided, for all positions at once"
	if theorem.ByPolygons() {
		text += ", by trying one period on each of the polygons that the law's inequalities cut out"
	} else if w.System != nil {
		text += ", with automata that read their " + strings.TrimSpace(prose.SystemName(w.System)+" digits")
	}
	ends := "play ends"
	if d.Info.Endless {
		ends = "the winner can force play to end"
	}
	text += ", that " + ends
	switch {
	case d.Info.General():
		text += ", and that the result claimed for a position is the best that its moves offer."
	case w.Play.Of == game.OfValue:
		text += ", that no move keeps the claimed value, and that every smaller value can be reached."
	default:
		text += `, that no move joins two claimed $\mathcal{P}$-positions, and that every other position has a move to one`
		if d.Info.Misere {
			text += " or no move at all, while each claimed one has a move"
		}
		text += "."
	}
	if usesLemma {
		text += " It also decided that the theorem follows."
	}
	return text
}

var shellWord = regexp.MustCompile(`^[\w./:,+][\w./:,+-]*$`)

// gameArgument names the game on a command line.
func (d *document) gameArgument() string {
	name := d.Info.Name
	if !d.Inline {
		name = filepath.Base(name)
	}
	if !shellWord.MatchString(name) {
		name = "'" + strings.ReplaceAll(name, "'", `'\''`) + "'"
	}
	if d.Inline {
		return "-e " + name
	}
	return name
}

// settings returns the flags that fix a law's parameters.
func settings(l law.Law) (flags string) {
	for i, name := range l.Names {
		if pin := l.Pins.At(i); pin != nil {
			flags += fmt.Sprintf(" --set %s=%v", name, pin.Value)
		}
	}
	return flags
}

// reach says how far a law was checked, and why it is not proved.
func (d *document) reach(c Claim) string {
	var bounds []string
	for i, n := range c.CheckedTo {
		bounds = append(bounds, d.paper.Symbols("%s = %d", d.paper.Name(c.Names[i]), n))
	}
	extent := ""
	if len(c.Compared) > 0 {
		extent = " (" + typewriter(strings.Join(c.Compared, "; ")) + ")"
	} else if len(bounds) > 0 {
		extent = " up to " + finish(strings.Join(bounds, ", "))
	}
	text := "This is not proved. It agrees with every position that the program " + program + " computed" +
		extent + ", but it could fail beyond them."
	if c.Unproved != "" {
		text += "\n" + comment("Why it is not proved: "+c.Unproved)
	}
	return text
}

func (d *document) strategyProof() string {
	command := "grundy law " + d.gameArgument() + settings(d.Lesson.Law) + " --explain"
	return "From the law that it had proved, the program " + program + " decided for all positions at once " +
		"that a move as described is legal and does what is claimed. The certificate does not cover this; " +
		"the following command decides it again:\n" + environment("flushleft", typewriter(command)+` \qedhere`)
}

func (d *document) strategyReach() string {
	if d.Lesson.Tested == 0 {
		return "This was checked by machine at small positions, and is not proved."
	}
	return fmt.Sprintf("This was checked by machine at $%d$ positions, and is not proved.", d.Lesson.Tested)
}
