package rules

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/ir"
	"github.com/grundy/grundy/internal/limit"
	"github.com/grundy/grundy/internal/num"
)

func optionSet(ctx context.Context, g game.Mover, state game.State) string {
	var out game.Options
	if g.Moves(ctx, state, &out) != nil {
		return "failure"
	}
	var texts []string
	for i := range out.Len() {
		option := out.Option(i)
		slices.SortFunc(option, game.Position.Compare)
		texts = append(texts, fmt.Sprint(option, out.Points(i)))
	}
	slices.Sort(texts)
	return fmt.Sprint(slices.Compact(texts))
}

// compare checks the reading of f against the interpreter, on coordinates from least up.
func compare(t *testing.T, f *File, least int64) {
	t.Helper()
	p, err := f.Read(context.Background())
	if err != nil {
		t.Errorf("%s: %v", f.info.Name, err)
		return
	}
	ctx, random := t.Context(), rand.New(rand.NewPCG(1, 2))
	alone, fast := ir.Compile(p, unaided{f}), ir.Compile(p, f)
	for range 60 {
		state := make(game.State, len(p.Coords))
		for i := range state {
			state[i] = least + random.Int64N(36/int64(len(state)))
		}
		if p.Sides {
			state[len(state)-1] &= 1
		}
		typed := new(game.Atoms).Position(state[:len(p.Typed)])
		got := optionSet(ctx, alone, state) + fmt.Sprint(fast.Start(ctx, game.Typed(typed))) + fmt.Sprint(fast.InDomain(ctx, game.Typed(typed)))
		want := optionSet(ctx, f, state) + fmt.Sprint(f.Start(ctx, game.Typed(typed))) + fmt.Sprint(f.InDomain(ctx, game.Typed(typed)))
		if got != want {
			t.Errorf("%s at %v: got %s, want %s\n%v", f.info.Name, state, got, want, p)
			return
		}
	}
}

func mustLoad(t testing.TB, source string) *File {
	t.Helper()
	f, err := Load(t.Context(), source, []byte(source))
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func TestCorpusIsRead(t *testing.T) {
	paths, _ := filepath.Glob("../../testdata/corpus/*.star")
	for _, path := range paths {
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		least, name := int64(-2), filepath.Base(path)
		if name == "euclid.star" || name == "divide_by_prime_power.star" {
			least = 0 // below this a loop may be endless
		}
		f := mustLoad(t, string(source))
		compare(t, f, least)
	}
}

// appending wraps statements that fill a list r.
func appending(lines string) string { return body("r = []\n" + lines + "\nreturn r") }

var readable = []string{
	body("s = str(n)\nreturn [int(s[:i] + s[i + 1:] or '0') for i in range(len(s))]"),
	body("d = [x for x in digits(n) if x]\nreturn [n - min(d), n - max(d)] if d else []"),
	body("return [n - k for k in set(map(int, str(abs(n)))) - {0}]"),
	body("return [n // p for p in set(factors(n))] + [n - 2**i for i in range(60) if 2**i <= n]"),
	body("return [n - k for k in range(1, n + 1) if k == 1 or factors(k)[0] == factors(k)[-1]]"),
	body("return [n // factors(n - 3)[-1], n - len(set(factors(n - 2)))]"),
	body("return [n // sorted(factors(n), reverse=True)[0], n // reversed(factors(n))[-1]] if n > 1 else []"),
	body("return [n - k for k in range(1, 101) if k <= n and n % k == 0]"),
	body("return [n - k for k in sorted(range(1, n), key=lambda k: -k)[:2]]"),
	body("r = set()\nfor d in divisors(n)[:-1]:\n  r.add(n - d)\nreturn r"),
	"from functools import cache\n@cache\ndef w(k, base=2):\n  return k % base\n" + body("return [n - k for k in range(n) if w(k)]"),
	"P = [p for p in range(2, 5000) if is_prime(p)]\nS = set(P)\n" + body("return [n - p for p in P if p <= n] + [k for k in range(n) if k in S]"),
	"def moves(a, b):\n  if a > b:\n    a, b = b, a\n  return [(a, b - k * a) for k in range(1, b // a + 1)] if a else []",
	"def moves(n, turn):\n  return [(n - k, 1 - turn) for k in ([1, 2] if turn else [3]) if k <= n]",
	body("return [n - d for d in digits(n) if d]"),
	body("return [n - int(c) for c in str(n) if c != '0']"),
	body("return [n - (1 << i) for i in range(n.bit_length()) if n >> i & 1]"),
	body("return [n - max(digits(n)), n - sum(digits(n, 3)), popcount(n)]"),
	body("return [n % 3 and n - 1 or -5, n // -4, n % -3]"),
	body("return [[4, 5, 6][n], (n, 1, 2)[n % 3 - 1]]"),
	body("unused = 5 // (n - 3)\nreturn [n - 1]"),
	body("assert n != 4\nreturn [n - 1]"),
	body("if n == 0:\n  return []\nif n % 2:\n  return [n - 1]\nelif n > 9:\n  return [n // 2, 1]"),
	body("f = lambda k, j=2: n - k * j\nreturn [f(1), f(j=3, k=2)]"),
	body("def ok(k):\n  return k % 3 != 1\nreturn sorted({n - k for k in range(1, n) if ok(k)})"),
	body("return [split(*[k for k in (1, 1, 2) if k < n]), split(*factors(n))]"),
	body("return [split(a, b) for a, b in product(range(n // 4), repeat=2) if (a, b) < (b, 3)]"),
	body("return [len([k for k in (1, 5) if k < n]), len(range(2, n, 3)), len({n, 3})]"),
	body("return [k for k in range(n, -3, -2) if 3 * k > 4 if k in range(0, 30, 3)]"),
	body("return [k for k in range(n) if all(k % p for p in (2, 3))]"),
	body("return list(map(lambda k: n - k, reversed(range(1, n))))"),
	appending("s = r\ns += [1]\ns = s + [2]\nr.append(n)"),
	appending("for k in (1, 2, 3):\n  if k > n:\n    break\nr.append(k)"),
	appending("for k in range(n):\n  if k % 2:\n    continue\n  r += [k]"),
	appending("for k in range(n):\n  r.append(k)\n  if k * k > n:\n    break"),
	appending("for k in range(n):\n  if k % 5 == 4:\n    break\n  r.append(k)"),
	appending("k = 1\nwhile k * k <= n:\n  r.append(n - k * k)\n  k += 1"),
	appending("k = 1\nwhile True:\n  if k > n:\n    break\n  r.append(n - k)\n  k *= 2"),
	appending("k = 1\nwhile k <= min(n, 4):\n  r.append(n - k)\n  k += 1"),
	appending("m = n - 1\nwhile m >= max(0, n - 3):\n  r.append(m)\n  m -= 1"),
	appending("k = 1\nwhile True:\n  if k > min(n, 5):\n    break\n  r.append(n - k)\n  k += 2"),
	appending("k = 1\nwhile k <= 20 and k < 3 * n:\n  r.append(k)\n  k += abs(n - 4) + 1"),
	appending("e = 0\nwhile 3 ** e <= n:\n  r.append(n - 3 ** e)\n  e += 1"),
	appending("k = 1\nwhile n > 0:\n  r.append(n - k)\n  k <<= 1\n  if k > n:\n    break"),
	appending("m = n\nwhile m > 0 and m % 2 == 0:\n  m //= 2\n  r.append(m)"),
	appending("k = 1\nwhile k << 2 <= n:\n  r.append(n - k)\n  k += 1"),
	appending("t = 0\nfor k in range(1, n):\n  t += k\n  if t <= n:\n    r.append(n - t)"),
	appending("m = n\nwhile m > 0:\n  if m % 10:\n    r.append(n - m % 10)\n  m //= 10"),
	appending("a = [n, 2]\nb = a\nif n > 3:\n  b[-1] = 7\nr.extend(a)"),
	"P = [k * k for k in range(1, 99)]\n" + appending("for p in P:\n  if p > n:\n    break\n  r.append(n - p)"),
	"D = {0: [1, 2], 1: [3]}\n" + body("return [n - k for k in D[n % 3]] + [n - k for k in D.get(n, [])]"),
	"def min(a, b):\n  return a + b\n" + body("return [min(n, 1)]"),
	"def some(n):\n  r = []\n  for k in range(n):\n    if len(r) < 3:\n      r.append(k)\n  return r\n" + body("return [n - k for k in some(n)]"),
	"def f(n):\n  return 0 if n < 1 else 1 + f(n // 2)\n" + body("return [n - f(n)]"),
	"def domain(n):\n  return 1 <= n < 9 and 7 % n\ndef start(n):\n  return max(n, 2), 9 // n\ndef moves(a, b):\n  return [sorted([b, a - 1])]",
}

func TestSnippetsAreRead(t *testing.T) {
	for _, source := range readable {
		compare(t, mustLoad(t, source), -4)
	}
	f, err := Inline(t.Context(), "[n - 1, n - 5, split(n - 3, 2)] + [9 - k for k in range(n)]")
	if err != nil {
		t.Fatal(err)
	}
	compare(t, f, -1)
}

func TestNastySnippetsAreExactOrRefused(t *testing.T) {
	for _, source := range []string{
		appending("k = 0\nfor k in range(n):\n  pass\nr.append(k)"),
		appending("for k in range(n):\n  r.append(len(r))"),
		appending("for k in range(n):\n  r = [k]"),
		appending("for k in range(n):\n  if k > 3:\n    return r\n  r.append(k)"),
		appending("a = [0]\nfor k in range(n):\n  a[0] += k\n  r.append(a[0])"),
		appending("r.append(1)\nfor k in r:\n  r.append(2)"),
		appending("for k in range(n):\n  r.append(k)\n  r.append(-k)\nr = r[:3]"),
		body("return [f() for f in [lambda: k for k in (1, n)]]"),
		body("return [split(*set([n, 3]))]"),
		body("return [str(n)[:1]]"),
		appending("k = 0\nwhile k < n and max(0, r.append(k) or 0) == 0:\n  r.append(-k)\n  k += 1"),
		appending("k = 0\nwhile True:\n  t = abs(5 // (k - 3))\n  if k >= n:\n    break\n  r.append(t)\n  k += 1"),
		appending("a = [1]\nk = 0\nwhile len(a) < 2 and k < n:\n  a = [1, 2]\n  r.append(k)\n  k += 1"),
	} {
		f := mustLoad(t, source)
		if _, err := f.Read(context.Background()); err == nil {
			compare(t, f, -4)
		} else if unreadable, ok := errors.AsType[*ir.Unreadable](err); !ok || unreadable.Line < 1 {
			t.Errorf("%s: %v", source, err)
		}
	}
}

func TestCompiledLimits(t *testing.T) {
	compile := func(source string) (*File, game.Rules) {
		f := mustLoad(t, source)
		p, err := f.Read(context.Background())
		if err != nil {
			t.Fatal(err)
		}
		return f, ir.Compile(p, f)
	}
	f, fast := compile(body("return [k * 9 for k in range(n - 3, n)] + [-n]"))
	for _, n := range []int64{1e18, 4e18, 9e18} {
		if got, want := optionSet(t.Context(), fast, game.State{n}), optionSet(t.Context(), f, game.State{n}); got != want {
			t.Errorf("at %d: got %s, want %s", n, got, want)
		}
	}
	for _, source := range []string{body("return range(n)"), appending("while n % 2 == 0:\n  n += 2\n  if n == 1:\n    r.append(0)")} {
		_, fast = compile(source)
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		if err := fast.Moves(ctx, game.State{1e18}, new(game.Options)); !limit.Is(err) {
			t.Errorf("%s: got %v, want a limit", source, err)
		}
		cancel()
	}
}

func TestParamsAndConstants(t *testing.T) {
	f := mustLoad(t, "B = 3 * 10**6\ndef moves(n, k):\n  return [(n - t, k) for t in (k, B)]")
	p, _ := f.Read(context.Background())
	const want = "[false true] [0 3000000] [3 6 10 1000000 3000000]"
	if got := fmt.Sprint(p.Params(), p.Constants(), f.Constants()); got != want {
		t.Error(got)
	}
}

func TestFormula(t *testing.T) {
	for text, want := range map[string]string{"n % 7 in (0, 2)": "1", "[5, 6][n % 2] if 0 < k < n else 2**k": "6",
		"len(str(n)) + (k > 1)": "2", "m": "the variables are n, k", "n = 1": "== to compare", "str(n)": "gives a string"} {
		var got num.Int
		e, err := Formula(t.Context(), []string{"n", "k"}, text)
		if err == nil {
			got, err = e.Eval(t.Context(), []num.Int{num.Of(9), num.Of(2)})
		}
		if err == nil && got.String() != want || err != nil && (len(want) == 1 || !strings.Contains(err.Error(), want)) {
			t.Errorf("%s: got %v, %v, want %s", text, got, err, want)
		}
	}
}

// BenchmarkCompiled lists 1000 options.
func BenchmarkCompiled(b *testing.B) {
	f := mustLoad(b, "def moves(n, m):\n  return [(n - k, 2 * k) for k in range(1, m + 1) if k <= n]")
	p, _ := f.Read(context.Background())
	for name, g := range map[string]game.Rules{"interpreted": f, "compiled": ir.Compile(p, f)} {
		b.Run(name, func(b *testing.B) {
			var out game.Options
			for b.Loop() {
				out.Truncate(0)
				if err := g.Moves(b.Context(), game.State{1000, 1000}, &out); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
