package prove_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/grundy/grundy/internal/check"
	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/ir"
	"github.com/grundy/grundy/internal/law"
	"github.com/grundy/grundy/internal/limit"
	"github.com/grundy/grundy/internal/num"
	"github.com/grundy/grundy/internal/numeration"
	"github.com/grundy/grundy/internal/prove"
	"github.com/grundy/grundy/internal/rules"
	"github.com/grundy/grundy/internal/search"
)

// A specimen is a game and a law, as text that can be mutated.
type specimen struct {
	name    string
	mutants int
	size    int64 // brute force covers coordinates below this
	rules   string
	of      game.Quantity
	law     string
	play    string     // the losses, or the leads, among the positions of play, if the induction is not on law
	f       *expr.Expr // what the name f stands for in law and play
}

func specimens() []specimen {
	const (
		bash     = "def moves(n):\n return [n - k for k in range(1, 4) if k <= n]"
		gaps     = "def moves(n):\n return [n - k for k in (1, 3, 4) if n - k >= 0]"
		halves   = "def moves(n):\n return [n - k for k in range(1, n // 2 + 1)]"
		nim      = "def moves(a, b):\n return [(a - k, b) for k in range(1, a + 1)] + [(a, k) for k in range(0, b)]"
		wythoff  = nim + " + [(a - k, b - k) for k in range(1, min(a, b) + 1)]"
		doubling = "def domain(n):\n return n >= 2\ndef start(n):\n return (n, n - 1)\n" +
			"def moves(n, m):\n return [(n - k, 2 * k) for k in range(1, min(n, m) + 1)]"
		kayles = "def moves(n):\n return [split(a, n - k - a) for k in (1, 2) for a in range(0, n - k + 1)]"
		lasker = "def moves(n):\n return [k for k in range(0, n)] + [split(a, n - a) for a in range(1, n)]"
		misere = "misere = True\n"

		upTo     = "def domain(n, m):\n return m >= 1\ndef moves(n, m):\n return [(n - k, m) for k in range(1, m + 1) if k <= n]"
		oneOrM   = "def domain(n, m):\n return m >= 1\ndef moves(n, m):\n return [(n - k, m) for k in (1, m + 0) if k <= n]"
		positive = "def domain(n):\n return n >= 1\ndef moves(n):\n return "
		primes   = "def moves(n):\n return [n - k for k in range(1, n + 1) if k == 1 or is_prime(k + 0)]"
		coprime  = "def moves(n):\n return [n - k for k in range(1, n + 1) if gcd(n, k) == 1]"
		copies   = "def moves(n, m):\n return [split(*[(n - k, m) for _ in range(2 * m + 1)]) for k in (1, 2) if k <= n]"
		kenyon   = "def moves(n):\n return [n - k for k in (1,) if k <= n] + " +
			"[split(a, b, n - 2 - a - b) for a in range(0, n - 1) for b in range(0, n - 1 - a)]"
	)
	least := func(s *numeration.System) *expr.Expr {
		return expr.Apply(&expr.Digital{System: s, Measure: expr.Least}, expr.V(0))
	}
	golden := expr.Apply(&expr.Beatty{P: 1, Q: 1, D: 5, R: 2}, expr.New(expr.Abs, expr.New(expr.Sub, expr.V(0), expr.V(1))))
	var row []int64
	for _, digit := range "012314321426412714321467412854721867412314721827412814721427412814721867412814721827" {
		row = append(row, int64(digit-'0'))
	}
	pins := expr.Apply(&expr.Periodic{Prefix: row[:72], Cycle: row[72:]}, expr.V(0))
	return []specimen{
		{"subtraction values", 400, 100, bash, game.OfValue, "n % 4", "", nil},
		{"subtraction outcomes", 400, 100, gaps, game.OfOutcome, "n % 7 == 0 or n % 7 == 2", "", nil},
		{"subtraction takes", 300, 100, bash, game.OfTake, "-1 if n % 4 == 0 else n % 4", "n % 4 == 0", nil},
		{"misere subtraction", 300, 100, misere + bash, game.OfOutcome, "n % 4 == 1", "", nil},
		{"misere takes", 200, 100, misere + bash, game.OfTake, "-1 if n % 4 == 1 else (0 if n == 0 else (n - 1) % 4)", "n % 4 == 1", nil},
		{"halves", 200, 100, halves, game.OfOutcome, "(n + 1) & n == 0", "", nil},
		{"nim values", 200, 20, nim, game.OfValue, "a ^ b", "", nil},
		{"misere nim", 300, 20, misere + nim, game.OfOutcome, "a + b == 1 if max(a, b) <= 1 else a == b", "", nil},
		{"wythoff", 60, 24, wythoff, game.OfOutcome, "min(a, b) == f", "", golden},
		{"binary doubling", 200, 40, strings.Replace(doubling, "2 * k", "1 * k", 1), game.OfOutcome, "n == f", "n == 0 or m < f", least(numeration.Binary)},
		{"fibonacci outcomes", 100, 40, doubling, game.OfOutcome, "n == f", "n == 0 or m < f", least(numeration.Fibonacci)},
		{"fibonacci takes", 60, 40, doubling, game.OfTake, "-1 if n == f else f", "n == 0 or m < f", least(numeration.Fibonacci)},
		{"kayles", 100, 120, kayles, game.OfValue, "f + 0", "", pins},
		{"lasker", 100, 60, lasker, game.OfValue, "n + 1 if n % 4 == 3 else (n - 1 if n % 4 == 0 and n > 0 else n)", "", nil},
		{"any modulus", 150, 24, upTo, game.OfValue, "n % (m + 1)", "", nil},
		{"any modulus, misere", 100, 24, misere + upTo, game.OfOutcome, "n % (m + 1) == 1", "", nil},
		{"one or m", 100, 24, oneOrM, game.OfOutcome, "(n + 1) % (m + 1) % 2 == 1", "", nil},
		{"divisors", 100, 100, positive + "[n - k for k in divisors(n) if k < n]", game.OfOutcome, "n % 2 == 1", "", nil},
		{"dividing", 100, 100, positive + "[n // k for k in range(2, n + 1) if n % k == 0]", game.OfValue, "f + 0", "", expr.Apply(expr.Omega, expr.V(0))},
		{"primes", 100, 100, primes, game.OfValue, "n % 4", "", nil},
		{"coprime", 60, 100, coprime, game.OfOutcome, "n % 2 == 0", "", nil},
		{"equal parts", 100, 12, copies, game.OfValue, "n % 3", "", nil},
		{"kenyon", 12, 40, kenyon, game.OfValue, "n // 6 * 3 + n % 3", "", nil},
	}
}

var slow = flag.Bool("slow", false, "try every mutant, and not just the first few of each law")

// quickShare is the part of each law's mutants that is tried without -slow. All of them take a minute.
const quickShare = 8

// TestMutants is the test of soundness: whatever is proved, brute force agrees with.
func TestMutants(t *testing.T) {
	all := slices.Concat(specimens(), generalSpecimens(), digitSpecimens(), factorSpecimens(), finiteSpecimens(),
		algebraSpecimens(), spellingSpecimens(), loopSpecimens(), polygonSpecimens())
	for seed, original := range all {
		t.Run(original.name, func(t *testing.T) {
			t.Parallel()
			lab := laboratory{}
			if err := lab.try(t, original); err != nil {
				t.Fatalf("the true law is not proved: %v", err)
			}
			random, seen := rand.New(rand.NewPCG(uint64(seed), 1)), map[specimen]bool{original: true}
			proved, refuted := 0, 0
			mutants := original.mutants
			if !*slow {
				mutants /= quickShare
			}
			for len(seen) <= mutants {
				mutant := original.mutate(random)
				for random.IntN(3) == 0 {
					mutant = mutant.mutate(random)
				}
				if seen[mutant] {
					continue
				}
				seen[mutant] = true
				if err := lab.try(t, mutant); err == nil {
					proved++
				} else if errors.As(err, new(*check.Refutation)) {
					refuted++
				}
			}
			t.Logf("%d mutants: %d proved, %d refuted", mutants, proved, refuted)
			if proved == original.mutants {
				t.Error("every mutant was proved, so none changed anything")
			}
		})
	}
}

var (
	mutableToken = regexp.MustCompile(`\b(\d+|and|or|min|max|WIN|LOSS|DRAW)\b|[<>=!]=|//|[-+*%^&<>]`)
	tokenKinds   = [][]string{{"<", "<=", "==", "!=", ">=", ">"}, {"+", "-"}, {"%", "//", "*"},
		{"^", "&", "|", "+"}, {"and", "or"}, {"min", "max"}, {"WIN", "LOSS", "DRAW"}}
)

func mutateToken(random *rand.Rand, text string) string {
	places := mutableToken.FindAllStringIndex(text, -1)
	if places == nil {
		return text
	}
	at := places[random.IntN(len(places))]
	token := text[at[0]:at[1]]
	if n, err := strconv.Atoi(token); err == nil {
		token = strconv.Itoa(max(0, n+random.IntN(5)-2))
	} else if i := slices.IndexFunc(tokenKinds, func(kind []string) bool { return slices.Contains(kind, token) }); i >= 0 {
		token = tokenKinds[i][random.IntN(len(tokenKinds[i]))]
	}
	return text[:at[0]] + token + text[at[1]:]
}

func (s specimen) mutate(random *rand.Rand) specimen {
	heap := "n"
	if strings.Contains(s.rules, "moves(a") {
		heap = "a"
	}
	at := random.Int64N(s.size)
	switch choice := random.IntN(12); {
	case choice < 4:
		s.rules = mutateToken(random, s.rules)
	case choice == 4 && strings.HasPrefix(s.rules, "misere"):
		_, s.rules, _ = strings.Cut(s.rules, "\n")
	case choice == 4:
		s.rules = "misere = True\n" + s.rules
	case choice == 5:
		s.rules = strings.Replace(s.rules, "]", fmt.Sprintf(" if %s != %d or k != %d]", heap, at, random.IntN(4)), 1)
	case choice == 6:
		s.law = fmt.Sprintf("%d if %s == %d else (%s)", random.IntN(2), heap, at, s.law)
	case choice == 9 && strings.Contains(s.law, drawsMark):
		s.law, _, _ = strings.Cut(s.law, drawsMark)
	case choice == 7 && strings.Contains(s.law, " else "):
		_, s.law, _ = strings.Cut(s.law, " else ")
	case choice == 8 && s.play != "":
		s.play = mutateToken(random, s.play)
	default:
		s.law = mutateToken(random, s.law)
	}
	return s
}

// A subject is one text of rules, with the interpreter's brute force for it.
type subject struct {
	file    *rules.File
	program *ir.Program
	engine  *search.Engine
}

type laboratory map[string]*subject

func (lab laboratory) load(ctx context.Context, text string) (*subject, error) {
	if lab[text] == nil {
		file, err := rules.Load(ctx, "mutant.star", []byte(text+"\n"))
		if err != nil {
			return nil, err
		}
		program, err := file.Read(context.Background())
		if err != nil {
			return nil, err
		}
		lab[text] = &subject{file, program, search.New(file)}
	}
	return lab[text], nil
}

func (s specimen) claim(ctx context.Context, of game.Quantity, names []string, text string, domain *expr.Expr) (law.Law, error) {
	text, draws, hasDraws := strings.Cut(text, drawsMark)
	if hasDraws {
		l, err := s.claim(ctx, of, names, text, domain)
		drawn, drawsErr := s.claim(ctx, of, names, draws, domain)
		l.Draws = drawn.Formula
		return l, errors.Join(err, drawsErr)
	}
	formula, err := rules.Formula(ctx, append(slices.Clone(names), "f"), text)
	if err != nil {
		return law.Law{}, err
	}
	if formula = formula.Subst(append(expr.Vars(len(names)), s.f)...); of == game.OfOutcome {
		formula = formula.Truth()
	}
	return law.Law{Of: of, Formula: formula, Domain: domain, Pins: make([]*expr.Expr, len(names))}, nil
}

// try returns why a specimen is not proved. It fails the test if a false one is.
func (lab laboratory) try(t *testing.T, s specimen) error {
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	defer cancel()
	g, err := lab.load(ctx, s.rules)
	if err != nil {
		return err
	}
	domain := expr.Int(1)
	if g.program.Domain != nil {
		domain = g.program.Domain
	}
	claim, err := s.claim(ctx, s.of, g.program.Typed, s.law, domain)
	play := claim
	if err == nil && s.play != "" {
		of, inPlay := game.OfOutcome, expr.Int(1)
		if g.program.Scored {
			of = game.OfValue
		}
		if g.program.Sides {
			inPlay = domain
		}
		play, err = s.claim(ctx, of, g.program.Coords, s.play, inPlay)
	}
	if err != nil {
		return err
	}
	var theorem *check.Theorem
	if strings.HasPrefix(s.name, finiteMark) {
		theorem, err = check.New(g.program, 0).Check(ctx, check.Witness{Law: claim, Method: check.Exhaustion})
	} else if strings.Contains(s.rules, "while") {
		bounded, meter := limit.Share(ctx, loopWork)
		theorem, err = prove.New(g.program, ir.Compile(g.program, g.file)).Prove(bounded, claim, play)
		meter.Close()
	} else {
		theorem, err = prove.New(g.program, ir.Compile(g.program, g.file)).Prove(ctx, claim, play)
	}
	if refuted, ok := errors.AsType[*check.Refutation](err); ok && refuted.Wrong {
		wrong, small := claim, slices.MaxFunc(refuted.Position, num.Int.Cmp).Less(num.Of(s.size))
		if refuted.InPlay {
			wrong = play
		}
		if small && g.compareAll(ctx, wrong, s.size, refuted.Position) == nil {
			t.Errorf("refuted at %v, where it is right:\n%s\n%s: %s", refuted.Position, s.rules, s.of, s.law)
		}
	}
	if err != nil {
		return err
	}
	if _, err = check.New(g.program, 4*prove.Transitions).Check(ctx, theorem.Witness()); err == nil {
		err = g.compareAll(ctx, claim, s.size, nil)
	}
	if err != nil {
		t.Errorf("proved, but %v:\n%s\n%s: %s\nin play: %s", err, s.rules, s.of, s.law, s.play)
	}
	return nil
}

// compareAll compares a claim with brute force at the positions that begin with the given coordinates.
func (g *subject) compareAll(ctx context.Context, claim law.Law, size int64, coords []num.Int) error {
	if len(coords) < len(g.program.Typed) {
		for n := range size {
			if err := g.compareAll(ctx, claim, size, append(coords, num.Of(n))); err != nil {
				return err
			}
		}
		return nil
	}
	typed := game.TypedInts(coords...)
	if inside, err := g.file.InDomain(ctx, typed); err != nil || !inside {
		return err
	}
	want, err := g.bruteForce(ctx, claim.Of, typed)
	if err != nil {
		return fmt.Errorf("brute force fails at %v: %w", typed, err)
	}
	got, err := claim.Formula.Eval(ctx, coords)
	if claim.Of == game.OfOutcome {
		var outcome game.Outcome
		outcome, err = claim.Outcome(ctx, coords)
		got = num.Of(int(outcome))
	}
	if err != nil || !got.Is(want) {
		return fmt.Errorf("at %v the law gives %v (error %v) and the rules give %d", typed, got, err, want)
	}
	return nil
}

func (g *subject) bruteForce(ctx context.Context, of game.Quantity, typed game.Typed) (int64, error) {
	start, err := g.file.Start(ctx, typed)
	if err != nil {
		return 0, err
	}
	state := g.engine.Atoms().State(start)
	switch {
	case of == game.OfTake:
		return g.engine.LeastTake(ctx, state)
	case of == game.OfValue && g.program.Misere:
		return 0, errors.New("misère play has no values")
	case of == game.OfValue && !g.program.Scored:
		return g.engine.Value(ctx, state)
	}
	verdict, err := g.engine.Judge(ctx, start)
	if of == game.OfValue {
		lead, _ := verdict.Value.Int64()
		return lead, err
	}
	return int64(verdict.Outcome), err
}
