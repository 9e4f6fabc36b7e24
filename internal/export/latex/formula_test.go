package latex

import (
	"context"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/num"
	"github.com/grundy/grundy/internal/prose"
)

var variables = []string{"a", "b", "c"}

func node(op expr.Op, args ...*expr.Expr) *expr.Expr { return &expr.Expr{Op: op, Args: args} }

func TestFormulas(t *testing.T) {
	a, b, n := expr.V(0), expr.V(1), expr.Int[int]
	mixed := node(expr.Add, node(expr.Xor, a, b), node(expr.Lt, a, b))
	for want, e := range map[string]*expr.Expr{
		`$\lfloor a/2 \rfloor \ne 0$`:                        node(expr.Div, a, n(2)),
		`$\left\lfloor \frac{a + b}{2} \right\rfloor \ne 0$`: node(expr.Div, node(expr.Add, a, b), n(2)),
		`$a \equiv 2 \pmod{3}$`:                              node(expr.Eq, node(expr.Mod, a, n(3)), n(2)),
		`$a \bmod 3 = 3$`:                                    node(expr.Eq, node(expr.Mod, a, n(3)), n(3)),
		`$a \bmod (-3) = 1$`:                                 node(expr.Eq, node(expr.Mod, a, n(-3)), n(1)),
		`$(a \oplus b) + [a < b] > 1$`:                       node(expr.Lt, n(1), mixed),
	} {
		if got := finish(prose.NewFor(&paper{}, variables, nil).Relation(e)); got != want {
			t.Errorf("%v is set as %s, want %s", e, got, want)
		}
	}
}

// TestFormulasReadBack reads random formulas as a mathematician would, and compares their values.
func TestFormulasReadBack(t *testing.T) {
	random, compared := rand.New(rand.NewPCG(1, 2)), 0
	for range 2000 {
		e := randomFormula(random, 1+random.IntN(4))
		tex := inMath(prose.NewFor(&paper{}, variables, nil).Formula(e))
		r := &reader{t: t, tex: tex, tokens: readerToken.FindAllString(unseen.Replace(tex), -1)}
		read := r.number()
		r.expect("")
		for range 8 {
			at := []num.Int{num.Of(random.Int64N(19) - 9), num.Of(random.Int64N(19) - 9), num.Of(random.Int64N(5))}
			want, err := e.Eval(context.Background(), at)
			if err != nil {
				continue
			}
			compared++
			if got, err := read.Eval(context.Background(), at); err != nil || !got.Eq(want) {
				t.Fatalf("%v is set as %s, which at %v is %v (%v) and not %v", e, tex, at, got, err, want)
			}
		}
	}
	if compared < 8000 {
		t.Errorf("only %d values were compared", compared)
	}
}

func randomFormula(random *rand.Rand, depth int) *expr.Expr {
	if depth == 0 && random.IntN(2) == 0 {
		return expr.V(random.IntN(len(variables)))
	} else if depth == 0 {
		return expr.Int(random.IntN(9) - 3)
	}
	arg := func() *expr.Expr { return randomFormula(random, random.IntN(depth)) }
	switch op := expr.Add + expr.Op(random.IntN(int(expr.In-expr.Add)+1)); op {
	case expr.Not, expr.Abs, expr.Isqrt:
		return node(op, arg())
	case expr.Pow, expr.Shl, expr.Shr:
		return node(op, arg(), randomFormula(random, 0))
	case expr.If:
		return node(op, arg(), arg(), arg())
	case expr.In:
		return &expr.Expr{Op: op, Args: []*expr.Expr{node(expr.Mod, arg(), arg())}, Table: []int64{0, 2}}
	case expr.Eq, expr.Ne:
		modulus := arg()
		other := []*expr.Expr{arg(), node(expr.Mod, arg(), modulus)}[random.IntN(2)]
		return node(op, node(expr.Mod, arg(), modulus), other)
	default:
		return node(op, arg(), arg())
	}
}

var (
	unseen = strings.NewReplacer(`\left`, "", `\right`, "", `\allowbreak`, "", `\not\equiv`, `\nequiv`,
		`\mathbin{\&}`, "&", `\mathbin{\mathrm{OR}}`, "|",
		`\textup{ if }`, `\if `, `\textup{ else }`, `\else `, `\textup{ and }`, `\and `, `\textup{ or }`, `\or `)
	readerToken = regexp.MustCompile(`\\[a-z]+|\\.|[0-9]+|\S`)
)

// A reader parses TeX by the usual precedences. It gives none to mod and the
// operations on bits, and so fails where they are mixed with others.
type reader struct {
	t      *testing.T
	tex    string
	tokens []string
}

func (r *reader) peek() string {
	if len(r.tokens) == 0 {
		return ""
	}
	return r.tokens[0]
}

func (r *reader) accept(token string) bool {
	found := r.peek() == token
	if found && token != "" {
		r.tokens = r.tokens[1:]
	}
	return found
}

func (r *reader) expect(tokens ...string) {
	for _, token := range tokens {
		if !r.accept(token) {
			r.t.Fatalf("in %s, want %q at %q", r.tex, token, r.tokens)
		}
	}
}

func (r *reader) before(e *expr.Expr, tokens ...string) *expr.Expr {
	r.expect(tokens...)
	return e
}

func (r *reader) number() *expr.Expr {
	start := r.tokens
	if r.peek() != "-" {
		e := r.power()
		if r.accept(`\bmod`) {
			return node(expr.Mod, e, r.power())
		}
		sign := r.peek()
		if op, ok := map[string]expr.Op{`\oplus`: expr.Xor, "&": expr.BitAnd, "|": expr.BitOr}[sign]; ok {
			for r.accept(sign) {
				e = node(op, e, r.power())
			}
			return e
		}
	}
	r.tokens = start
	e := expr.Int(0)
	if r.peek() != "-" {
		e = r.product()
	}
	for {
		if r.accept("+") {
			e = node(expr.Add, e, r.product())
		} else if r.accept("-") {
			e = node(expr.Sub, e, r.product())
		} else {
			return e
		}
	}
}

func (r *reader) product() *expr.Expr {
	factors := []string{"a", "b", "c", "(", "[", `\lfloor`, `\lvert`, `\min`, `\max`, `\gcd`}
	e := r.power()
	for r.accept(`\cdot`) || slices.Contains(factors, r.peek()) {
		e = node(expr.Mul, e, r.power())
	}
	return e
}

func (r *reader) power() *expr.Expr {
	e := r.atom()
	if r.accept("^") {
		r.expect("{")
		return node(expr.Pow, e, r.before(r.number(), "}"))
	}
	return e
}

func (r *reader) list() []*expr.Expr {
	items := []*expr.Expr{r.number()}
	for r.accept(",") {
		items = append(items, r.number())
	}
	return items
}

func (r *reader) atom() *expr.Expr {
	token := r.peek()
	r.expect(token)
	switch token {
	case "a", "b", "c":
		return expr.V(slices.Index(variables, token))
	case "[":
		return r.before(r.claim(), "]")
	case `\lvert`:
		return node(expr.Abs, r.before(r.number(), `\rvert`))
	case `\lfloor`:
		return r.before(r.floor(), `\rfloor`)
	case `\min`, `\max`, `\gcd`:
		r.expect("(")
		items := r.list()
		e := items[0]
		for _, item := range items[1:] {
			e = node(map[string]expr.Op{`\min`: expr.Min, `\max`: expr.Max, `\gcd`: expr.Gcd}[token], e, item)
		}
		return r.before(e, ")")
	case "(":
		e := r.number()
		if r.accept(`\if`) {
			e = node(expr.If, r.before(r.claim(), `\else`), e, r.number())
		}
		return r.before(e, ")")
	}
	n, err := strconv.Atoi(token)
	if err != nil {
		r.t.Fatalf("in %s, %q begins no number", r.tex, token)
	}
	return expr.Int(n)
}

func (r *reader) floor() *expr.Expr {
	if r.accept(`\frac`) {
		r.expect("{")
		return node(expr.Div, r.before(r.number(), "}", "{"), r.before(r.number(), "}"))
	}
	if r.accept(`\sqrt`) {
		r.expect("{")
		return node(expr.Isqrt, r.before(r.number(), "}"))
	}
	if end := r.closing(); end > 0 && strings.HasPrefix(strings.Join(r.tokens[end:], ""), ")^{1/2}") {
		return node(expr.Isqrt, r.before(r.atom(), "^", "{", "1", "/", "2", "}"))
	}
	return node(expr.Div, r.before(r.product(), "/"), r.power())
}

// closing returns the place of the bracket that closes the next token, or 0.
func (r *reader) closing() int {
	depth := 0
	for i, token := range r.tokens {
		depth += map[string]int{"(": 1, ")": -1}[token]
		if depth == 0 {
			return i
		}
	}
	return 0
}

func (r *reader) claim() *expr.Expr {
	e := r.relation()
	word := r.peek()
	for op, ok := map[string]expr.Op{`\and`: expr.And, `\or`: expr.Or}[word]; ok && r.accept(word); {
		e = node(op, e, r.relation())
	}
	return e
}

func (r *reader) relation() *expr.Expr {
	if r.accept(`\neg`) {
		r.expect("(")
		return node(expr.Not, r.before(r.claim(), ")"))
	}
	if end := r.closing(); end > 0 && slices.Contains([]string{`\and`, `\or`, `\else`, "]", ")"}, r.tokens[end+1]) {
		r.expect("(")
		return r.before(r.claim(), ")")
	}
	left, sign := r.number(), r.peek()
	r.expect(sign)
	holds := expr.Int(0)
	switch sign {
	case `\equiv`, `\nequiv`:
		residues := r.list()
		r.expect(`\pmod`, "{")
		modulus := r.before(r.number(), "}")
		for _, residue := range residues {
			holds = node(expr.Or, holds, node(expr.Not, node(expr.Mod, node(expr.Sub, left, residue), modulus)))
		}
	case `\in`, `\notin`:
		r.expect(`\{`)
		for _, member := range r.list() {
			holds = node(expr.Or, holds, node(expr.Eq, left, member))
		}
		r.expect(`\}`)
	case ">", `\ge`:
		return node(map[string]expr.Op{">": expr.Lt, `\ge`: expr.Le}[sign], r.number(), left)
	default:
		return node(map[string]expr.Op{"=": expr.Eq, `\ne`: expr.Ne, "<": expr.Lt, `\le`: expr.Le}[sign], left, r.number())
	}
	if sign == `\nequiv` || sign == `\notin` {
		return node(expr.Not, holds)
	}
	return holds
}
