package walnut

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/law"
	"github.com/grundy/grundy/internal/limit"
	"github.com/grundy/grundy/internal/numeration"
	"github.com/grundy/grundy/internal/rules"
)

const (
	fibonacciNim = `def domain(n):
    return n >= 2
def start(n):
    return (n, n - 1)
def moves(n, limit):
    return [(n - k, 2 * k) for k in range(1, min(n, limit) + 1)]
`
	wythoff = `def moves(a, b):
    one = [(x, b) for x in range(a)] + [(a, y) for y in range(b)]
    return one + [(a - k, b - k) for k in range(1, min(a, b) + 1)]
`
	takeTwo = "def moves(n):\n    return [n - k for k in (1, 2) if k <= n]\n"
	lasker  = "def moves(n):\n    return list(range(n)) + [split(a, n - a) for a in range(1, n)]\n"
	powers  = "def moves(n):\n    out, k = [], 1\n    while k <= n:\n" +
		"        out.append(n - k)\n        k *= 2\n    return out\n"
	hounds = "def moves(n, *, player):\n    return [n - 1 - player] if n > player else []\n"
	race   = "def moves(n):\n    return [WIN] if n == 0 else [DRAW] if n == 1 else [n - 2]\n"
	grab   = "def moves(n):\n    return [gain(2 * k - 3, n - k) for k in (1,) if k <= n]\n"
	ring   = "endless = DRAW\ndef moves(n):\n    return [] if n == 0 else [n - 1] if n < 3 else [n]\n"
)

func load(t *testing.T, name, source string) Game {
	t.Helper()
	file, err := rules.Load(t.Context(), name, []byte(source))
	if err != nil {
		t.Fatal(err)
	}
	program, err := file.Read(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return Game{program, source}
}

func lawOf(of game.Quantity, formula, domain *expr.Expr) law.Law {
	return law.Law{Of: of, Formula: formula, Domain: cmp.Or(domain, expr.Int(1))}
}

func plainClaim(l law.Law) Claim { return Claim{Law: l, Play: l} }

// fibonacciClaim says that the losses are the place values of a numeration.
func fibonacciClaim(t *testing.T, losses *expr.Expr) Claim {
	n, least := expr.V(0), digital(numeration.Fibonacci, expr.Least, expr.V(0))
	inPlay := expr.Some(expr.New(expr.Eq, n, expr.Int(0)), expr.New(expr.Lt, expr.V(1), least))
	return Claim{Law: lawOf(game.OfOutcome, losses, parse(t, "n >= 2", "n")), Play: lawOf(game.OfOutcome, inPlay, nil)}
}

func wythoffClaim(t *testing.T, slope expr.Beatty) Claim {
	lesser := expr.Apply(&slope, parse(t, "abs(a - b)", "a", "b"))
	return plainClaim(lawOf(game.OfOutcome, expr.New(expr.Eq, parse(t, "min(a, b)", "a", "b"), lesser), nil))
}

type trial struct {
	name, rules string
	claim       Claim
	fails       string // the obligations that are false
}

func trials(t *testing.T) []trial {
	in := func(text string) *expr.Expr { return parse(t, text, "n", "player") }
	loses := func(text string) Claim { return plainClaim(lawOf(game.OfOutcome, in(text), nil)) }
	value := func(text string) Claim { return plainClaim(lawOf(game.OfValue, in(text), nil)) }
	take := func(text, losses string) Claim {
		return Claim{Law: lawOf(game.OfTake, in(text), nil), Play: loses(losses).Play}
	}
	drawn := func(losses, draws string) Claim {
		l := lawOf(game.OfOutcome, in(losses), nil)
		l.Draws = in(draws)
		return plainClaim(l)
	}
	sided := func(typed, inPlay string) Claim { return Claim{Law: loses(typed).Law, Play: loses(inPlay).Law} }
	positive := func(text string) Claim { return plainClaim(lawOf(game.OfOutcome, in(text), in("n >= 1"))) }
	overshoot := func(take string) Claim {
		return Claim{Law: lawOf(game.OfTake, in(take), in("n >= 1")), Play: positive("(n - 1) % 6 >= 3").Play}
	}
	pinned := func(text string) Claim {
		c := plainClaim(lawOf(game.OfValue, parse(t, text, "m", "n"), nil))
		c.Law.Pins, c.Play.Pins = law.Pins{expr.Int(2), nil}, law.Pins{expr.Int(2), nil}
		return c
	}
	const (
		upTo     = "def moves(m, n):\n    return [(m, n - k) for k in range(1, min(m, n) + 1)]\n"
		overshot = "def moves(n):\n    return [n - 3] if n > 0 else []\n"
		halves   = "def moves(n):\n    return range(n // 2, -1, -1) if n else []\n"
		misere   = "misere = True\n"
	)
	isFibonacci := digital(numeration.Fibonacci, expr.IsPlace, expr.V(0))
	phi := expr.Beatty{P: 1, Q: 1, D: 5, R: 2}
	length := plainClaim(lawOf(game.OfValue, digital(numeration.Binary, expr.Length, expr.V(0)), nil))
	return []trial{
		{"fibonacci", fibonacciNim, fibonacciClaim(t, isFibonacci), ""},
		{"fibonacci_wrong_law", fibonacciNim, fibonacciClaim(t, expr.Some(isFibonacci, in("n == 4"))), "outcome_law"},
		{"fibonacci_wrong_rules", strings.Replace(fibonacciNim, "2 * k", "3 * k", 1),
			fibonacciClaim(t, isFibonacci), "wins"},
		{"wythoff", wythoff, wythoffClaim(t, phi), ""},
		{"wythoff_wrong_law", wythoff, wythoffClaim(t, expr.Beatty{Q: 1, D: 2, R: 1}), "losses wins"},
		{"wythoff_wrong_rules", strings.Replace(wythoff, "range(1,", "range(2,", 1), wythoffClaim(t, phi), "wins"},
		{"values", takeTwo, value("n % 3"), ""},
		{"values_too_small", takeTwo, value("n % 2"), "differs"},
		{"values_too_large", takeTwo, value("n"), "mex"},
		{"values_negative", takeTwo, value("-1"), "function"},
		{"values_by_digits", halves, length, ""},
		{"values_not_by_digits", takeTwo, length, "differs mex"},
		{"parameter", upTo, pinned("n % (m + 1)"), ""},
		{"loop", powers, value("n % 3"), ""},
		{"splits", lasker, value("n and (n - 1 if n % 4 == 0 else n + 1 if n % 4 == 3 else n)"), ""},
		{"splits_ignored", lasker, value("n"), "differs"},
		{"misere", misere + takeTwo, loses("n % 3 == 1"), ""},
		{"misere_ignored", misere + takeTwo, loses("n % 3 == 0"), "misere"},
		{"take", takeTwo, take("n % 3 or -1", "n % 3 == 0"), ""},
		{"take_misere", misere + takeTwo, take("n and ((n - 1) % 3 or -1)", "n % 3 == 1"), ""},
		{"take_wrong", takeTwo, take("1 if n % 3 else -1", "n % 3 == 0"), "take_law"},
		{"take_below_zero", overshot, overshoot("3 if (n - 1) % 6 < 3 else -1"), ""},
		{"take_below_zero_wrong", overshot, overshoot("min(n, 3) if (n - 1) % 6 < 3 else -1"), "take_law"},
		{"below_zero", overshot, positive("(n - 1) % 6 >= 3"), ""},
		{"below_zero_wrong", overshot, positive("(n - 1) % 6 < 3"), "losses"},
		{"sides", hounds, sided("n % 3 == 0", "n % 3 == 0 if player == 0 else n % 3 != 2"), ""},
		{"sides_ignored", hounds, sided("n % 2 == 0", "n % 2 == 0"), "losses wins"},
		{"endings", race, drawn("n % 4 == 2", "n % 2 == 1"), ""},
		{"endings_wrong", race, drawn("n % 4 == 2", "n % 2 == 1 or n == 0"), "losses drawn"},
		{"scores", grab, value("-(n % 2)"), ""},
		{"scores_wrong", grab, value("n % 2"), "best"},
		{"endless", ring, drawn("n in (0, 2)", "n >= 3"), ""},
		{"endless_wrong", "endless = DRAW\ndef moves(n):\n    return [n ^ 1]\n", loses("n % 2 == 0"), "held"},
	}
}

func TestObligationsHoldJustOfTrueLaws(t *testing.T) {
	for _, c := range trials(t) {
		t.Run(c.name, func(t *testing.T) {
			written, err := translate(t.Context(), load(t, "game", c.rules), []Claim{c.claim})
			if err != nil {
				t.Fatal(err)
			}
			e := newEvaluator(6, 14)
			if strings.Contains(c.rules, "gain") { // its formulas have five quantifiers
				e = newEvaluator(3, 3)
			}
			if got := strings.Join(e.falseObligations(written.script), " "); got != c.fails {
				t.Errorf("the false obligations are %q, want %q", got, c.fails)
			}
		})
	}
}

// The outline comes from the checker, which the reader of an export need not trust.
func TestWrongOutlineIsCaught(t *testing.T) {
	everywhere := plainClaim(lawOf(game.OfOutcome, parse(t, "n % 2 == 0", "n"), nil))
	for _, c := range []struct{ moves, fails string }{
		{"[n - 1]", "closed"},
		{"[n + 1 - 2 * (n % 2)]", "ends"},
		{"[n - [1, 1, 1][n]] if n else []", "closed"},
	} {
		s := newScript("test")
		s.use(numeration.Binary)
		s.claim(load(t, "game", "def moves(n):\n    return "+c.moves+"\n"), everywhere, outline{expr.V(0), true, true})
		if got := newEvaluator(6, 12).falseObligations(s); s.err != nil || !slices.Contains(got, c.fails) {
			t.Errorf("%s: the false obligations are %v, without %s (%v)", c.moves, got, c.fails, s.err)
		}
	}
}

func TestMovesAreThoseOfTheInterpreter(t *testing.T) {
	const side = 7
	for _, source := range []string{
		wythoff,
		"def moves(a, b):\n    return [(a - 2**e, b // (e + 1)) for e in range(20) if 2**e <= a]\n",
		"def moves(a, b):\n    return [(x, b) for x in range(a - 2, -1, -3)] + [(b // 2, a % 3)]\n",
		"def moves(a, b):\n    return [(a - i, j) for i in (1, b) for j in range(abs(i - 3), b) if i <= a and j != 2]\n",
		"def moves(a, b):\n    out, k = [], 1\n    while k != b and k < a:\n" +
			"        out.append((k, b))\n        k += 2\n    return out\n",
	} {
		file, err := rules.Load(t.Context(), "game", []byte(source))
		if err != nil {
			t.Fatal(err)
		}
		s := newScript("test")
		s.use(numeration.Binary)
		move := s.newPlay(load(t, "game", source).Program, lawOf(game.OfOutcome, nil, nil), outline{closed: true}).moves[1]
		e := newEvaluator(0, 2*side)
		for from := range int64(side * side) {
			var options game.Options
			if err := file.Moves(t.Context(), game.State{from / side, from % side}, &options); err != nil {
				t.Fatal(err)
			}
			isOption := map[int64]bool{}
			for i := range options.Len() {
				isOption[options.State(i)[0]*side+options.State(i)[1]] = true
			}
			for to := range int64(side * side) {
				if e.call(move, from/side, from%side, to/side, to%side) != isOption[to] {
					t.Fatalf("%s%sis wrong from %d,%d to %d,%d", source, move.text(), from/side, from%side, to/side, to%side)
				}
			}
		}
	}
}

func TestRefusalsSayWhy(t *testing.T) {
	for _, c := range []struct{ moves, loses, reason string }{
		{"[n - d for d in divisors(n)]", "n == 0", "divisors"},
		{"[n - k * k for k in range(1, n + 1) if k * k <= n]", "n == 0", "multiplies"},
		{"range(n)", "is_prime(n)", "primes"},
		{"[split(a, n - a) for a in range(1, n)]", "n % 2 == 1", "split"},
	} {
		g := load(t, "game", "def moves(n):\n    return "+c.moves+"\n")
		_, err := Write(t.Context(), g, []Claim{plainClaim(lawOf(game.OfOutcome, parse(t, c.loses, "n"), nil))})
		if !limit.Is(err) || !strings.Contains(err.Error(), c.reason) {
			t.Errorf("%s, %s: got %v, want a refusal about %s", c.moves, c.loses, err, c.reason)
		}
	}
}

func TestWhatIsLeftOutIsNoted(t *testing.T) {
	proved := plainClaim(lawOf(game.OfOutcome, parse(t, "n % 3 == 0", "n"), nil))
	proved.Proved = true
	square := plainClaim(lawOf(game.OfValue, parse(t, "n * n", "n"), nil))
	files, err := Write(t.Context(), load(t, "game", takeTwo), []Claim{square, proved})
	want := []string{"the law of the value cannot be exported: it multiplies two numbers that vary"}
	if err != nil || !slices.Equal(files[0].Notes, want) || strings.Contains(files[2].Text, "game_value") {
		t.Errorf("got %v, %v", files, err)
	}
}

func TestNamesAndTextStayText(t *testing.T) {
	const source = "# one;\u2028eval two \"1=1\";\x1b\ndef moves(E, é):\n    return [(E - 1, é)] if E else []\n"
	claim := plainClaim(lawOf(game.OfOutcome, parse(t, "a % 2 == 0", "a", "b"), nil))
	files, err := Write(t.Context(), load(t, "../A b\reval three \"1=1\";\n.star", source), []Claim{claim})
	if err != nil {
		t.Fatal(err)
	}
	const name = "a_b_eval_three_1_1"
	commented, plain := files[1], files[2]
	if commented.Name != "Command Files/"+name+".txt" || strings.ContainsAny(commented.Text, "\r\u2028\x1b") {
		t.Errorf("%s holds %q", commented.Name, commented.Text)
	}
	var commands string
	for line := range strings.Lines(commented.Text) {
		if line != "\n" && line[0] != '#' {
			commands += line
		}
	}
	if _, want, _ := strings.Cut(plain.Text, "\n"); commands != want {
		t.Errorf("outside the comments there is\n%s\nwant\n%s", commands, want)
	}
	// Nothing is subtracted, and the arguments are in alphabetical order.
	for _, want := range []string{`_move "?msd_2 e!=0 & e2+1=e & x2=x";`, "_move(e,e2,x,x2)"} {
		if !strings.Contains(commands, name+want) {
			t.Errorf("%s is not in\n%s", want, commands)
		}
	}
}
