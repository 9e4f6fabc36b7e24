// Package latex sets the laws of a game and its strategy as a paper would.
//
// Package prose chooses the words and the cases. This package is its notation
// (notation.go, formula.go) and its layout (layout.go), and adds what a paper has
// around a theorem: the definition of the game (game.go) and the evidence (proof.go).
// Only what the checker has proved, or a textbook states, is called a theorem.
package latex

import (
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/check"
	"github.com/grundy/grundy/internal/export"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/ir"
	"github.com/grundy/grundy/internal/law"
	"github.com/grundy/grundy/internal/lesson"
	"github.com/grundy/grundy/internal/prose"
	"github.com/grundy/grundy/internal/tidy"
)

// A Subject is a game and what is known of it.
type Subject struct {
	Info      game.Info
	Program   *ir.Program // nil if the rules have no symbolic reading
	Source    string      // the rule file, if there is one
	Inline    bool        // the game's name is its one-line rule
	HasDomain bool        // the rule file has a function domain
	Rules     string      // of a built-in game, in words

	Claims  []Claim        // at least one
	Lesson  *lesson.Lesson // nil if the search for a strategy was cut short
	Shorten prose.Shortener
}

// A Claim is a law with its evidence.
type Claim struct {
	law.Law
	Theorem   *check.Theorem // nil unless it is proved
	Textbook  bool           // it is quoted
	Unproved  string         // why it is only checked
	CheckedTo []int64        // the far corner of the table that it agrees with
	Compared  []string       // in place of that, for each coordinate of a law of lists
}

// A document is a Subject on its way into TeX.
type document struct {
	Subject
	paper  *paper
	lemmas []law.Law // the laws of play that have been stated

	lastArgument string // of the last proof, or "" before the first
}

const preamble = `\documentclass{article}
\usepackage{amsmath,amssymb,amsthm}
\newtheorem{theorem}{Theorem}
\newtheorem{lemma}[theorem]{Lemma}
\newtheorem{proposition}[theorem]{Proposition}
\newtheorem{conjecture}[theorem]{Conjecture}
\theoremstyle{definition}
\newtheorem{definition}[theorem]{Definition}
\theoremstyle{remark}
\newtheorem*{remark}{Remark}
\begin{document}`

// The part to paste is in a group, so that its loose line breaking ends with it.
const (
	opening = "% ======== Paste from here. It needs the packages and the environments above. ========\n" +
		`\begingroup\sloppy`
	closing = `\endgroup` + "\n% ======== Paste up to here. ========"
)

// Write returns a whole document for pdflatex.
func Write(s Subject) export.File {
	d := &document{Subject: s, paper: &paper{}}
	var results []string
	for _, c := range s.Claims {
		results = append(results, d.claim(c)...)
	}
	results = append(results, d.strategy()...)
	definition := d.definition() // it defines what the results have used
	parts := slices.Concat(
		[]string{comment(export.Mark) + "\n" + preamble, opening, definition}, d.notation(), results,
		[]string{closing, `\end{document}`},
	)
	return export.File{Name: "laws.tex", Text: strings.Join(parts, "\n\n") + "\n"}
}

// notation explains the symbols that have been used.
func (d *document) notation() (paragraphs []string) {
	notes := d.paper.notes
	if slices.ContainsFunc(d.Claims, func(c Claim) bool { return c.Of == game.OfTake }) {
		notes = append(notes, `the \emph{take} of a move is the amount by which it lowers the first coordinate`)
	}
	if len(notes) == 0 {
		return nil
	}
	return []string{`\noindent\textbf{Notation.} Here ` + strings.Join(notes, ";\n") + "."}
}

// claim sets a law, and then its evidence.
func (d *document) claim(c Claim) []string {
	statement := prose.PaperStatement(d.paper, c.Law, d.Info, d.Shorten)
	text := finish(statement)
	if c.Long != nil || prose.IsCut(statement) {
		text += "\n" + `(The numbers are too many to print here; \texttt{grundy law -{}-json} lists them ` +
			`for periods of up to $2^{24}$ heaps.)`
	}
	switch {
	case c.Theorem != nil:
		lemma, usesLemma := d.lemma(c.Theorem)
		return append(lemma, environment("theorem", text), environment("proof", d.proof(c, usesLemma)))
	case c.Textbook:
		return []string{titled("theorem", "quoted", text), environment("remark", quoted)}
	}
	return []string{environment("conjecture", text), environment("remark", d.reach(c))}
}

// lemma states the law of play on which a theorem's induction runs, if that is another
// law than the theorem's own. It returns no paragraphs if that has been stated.
func (d *document) lemma(t *check.Theorem) (paragraphs []string, used bool) {
	w := t.Witness()
	if w.Method != check.Induction || d.Program == nil {
		return nil, false
	}
	if d.Program.Start == nil && w.Play.Of == w.Law.Of && w.Play.Formula.Equal(w.Law.Formula) {
		return nil, false
	}
	if d.Program.Start == nil && d.isTheorem(w.Play) {
		return nil, true
	}
	return d.lawOfPlay("lemma", w.Play, environment("proof", "This is decided in the proof of the next theorem.")), true
}

// isTheorem reports whether a law has the formula of one of the proved claims.
func (d *document) isTheorem(l law.Law) bool {
	return slices.ContainsFunc(d.Claims, func(c Claim) bool {
		return c.Theorem != nil && c.Long == nil && c.Of == l.Of && c.Formula.Equal(l.Formula)
	})
}

// lawOfPlay states a law of the states of play, once.
func (d *document) lawOfPlay(kind string, play law.Law, evidence string) []string {
	if slices.ContainsFunc(d.lemmas, play.Same) {
		return nil
	}
	d.lemmas = append(d.lemmas, play)
	coords := d.Program.Coords
	w := prose.NewFor(d.paper, coords, d.Shorten)
	scope := "Let " + w.Tuple(d.names(coords)) + " be a state of play"
	if domain := tidy.Formula(play.Domain, tidy.Naturals(len(coords))); !domain.Is(1) {
		scope += " with " + w.Relation(domain)
	}
	text := w.Sentence(scope) + " " + prose.PaperPlayStatement(d.paper, play, d.Info, coords, d.Shorten)
	return []string{environment(kind, finish(text)), evidence}
}

// strategy sets the winning move, or says why there is none.
func (d *document) strategy() (paragraphs []string) {
	l := d.Lesson
	if l == nil {
		return []string{environment("remark", "The search for a strategy ran out of time or memory.")}
	}
	if l.Theorem == nil && l.Play.Formula != nil && l.Program.Start != nil {
		evidence := environment("remark", "This was checked by machine at small states, and is not proved.")
		paragraphs = d.lawOfPlay("conjecture", l.Play, evidence)
	}
	rule := prose.PaperStrategy(d.paper, l, d.Shorten)
	switch text := finish(rule); {
	case rule == "":
		return append(paragraphs, environment("remark", "No short rule for the best move was found."))
	case l.Evidence == game.Proved:
		return append(paragraphs, titled("proposition", "Strategy", text), environment("proof", d.strategyProof()))
	default:
		return append(paragraphs, titled("conjecture", "Strategy", text), environment("remark", d.strategyReach()))
	}
}
