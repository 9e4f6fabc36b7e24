package prose

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/tidy"
)

// phrase spells out a call, such as "the number of prime factors of n".
func (w *Writer) phrase(e *expr.Expr) (string, bool) {
	if s := w.spelledOut(e); s != nil {
		return s.phrase(), true
	}
	if e.Op != expr.Call {
		return "", false
	}
	switch e.Func.(type) {
	case *expr.Periodic, *expr.Automaton, *expr.Recursion, *expr.Opaque, *expr.Beatty:
		return "", false
	}
	if e.Func == expr.PrimeCount && (e.Args[0].Func == expr.LeastPrime || e.Args[0].Func == expr.GreatestPrime) {
		prime, _ := w.phrase(e.Args[0])
		return "the index of " + prime + " (2 is prime number 1)", true
	}
	args := make([]string, len(e.Args))
	for i, arg := range e.Args {
		var ok bool
		if args[i], ok = w.phrase(arg); !ok {
			args[i] = w.piece(arg)
		}
	}
	return w.meaning(e.Func, args), true
}

// meaning says what a function of the given arguments is.
func (w *Writer) meaning(f expr.Func, args []string) string {
	if set := w.set(f); set != "" {
		return "1 if " + args[0] + " is " + set + " and otherwise 0"
	}
	switch f := f.(type) {
	case *expr.Digital:
		return w.digital(f, args[0])
	case *expr.Columns:
		return fmt.Sprintf("the sum of %s in %s, each column taken mod %d with no carry",
			join(args, " and ", ", "), baseName(f.Base), f.Modulus)
	case expr.Schwenk:
		return w.schwenk(f, args)
	case expr.NimProduct:
		return "the nim product of " + args[0] + " and " + args[1]
	case expr.Prime:
		return [...]string{
			expr.LeastPrime: "the least prime factor of ", expr.GreatestPrime: "the greatest prime factor of ",
			expr.PrimeCount: "the number of primes up to ",
		}[f] + args[0]
	case *expr.PrimeFold:
		return w.fold(f, args[0])
	}
	panic(fmt.Sprintf("prose: no words for %T", f))
}

// set names the numbers that pass a test, or returns "".
func (w *Writer) set(f expr.Func) string {
	if d, ok := f.(*expr.Digital); ok && d.Measure == expr.IsPlace {
		return w.placeName(d.System)
	}
	if f == expr.IsPrime {
		return "prime"
	}
	return ""
}

func (w *Writer) fold(f *expr.PrimeFold, n string) string {
	exponent := f.Term.Equal(expr.V(1))
	operation := map[expr.Op]string{
		expr.Add: "sum", expr.Xor: "xor", expr.Max: "largest", expr.BitOr: "bitwise or", expr.Mul: "product",
	}[f.Combine]
	switch {
	case f.Combine == expr.Add && exponent:
		return "the number of prime factors of " + n + " (with multiplicity)"
	case f.Combine == expr.Add && f.Term.Is(1):
		return "the number of distinct primes that divide " + n
	case f.Combine == expr.Mul && f.Term.Equal(expr.V(1).Plus(1)):
		return "the number of divisors of " + n
	case exponent:
		return "the " + operation + " of the exponents in the prime factorisation of " + n
	}
	if t := f.Term; f.Combine == expr.Add && t.Op == expr.If && t.Args[2].Equal(expr.V(1)) &&
		t.Args[0].Equal(expr.New(expr.Eq, expr.V(0), expr.Int(2))) && t.Args[1].Op == expr.Const {
		odd := "the number of odd prime factors of " + n + " (with multiplicity)"
		if t.Args[1].Is(0) {
			return odd
		}
		return fmt.Sprintf("%s, plus %v if %s is even", odd, t.Args[1], n)
	}
	inner := w.inner(w.fresh("p"), w.fresh("e"))
	powers := w.symbols("%s^%s", inner.names[0], inner.names[1])
	if f.Term.Op == expr.If || f.Term.IsTest() && f.Term.Op != expr.Const {
		return fmt.Sprintf("the %s, over the prime powers %s of %s, of (%s)", operation, powers, n, inner.noun(f.Term))
	}
	return fmt.Sprintf("the %s of %s over the prime powers %s of %s", operation, inner.Formula(f.Term), powers, n)
}

// call writes a call inside a formula, and defines its name at the first use.
func (w *Writer) call(e *expr.Expr, args []string) string {
	if b, ok := e.Func.(*expr.Beatty); ok {
		return w.symbols("floor(%s * %s)", w.piece(e.Args[0]), w.slope(b))
	}
	return w.applied(w.nameOf(e), args...)
}

func (w *Writer) nameOf(e *expr.Expr) string {
	if e.Op == expr.Self {
		return w.self
	}
	if opaque, ok := e.Func.(*expr.Opaque); ok {
		return w.notation.Function(opaque.Name)
	}
	params := []string{"x", "y", "z", "w", "u", "v"}
	for len(params) < len(e.Args) {
		params = append(params, "x"+strconv.Itoa(len(params)+1))
	}
	params = params[:len(e.Args)]
	call := &expr.Expr{Op: expr.Call, Func: e.Func, Args: expr.Vars(len(params))}
	if i := slices.IndexFunc(w.named, func(f namedFunc) bool { return f.call.Equal(call) }); i >= 0 {
		return w.named[i].name
	}
	name := w.primed(w.notation.Function, shortName(e.Func))
	w.named = append(w.named, namedFunc{call, name})
	inner := w.inner(w.written(params)...)
	place := len(w.definitions)
	definition := inner.definition(name, call)
	w.definitions = slices.Insert(slices.Clone(w.definitions), place, definition)
	return name
}

// definition defines a named function of the writer's own variables.
func (w *Writer) definition(name string, call *expr.Expr) string {
	head := w.applied(name, w.names...)
	switch f := call.Func.(type) {
	case *expr.Periodic:
		return w.Is(head, call)
	case *expr.Recursion:
		if system := f.Shifts(); system != nil {
			return fmt.Sprintf("%s is %s with a 0 appended to its %s digits", head, w.names[0], w.systemName(system))
		}
		w.self = name
		return w.Is(head, tidy.Formula(f.Body, tidy.Integers(len(w.names))))
	case *expr.Automaton:
		w.tables = append(w.tables, w.stateTable(name, f.Machine)...)
		return fmt.Sprintf("%s is the output of the machine below on the %s digits of %s, most significant first",
			head, w.systemName(f.Machine.System), join(w.names, " and ", ", "))
	}
	return head + " is " + w.meaning(call.Func, w.names)
}

func shortName(f expr.Func) string {
	switch f := f.(type) {
	case *expr.Digital:
		if f.System.Radix() == 2 {
			return [...]string{
				"lowbit", "highbit", "trailing_zeros", "bit_length", "popcount", "is_power", "power",
			}[f.Measure]
		}
		return [...]string{
			"least_term", "greatest_term", "trailing_zeros", "length", "digit_sum", "is_term", "term",
		}[f.Measure]
	case *expr.Columns:
		return "column_sum"
	case expr.NimProduct:
		return "nim_product"
	case expr.Prime:
		return [...]string{"is_prime", "least_prime", "greatest_prime", "prime_count"}[f]
	case *expr.PrimeFold:
		if f.Combine == expr.Add && f.Term.Equal(expr.V(1)) {
			return "Omega"
		}
	case *expr.Automaton:
		return "machine"
	case *expr.Recursion:
		if f.Shifts() != nil {
			return "shift"
		}
	}
	return "f"
}

func (w *Writer) slope(b *expr.Beatty) string {
	if *b == (expr.Beatty{P: 1, Q: 1, D: 5, R: 2}) {
		phi := w.symbols("phi")
		w.define(phi + " is the golden ratio")
		return phi
	}
	text := w.symbols("sqrt(%d)", b.D)
	if q := max(b.Q, -b.Q); q != 1 {
		text = w.symbols("%d * %s", q, text)
	}
	switch {
	case b.Q < 0:
		text = w.symbols("(%d - %s)", b.P, text)
	case b.P < 0:
		text = w.symbols("(%s - %d)", text, -b.P)
	case b.P > 0:
		text = w.symbols("(%d + %s)", b.P, text)
	}
	if b.R != 1 {
		text = w.symbols("%s / %d", text, b.R)
	}
	return text
}
