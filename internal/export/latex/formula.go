package latex

import (
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/expr"
)

// How tightly a formula binds, loosest first. Readers agree on no precedence for
// mod or the operations on bits, so those are bracketed whenever they meet another.
const (
	precBits = iota
	precSum
	precProduct
	precPower
	precAtom
)

// A printer writes expressions for math mode, with the meaning that they have in
// Python: quotients round down, and a mod b is a - b * floor(a / b).
type printer struct {
	expr.Printer // has the names and the hooks, which give mixtures; Atom names every Lookup
	paper        *paper
}

// at returns e as a number, in brackets if it binds less tightly than the least.
func (p printer) at(e *expr.Expr, least int) string {
	tex, prec := p.number(e)
	if prec < least {
		return fenced("(", tex, ")")
	}
	return tex
}

func (p printer) text(e *expr.Expr) string { return p.at(e, precBits) }

// fenced puts delimiters round a formula. Those that grow keep a line from ending between them.
func fenced(left, tex, right string) string {
	if strings.Contains(tex, `\frac`) && width(tex) <= unbroken {
		return `\left` + left + " " + tex + ` \right` + right
	}
	if strings.HasPrefix(left, `\`) {
		return left + " " + tex + " " + right
	}
	return left + tex + right
}

// number returns e as a number, and how tightly that binds.
func (p printer) number(e *expr.Expr) (string, int) {
	if mixture, ok := p.Atom(e); ok {
		return inMath(mixture), precAtom
	}
	switch e.Op {
	case expr.Const:
		if e.Value.Sign() < 0 {
			return digits(e.Value.String()), precSum
		}
		return digits(e.Value.String()), precAtom
	case expr.Var:
		return inMath(p.Names[e.Index]), precAtom
	case expr.Add, expr.Sub:
		return p.sum(e), precSum
	case expr.Mul:
		return p.product(e.Args[0], e.Args[1]), precProduct
	case expr.Shl:
		return p.product(e.Args[0], powerOfTwo(e.Args[1])), precProduct
	case expr.Div:
		return p.quotient(e.Args[0], e.Args[1]), precAtom
	case expr.Shr:
		return p.quotient(e.Args[0], powerOfTwo(e.Args[1])), precAtom
	case expr.Mod:
		p.paper.note(modNote)
		return p.at(e.Args[0], precPower) + ` \bmod ` + p.at(e.Args[1], precPower), precBits
	case expr.Xor, expr.BitAnd, expr.BitOr:
		return p.bitwise(e), precBits
	case expr.Pow:
		return p.power(e.Args[0], e.Args[1])
	case expr.Min, expr.Max, expr.Gcd:
		return operators[e.Op] + fenced("(", strings.Join(p.each(expr.Flatten(e)), ", "), ")"), precAtom
	case expr.Abs:
		return fenced(`\lvert`, p.text(e.Args[0]), `\rvert`), precAtom
	case expr.Isqrt:
		return p.root(e.Args[0]), precAtom
	case expr.If:
		then, otherwise := p.text(e.Args[1]), p.text(e.Args[2])
		return "(" + then + word("if") + p.claim(e.Args[0]) + word("else") + otherwise + ")", precAtom
	case expr.Call, expr.Self:
		args := p.each(e.Args)
		for i, arg := range args {
			args[i] = math(arg)
		}
		return inMath(p.Call(e, args)), precAtom
	}
	p.paper.note(iversonNote)
	return "[" + p.claim(e) + "]", precAtom
}

var operators = map[expr.Op]string{
	expr.Min: `\min`, expr.Max: `\max`, expr.Gcd: `\gcd`,
	expr.Xor: ` \oplus `, expr.BitAnd: ` \mathbin{\&} `, expr.BitOr: ` \mathbin{\mathrm{OR}} `,
	expr.Eq: " = ", expr.Ne: ` \ne `, expr.Lt: " < ", expr.Le: ` \le `,
}

// word sets a word between two parts of a formula.
func word(w string) string { return `\textup{ ` + w + ` }\allowbreak ` }

// digits lets a line end inside a long number.
func digits(n string) string {
	if len(n) <= unbroken {
		return n
	}
	return n[:unbroken] + `\allowbreak ` + digits(n[unbroken:])
}

func powerOfTwo(e *expr.Expr) *expr.Expr {
	return &expr.Expr{Op: expr.Pow, Args: []*expr.Expr{expr.Int(2), e}}
}

func (p printer) each(list []*expr.Expr) []string {
	texts := make([]string, len(list))
	for i, e := range list {
		texts[i] = p.text(e)
	}
	return texts
}

func (p printer) sum(e *expr.Expr) string {
	a, b := e.Args[0], e.Args[1]
	switch {
	case e.Op == expr.Add:
		return p.at(a, precSum) + " + " + p.at(b, precProduct)
	case a.Is(0):
		return "-" + p.at(b, precProduct)
	}
	return p.at(a, precSum) + " - " + p.at(b, precProduct)
}

// product leaves out the dot after a number, where what follows cannot be read as more of it.
func (p printer) product(a, b *expr.Expr) string {
	if b.Op == expr.Const && a.Op != expr.Const {
		a, b = b, a
	}
	left, right := p.at(a, precProduct), p.at(b, precProduct)
	if a.Op == expr.Const && !strings.ContainsAny(right[:1], "0123456789") && !strings.HasPrefix(right, `\mathit`) {
		return left + right
	}
	return left + ` \cdot ` + right
}

// quotient stacks a fraction if that saves brackets, and is small.
func (p printer) quotient(a, b *expr.Expr) string {
	above, abovePrec := p.number(a)
	below, belowPrec := p.number(b)
	isSmall := width(above+below) <= unbroken && !strings.Contains(above+below, `\frac`)
	if isSmall && (abovePrec < precProduct || belowPrec < precPower) {
		return `\left\lfloor \frac{` + above + "}{" + below + `} \right\rfloor`
	}
	if abovePrec < precProduct {
		above = fenced("(", above, ")")
	}
	if belowPrec < precPower {
		below = fenced("(", below, ")")
	}
	return fenced(`\lfloor`, above+"/"+below, `\rfloor`)
}

// power raises the exponent, unless it is too long to be kept on one line.
func (p printer) power(base, exponent *expr.Expr) (string, int) {
	raised := p.text(exponent)
	if width(raised) > lineWidth/2 {
		p.paper.note(powNote)
		return `\operatorname{pow}(` + p.text(base) + ", " + raised + ")", precAtom
	}
	tex := p.at(base, precAtom)
	if strings.HasSuffix(tex, "'") { // a prime is a superscript
		tex = "{" + tex + "}"
	}
	return tex + "^{" + raised + "}", precPower
}

func (p printer) root(e *expr.Expr) string {
	tex := p.text(e)
	if width(tex) > lineWidth/2 {
		return `\lfloor (` + tex + `)^{1/2} \rfloor`
	}
	return `\lfloor \sqrt{` + tex + `} \rfloor`
}

func (p printer) bitwise(e *expr.Expr) string {
	p.paper.note(bitNotes[e.Op])
	var operands []string
	for _, arg := range e.Args {
		if arg.Op == e.Op {
			operands = append(operands, p.text(arg))
		} else {
			operands = append(operands, p.at(arg, precPower))
		}
	}
	return strings.Join(operands, operators[e.Op])
}

// claim returns the statement that e is true.
func (p printer) claim(e *expr.Expr) string {
	if mixture, ok := p.Atom(e); ok && e.IsTest() && e.Any(isOpaque) {
		return inMath(mixture) // words for a condition of the rules
	} else if ok {
		return inMath(mixture) + ` \ne 0`
	}
	switch e.Op {
	case expr.And, expr.Or:
		return p.chain(e)
	case expr.Not:
		if in := e.Args[0]; in.Op == expr.In {
			return p.member(in, false)
		} else if !in.IsTest() {
			return p.text(in) + " = 0"
		}
		return `\neg(` + p.claim(e.Args[0]) + ")"
	case expr.In:
		return p.member(e, true)
	case expr.Eq, expr.Ne, expr.Lt, expr.Le:
		return p.comparison(e)
	}
	return p.text(e) + ` \ne 0`
}

func isOpaque(e *expr.Expr) bool {
	_, ok := e.Func.(*expr.Opaque)
	return ok
}

func (p printer) chain(e *expr.Expr) string {
	var claims []string
	for _, part := range expr.Flatten(e) {
		if claim := p.claim(part); part.Op == expr.And || part.Op == expr.Or {
			claims = append(claims, "("+claim+")")
		} else {
			claims = append(claims, claim)
		}
	}
	if e.Op == expr.And {
		return strings.Join(claims, word("and"))
	}
	return strings.Join(claims, word("or"))
}

func (p printer) comparison(e *expr.Expr) string {
	a, b, sign := e.Args[0], e.Args[1], operators[e.Op]
	if a.Op == expr.Const && b.Op != expr.Const {
		a, b, sign = b, a, strings.NewReplacer("<", ">", `\le`, `\ge`).Replace(sign)
	}
	if a.Op == expr.Mod && (e.Op == expr.Eq || e.Op == expr.Ne) {
		if b.Op == expr.Mod && b.Args[1].Equal(a.Args[1]) {
			return p.congruence(a, p.at(b.Args[0], precSum), e.Op == expr.Eq)
		} else if isResidue(b, a.Args[1]) {
			return p.congruence(a, p.text(b), e.Op == expr.Eq)
		}
	}
	return p.text(a) + sign + p.text(b)
}

// isResidue reports whether r is sure to be its own remainder, so that a congruence says no less than an equation.
func isResidue(r, modulus *expr.Expr) bool {
	areNumbers := r.Op == expr.Const && modulus.Op == expr.Const
	return r.Is(0) || areNumbers && r.Value.Sign() > 0 && r.Value.Less(modulus.Value)
}

func (p printer) congruence(remainder *expr.Expr, residues string, holds bool) string {
	sign := ` \equiv `
	if !holds {
		sign = ` \not\equiv `
	}
	return p.at(remainder.Args[0], precSum) + sign + residues + ` \pmod{` + p.text(remainder.Args[1]) + "}"
}

func (p printer) member(in *expr.Expr, holds bool) string {
	x := in.Args[0]
	isOther := func(r int64) bool { return !isResidue(expr.Int(r), x.Args[1]) }
	if x.Op == expr.Mod && !slices.ContainsFunc(in.Table, isOther) {
		return p.congruence(x, expr.Numbers(in.Table), holds)
	}
	sign := ` \in `
	if !holds {
		sign = ` \notin `
	}
	return p.text(x) + sign + `\{` + expr.Numbers(in.Table) + `\}`
}
