package latex

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/fold"
	"github.com/grundy/grundy/internal/ir"
	"github.com/grundy/grundy/internal/prose"
	"github.com/grundy/grundy/internal/tidy"
)

// definition gives the positions, the moves and the convention of play.
func (d *document) definition() string {
	parts := []string{finish(d.positions())}
	if moves, ok := d.moves(); ok {
		parts = append(parts, finish(moves))
	} else {
		parts = append(parts, d.quotedRules())
	}
	parts = append(parts, d.convention())
	return environment("definition", strings.Join(parts, "\n"))
}

// positions says what the laws speak of.
func (d *document) positions() string {
	l := d.Claims[0].Law
	w := prose.NewFor(d.paper, l.Names, d.Shorten)
	position := w.Tuple(d.names(l.Names))
	text := "In the game " + math(typewriter(filepath.Base(d.Info.Name))) + ", a position is "
	if d.Inline {
		text = "A position of the game is "
	}
	intro := text
	switch {
	case l.Shapes != nil:
		var kinds []string
		for i, name := range d.names(l.Names) {
			kinds = append(kinds, name+" is "+shapeNames[l.Shapes[i]])
		}
		text += position + ", where " + strings.Join(kinds, ", and ")
		if len(kinds) == 1 {
			text = intro + shapeNames[l.Shapes[0]] + ", " + position
		}
	case len(l.Names) == 1:
		text += "a nonnegative integer " + position
	default:
		text += "a tuple " + position + " of nonnegative integers"
	}
	const confined = ". The statements below are about the positions "
	switch p := d.Program; {
	case p != nil && l.Shapes == nil && !p.Domain.Any(isOpaque):
		if domain := tidy.Formula(p.Domain, tidy.Naturals(len(l.Names))); !domain.Is(1) {
			text += confined + "with " + w.Relation(domain)
		}
	case d.HasDomain:
		text += confined + "that the function " + math(typewriter("domain")) + " of the rules accepts"
	}
	return w.Sentence(text)
}

func (d *document) names(names []string) (written []string) {
	for _, name := range names {
		written = append(written, d.paper.Name(name))
	}
	return written
}

// moves gives the options as a union of sets, unless the rules have more than those can say.
func (d *document) moves() (string, bool) {
	p := d.Program
	if p == nil || d.Claims[0].Shapes != nil || d.Info.StartSplits || !hasSets(p) {
		return "", false
	}
	w := prose.NewFor(d.paper, p.Coords, d.Shorten)
	position, text := w.Tuple(d.names(p.Coords)), ""
	if p.Start != nil {
		typed := prose.NewFor(d.paper, p.Typed, d.Shorten)
		start := d.paper.Symbols("%s = %s", position, tuple(typed, p.Start))
		text = typed.Sentence("Play from it begins in the state "+start) + " "
	}
	var sets []string
	for _, c := range p.Clauses {
		members, conditions := d.clause(w.Scope(), c)
		if len(conditions) == 0 {
			sets = append(sets, `\{`+members+`\}`)
		} else {
			sets = append(sets, `\{`+members+" : "+strings.Join(conditions, `,\ \allowbreak `)+`\}`)
		}
	}
	return text + w.Sentence("The options of "+position+" are the members of "+union(sets)), true
}

// union displays the union of some sets, with one on a line if they do not fit side by side.
func union(sets []string) string {
	all := strings.Join(sets, ` \cup `)
	if width(all) <= lineWidth {
		return display(strings.ReplaceAll(all, `\allowbreak `, ""))
	}
	lines := `$\phantom{{}\cup{}}` + breakable(sets[0]) + "$"
	for _, set := range sets[1:] {
		lines += "\n" + `\item ${}\cup ` + breakable(set) + "$"
	}
	const list = `\begin{list}{}{\raggedright\setlength{\leftmargin}{4em}\setlength{\itemindent}{-2em}` +
		`\setlength{\itemsep}{0pt}}`
	return block(list + "\n" + `\item ` + lines + stop + "\n" + `\end{list}`)
}

// hasSets reports whether every move is a formula in numbers that run through ranges or sets.
func hasSets(p *ir.Program) bool {
	if p.Sides || p.Scored || p.Endings || len(p.Clauses) == 0 || len(p.Clauses) > maxRows {
		return false
	}
	formulas := append([]*expr.Expr{p.Domain}, p.Start...)
	for _, c := range p.Clauses {
		for _, part := range c.Parts {
			if len(part.Steps) > 0 {
				return false
			}
			formulas = append(formulas, part.Coords...)
		}
		for _, step := range c.Steps {
			switch s := step.(type) {
			case ir.Guard:
				formulas = append(formulas, s.Test)
			case ir.Range:
				if s.Stride.Op != expr.Const {
					return false
				}
				formulas = append(formulas, s.From, s.To)
			case ir.Each:
				if s.List == ir.Digits {
					return false
				}
				formulas = append(formulas, s.Args...)
			default:
				return false
			}
		}
	}
	return !slices.ContainsFunc(formulas, func(e *expr.Expr) bool { return e.Any(isOpaque) })
}

// clause returns the option of a clause and the conditions on it, as TeX for math mode.
func (d *document) clause(w *prose.Writer, c ir.Clause) (option string, conditions []string) {
	bind := func() string { return w.Fresh("t", "u", "v", "w", "r", "s") }
	for _, step := range c.Steps {
		switch s := step.(type) {
		case ir.Guard:
			for _, test := range ir.Conjuncts(s.Test) {
				claim := inMath(w.Relation(test))
				if test.Op == expr.Or && len(c.Steps)+len(ir.Conjuncts(s.Test)) > 2 {
					claim = "(" + claim + ")"
				}
				conditions = append(conditions, claim)
			}
		case ir.Range:
			conditions = append(conditions, d.between(w, bind(), s)...)
		case ir.Each:
			conditions = append(conditions, among(w, inMath(bind()), s)...)
		}
	}
	var parts []string
	for _, part := range c.Parts {
		parts = append(parts, inMath(tuple(w, part.Coords)))
	}
	if len(parts) == 1 {
		return parts[0], conditions
	}
	d.paper.note(partsNote)
	return `\langle ` + strings.Join(parts, ", ") + `\rangle`, conditions
}

func tuple(w *prose.Writer, coords []*expr.Expr) string { return w.Tuple(formulas(w, coords)) }

func formulas(w *prose.Writer, list []*expr.Expr) (written []string) {
	for _, e := range list {
		written = append(written, w.Formula(e))
	}
	return written
}

// between says that a variable is in a range with a constant stride.
func (d *document) between(w *prose.Writer, name string, r ir.Range) []string {
	least, greatest, stride := r.From, ir.Tidy(r.To.Plus(-1)), r.Stride.Value
	if stride.Sign() < 0 {
		least, greatest, stride = ir.Tidy(r.To.Plus(1)), r.From, stride.Neg()
	}
	conditions := []string{inMath(d.paper.Symbols("%s <= %s <= %s", w.Formula(least), name, w.Formula(greatest)))}
	if !stride.Is(1) {
		first := inMath(w.Formula(r.From))
		conditions = append(conditions, fmt.Sprintf(`%s \equiv %s \pmod{%v}`, inMath(name), first, stride))
	}
	return conditions
}

// among says that a variable is one of some items, or a divisor of some kind.
func among(w *prose.Writer, name string, each ir.Each) []string {
	items := inMath(strings.Join(formulas(w, each.Args), ", "))
	if each.List == ir.Items {
		return []string{name + ` \in \{` + items + `\}`}
	}
	conditions := []string{`1 \le ` + name + ` \le ` + items, name + ` \mid ` + items}
	if each.List != ir.Divisors {
		conditions = append(conditions, name+`\textup{ prime}`)
	}
	return conditions
}

// quotedRules gives the rules as their author did.
func (d *document) quotedRules() string {
	switch {
	case d.Inline:
		return "The options of $n$ are those listed by this Python expression that have no negative heap.\n" +
			listing(d.Info.Name)
	case d.Source != "":
		return `The rules are the following program in Python, whose function \texttt{moves} lists the options.` +
			"\n" + listing(d.Source)
	case d.Rules != "":
		return "The rule for a move is: " + finish(d.Rules) + "."
	}
	return "The moves are given by a program, which is not shown here."
}

// convention says how play ends, and defines the terms of the statements.
func (d *document) convention() string {
	info, text := d.Info, "Two players move in turn. "
	if info.Sides {
		text += `It matters whose turn it is: \textit{player} is $0$ when the first player ` +
			"is to move, and otherwise $1$. "
	}
	switch {
	case info.Scored:
		text += `The game is played for points. A player's \emph{lead} is their points less the other's, ` +
			"under best play by both; a lead of $0$ is a draw."
	case info.Misere:
		text += "A player who cannot move wins (mis\\`ere play)."
	default:
		text += "A player who cannot move loses (normal play)."
	}
	if info.Endings && !info.Scored {
		text += " A move may also end the game at once, with the result that the rules give."
	}
	if info.Endless {
		text += " Endless play is a draw."
	}
	if info.General() {
		return text
	}
	text += "\n" + `A position is a \emph{$\mathcal{P}$-position} if the player to move loses under best play, ` +
		`and otherwise an \emph{$\mathcal{N}$-position}.`
	if d.paper.hasGrundy {
		text += "\n" + `The \emph{Grundy function} $\mathcal{G}$ gives each position the least nonnegative integer ` +
			`that is not the value of one of its options.`
	}
	return text
}

var shapeNames = map[fold.Shape]string{
	fold.Integer: "an integer", fold.Text: "a string", fold.Integers: "a list of integers",
	fold.Pairs: "a list of pairs of integers", fold.Grid: "a list of lists of integers", fold.Texts: "a list of strings",
}
