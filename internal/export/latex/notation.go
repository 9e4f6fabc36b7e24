package latex

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/fold"
)

// A paper is the prose.Paper of one document. It remembers which symbols need explaining.
type paper struct {
	notes     []string
	hasGrundy bool
}

// The explanations of symbols, as TeX.
const (
	modNote     = `$x \bmod y$ is $x - y\lfloor x/y \rfloor$`
	iversonNote = `a condition in square brackets is $1$ if it holds and $0$ if not`
	powNote     = `$\operatorname{pow}(x, y)$ is $x^y$`
	listNote    = `a list or string $x$ has the items $x_0, x_1, \dots$ and the length $\ell(x)$`
	ordNote     = `$\operatorname{ord}(x)$ is the ASCII code of the letter $x$`
	mexNote     = `the mex of some numbers is the least nonnegative integer that is none of them`
	partsNote   = `$\langle x, y, \dots \rangle$ is the disjunctive sum of the positions listed, which may be none`
)

var bitNotes = map[expr.Op]string{
	expr.Xor:    `$\oplus$ is the nim-sum (bitwise exclusive or, xor)`,
	expr.BitAnd: `$\&$ is bitwise and`,
	expr.BitOr:  `$\mathrm{OR}$ is bitwise or`,
}

func (p *paper) note(explanation string) {
	if !slices.Contains(p.notes, explanation) {
		p.notes = append(p.notes, explanation)
	}
}

func (*paper) Name(name string) string { return math(symbol(name, `\mathit`)) }

func (*paper) Function(name string) string {
	if rest, ok := strings.CutPrefix(name, "Omega"); ok && strings.Trim(rest, "'") == "" {
		return math(`\Omega` + rest)
	}
	return math(symbol(name, `\operatorname`))
}

func (*paper) Letters(word string) string {
	return math("\\textup{`}" + typewriter(word) + `\textup{'}`)
}

func (p *paper) Grundy() string {
	p.hasGrundy = true
	return math(`\mathcal{G}`)
}

func (*paper) Class(letter string) string { return math(`\mathcal{` + letter + "}") }

// spelling turns the formats that prose gives to Symbols into TeX.
var spelling = strings.NewReplacer(
	"==", "=", "!=", `\ne`, "<=", `\le`, ">=", `\ge`, "%%", `\bmod`, "*", `\cdot`, ` \ `, ` \backslash `,
	"%s^%s", "{%s}^{%s}", " ^ ", ` \oplus `, "phi", `\varphi`, "sqrt(%d)", `\sqrt{%d}`,
	"floor(%s * %s)", `\lfloor %s \cdot %s \rfloor`, "len(", `\ell(`, "%s[-1]", `\operatorname{last}(%s)`,
	"min(", `\min(`, "max(", `\max(`, "gcd(", `\gcd(`, "mex(", `\operatorname{mex}(`, "ord(", `\operatorname{ord}(`,
	"][", ",", "  ", `\colon `,
)

var subscript = regexp.MustCompile(`%s\[(.*?)\]`)

func (p *paper) Symbols(format string, args ...any) string {
	for _, sign := range [][2]string{
		{"%%", modNote}, {" ^ ", bitNotes[expr.Xor]}, {"len(", listNote}, {"%s[", listNote},
		{"ord(", ordNote}, {"mex(", mexNote},
	} {
		if strings.Contains(format, sign[0]) {
			p.note(sign[1])
		}
	}
	args = slices.Clone(args)
	for i, arg := range args {
		if mixture, ok := arg.(string); ok {
			args[i] = inMath(mixture)
		}
	}
	return math(fmt.Sprintf(subscript.ReplaceAllString(spelling.Replace(format), "{%s}_{$1}"), args...))
}

func (p *paper) Formula(hooks expr.Printer, e *expr.Expr) string { return p.number(hooks, e, precBits) }
func (p *paper) Operand(hooks expr.Printer, e *expr.Expr) string { return p.number(hooks, e, precAtom) }

// number leaves a natural number bare, as prose does with those that it writes itself.
func (p *paper) number(hooks expr.Printer, e *expr.Expr, least int) string {
	tex := printer{hooks, p}.at(e, least)
	if strings.Trim(tex, "0123456789") == "" {
		return tex
	}
	return math(tex)
}

func (p *paper) Relation(hooks expr.Printer, e *expr.Expr) string {
	return math(printer{hooks, p}.claim(e))
}

func (p *paper) Over(combine fold.Combine, conditions []string, term string) string {
	sign := `\sum`
	if combine == fold.Xor {
		sign = `\bigoplus`
		p.note(bitNotes[expr.Xor])
	}
	below, factors := []string{inMath(conditions[0])}, ""
	for _, condition := range conditions[1:] {
		if tex := inMath(condition); width(tex) <= lineWidth/2 {
			below = append(below, "{"+tex+"}")
		} else { // no line can end inside a subscript
			factors += "[" + tex + `] \cdot `
			p.note(iversonNote)
		}
	}
	if len(below) > 1 {
		below = []string{`\substack{` + strings.Join(below, `\\`) + "}"}
	}
	return math(sign + "_{" + below[0] + "} " + factors + inMath(term))
}
