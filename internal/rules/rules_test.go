package rules

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/limit"
)

// options returns the options of a typed position, with + between the parts of a split.
func options(ctx context.Context, f *File, typed string) (string, error) {
	p, err := game.ParsePosition(typed)
	if err == nil {
		p, err = f.Start(ctx, game.Typed(p))
	}
	var out game.Options
	if err == nil {
		err = f.Moves(ctx, out.Atoms.State(p), &out)
	}
	var texts []string
	for i := range out.Len() {
		var parts []string
		for _, part := range out.Option(i) {
			parts = append(parts, part.String())
		}
		texts = append(texts, strings.Join(parts, "+"))
	}
	return strings.Join(texts, " "), err
}

func run(ctx context.Context, source, typed string) (string, error) {
	f, err := Load(ctx, "g.star", []byte(source))
	if err != nil {
		return "", err
	}
	return options(ctx, f, typed)
}

func body(lines string) string { return "def moves(n):\n  " + strings.ReplaceAll(lines, "\n", "\n  ") }

// Each of these is true in Python for n = 5.
func TestPythonMeaning(t *testing.T) {
	for _, fact := range []string{
		"2**3**2 == 512 and -2**2 == -4 and (-2)**3 == -8 and 2*[1, 3][1]**len([0, 0]) == 18",
		"1 < n <= 5 != 6 and not 1 < n < 3 and [k for k in range(9) if 2 < k < n] == [3, 4]",
		"True == 1 and 1 in [True] and (True, 0) == (1, False) and len({1, True}) == 1 and {1: 2}[True] == 2",
		"n - (n > 0) == 4 and (n > 0) + (n > 1) == 2 and -True == -1 and sum(k > 1 for k in range(n)) == 3",
		"{k % 2 for k in range(n)} == {0, 1} and {1, 2} ^ {2, 3} == {1, 3} and 1_000 == 1000 and n is not None",
		"[*range(2), n] == [0, 1, 5] and (*'ab',) == ('a', 'b') and [c for c in 'ab'] == list('ab')",
		"10**12 in range(10**30) and list(range(2**64, 2**64 + 3)[::-2]) == [2**64 + 2, 2**64]",
		"any(k > n for k in range(10**18)) and not all(k < n for k in range(10**18)) and all(k for k in [])",
		"max((k for k in []), default=7) == 7 and sorted('bca', reverse=True) == ['c', 'b', 'a']",
		"sorted([3, 1, 2, 4], key=lambda k: k % 2) == [2, 4, 3, 1] and list(reversed(range(3))) == [2, 1, 0]",
		"n.bit_length() == 3 and bin(-n) == '-0b101' and divmod(-n, 2) == (-3, 1) and pow(3, 200, 7) == 2",
		"math.gcd(12, 18) == 6 and list(itertools.permutations('ab')) == [('a', 'b'), ('b', 'a')]",
		"divisors(36) == [1, 2, 3, 4, 6, 9, 12, 18, 36] and factors(12) == [2, 2, 3] and digits(n, base=2) == [1, 0, 1]",
		"product([0, 1], 'a') == [(0, 'a'), (1, 'a')] and combinations(range(3), 2) == [(0, 1), (0, 2), (1, 2)]",
		`str(['a', (1,)]) == "['a', (1,)]" and '-'.join(map(str, [1, 2])) == '%d-{}'.format(2) % 1`,
		"list(enumerate('a', 1)) == [(1, 'a')] and list(zip(range(10**20), [7])) == [(0, 7)]",
	} {
		if got, err := run(t.Context(), body("return ["+fact+"]"), "5"); got != "1" || err != nil {
			t.Errorf("%s: got %q, %v", fact, got, err)
		}
	}
}

func TestOptions(t *testing.T) {
	for _, c := range []struct{ source, typed, want string }{
		{body("return [(3,), split(1, 2), 2**64, 'ab', [True]]"), "5", "3 1+2 18446744073709551616 ab 1"},
		{body("return [n[1:], n[:1], ()]"), "1,2,3", "(2,3) (1) ()"},
		{"def moves(a, b): return {(b, a)}", "(3,5)", "5,3"},
		{"def moves(*h): return (h[i:] for i in (1, 2))", "1,2,3", "2,3 3"},
		{body("a = [3, 1]\nb = a\na += a\na.sort()\na[0] += 4\nreturn b"), "0", "5 1 3 3"},
		{body("for k in range(10**30):\n  if k > n: break\nreturn [k]"), "5", "6"},
		{"\ufeff```python\r\n  def moves(n: int) -> list[int]:\r\n  \t'''é'''\r\n  \tassert n,\u00a0'é'\r\n  \treturn [n]\r\n```", "2", "2"},
		{"\xff\xfe" + strings.Join(strings.Split(body("return [n]"), ""), "\x00") + "\x00", "2", "2"},
		{"from functools import cache\n@cache\ndef f(n): return n if n < 2 else f(n-1) + f(n-2)\n" + body("return [f(n)]"), "80", "23416728348467685"},
		{body("return [n % 2 ^ 1, n%2^n%3, (10)^18, 0xf^1, 2 ^ n, n^2]"), "5", "0 3 24 14 7 7"},
		{"if __name__ == '__main__':\n  import sys\n\n# note\n  print(f'{1.5}')\n" + body("return [n]"), "2", "2"},
		{body("return [n]") + "\nif __name__==\"__main__\": print(1 / 2)", "2", "2"},
		{"def f(n, k=2): return n - k\ndef moves(n, *, j=1): return [f(n) - j]\nmisere = True", "5", "2"},
		{"pow = 3\n" + body("n **= pow\nprint(n)\nreturn [n]"), "2", "8"},
	} {
		got, err := run(t.Context(), c.source, c.typed)
		if got != c.want || err != nil {
			t.Errorf("%s: got %q, %v; want %q", c.source, got, err, c.want)
		}
	}
}

func TestErrors(t *testing.T) {
	for _, c := range []struct{ source, typed, want string }{
		{body("return [n / 2]"), "5", "g.star:2:13: / is not supported; it gives a float, so write //"},
		{body("return [2**n + 1 // 0]"), "5", "g.star:2:20: floored division by zero (in moves at position 5)"},
		{body("return [1e18]"), "5", "write 10**18"},
		{body("return [n && 1]"), "5", "write and"},
		{body("return [true]"), "5", "write True"},
		{body("return [“a”]"), "5", "smart quote"},
		{body("return ['é'[0]]"), "5", "ASCII"},
		{body("return " + strings.Repeat("[", 9999)), "5", "nest"},
		{body("return [" + strings.Repeat("n+", 9999) + "1]"), "5", "deep"},
		{body("pass"), "5", "is a return missing"},
		{body("return n"), "5", "square brackets"},
		{body("return [(1, 2)]"), "5", "split(a, b)"},
		{body("return [n - 1]"), "ten", "not a number"},
		{body("return moves(n)"), "5", "base case"},
		{body("while True: n *= n"), "5", "bits"},
		{body("return [2**10**10]"), "5", "bits"},
		{body("return [1 << 10**10]"), "5", "bits"},
		{body("a = []\na.append(a)\nreturn a"), "5", "holds itself"},
		{"seen = []\n" + body("seen.append(n)"), "5", "cannot change after loading"},
		{"def moves(a, b): return []", "5", "moves(a, b) takes 2"},
		{"def Move(n): return []", "5", "rename Move"},
		{"misere = 1\n" + body("return []"), "5", "True or False"},
		{"misère = True\n" + body("return []"), "5", "g.star:1:1: misère has no effect"},
		{body("misere = True\nreturn []"), "5", "g.star:2:3: misere has no effect inside a function"},
		{"def start(n): misere = True; return n", "5", "no effect inside a function"},
		{body("return [n % 10^9]"), "5", "g.star:2:17: ^ is xor here, as in Python; write 10**9"},
		{"BIG = 2 ^ 64 - 1", "5", "write 2**64"},
		{body("return [n - 2^k for k in range(3)]"), "5", "write 2**k"},
		{body("match n:\n  case 0: return []"), "5", "g.star:2:3: match is not supported; write if"},
		{"def moves(n, k=2): return []", "5", "add def start(n): return (n, 2)"},
		{"def start(n, k=2): return n\n" + body("return []"), "5", "g.star:1:5: k cannot have a default"},
		// A use under another name is not seen before the rules run.
		{body("s = n\nreturn [k for k in s]"), "5", "want a board, not the number 5"},
		{body("s = n\nreturn [len(s)]"), "5", "want a board"},
		{body("s = n\nreturn [s[0]]"), "5", "want a board"},
		{body("s = n\nreturn [s[1:]]"), "5", "want a board"},
		{body("s = n\nreturn [sum(s)]"), "5", "want a board"},
		{body("s = n\nreturn [s.count('x')]"), "5", "want a board"},
		{body("s = n\na, b = s"), "5", "want a board"},
		{"import os\nos.getcwd()", "5", "cannot import os"},
		{"load('a', 'b')", "5", "load is not allowed"},
		{strings.Repeat("#", MaxSize+1), "5", "at most 1 MiB"},
	} {
		if _, err := run(t.Context(), c.source, c.typed); err == nil || limit.Is(err) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.80s: got %v; want %q", c.source, err, c.want)
		}
	}
}

func TestRunaways(t *testing.T) {
	const shared = "t = ()\nfor _ in range(80): t = (t, t)\n"
	for _, code := range []string{
		"k = 0\nwhile k != -1: k += 1", "list(range(10**10))", "[0] * 10**10", "'x' * 10**10", "s = 'x'\nwhile True: s += s",
		"s = [0]\nwhile True: s = s + s", "sorted(range(10**10))", "sum(range(10**18))", "max(range(10**18))",
		"product(range(10**6), range(10**6))", "combinations(range(99), 40)", "[].extend(range(10**10))",
		"('x' * 10**6).join(['a'] * 10**5)", "('x' * 10**6).replace('x', 'y' * 10**6)", "split(*range(10**10))",
		"factors((2**127 - 1) * (2**107 - 1))", "[k for k in range(10**18)]", "set(range(10**10))",
		shared + "str(t)", shared + "{t}", shared + "t == t", shared + "t < t", shared + "t in [t]",
	} {
		for _, source := range []string{code, body(code)} {
			expectLimit(t, source)
		}
	}
	expectLimit(t, shared)
	expectLimit(t, body(shared+"return [t]"))
	expectLimit(t, body("return range(10**18)"))
}

func expectLimit(t *testing.T, source string) {
	ctx, stop := limit.WithMemory(t.Context(), 64<<20)
	defer stop()
	ctx, cancel := context.WithTimeout(ctx, 30*time.Millisecond)
	defer cancel()
	if _, err := run(ctx, source, "5"); !limit.Is(err) || !strings.HasPrefix(err.Error(), "g.star:") {
		t.Errorf("%s: got %v; want a limit", source, err)
	}
}

func TestAStoppedLoopNamesItsLine(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	f, err := Load(ctx, "g.star", []byte(body("n = n - 1\nwhile n != 0: n += 1")))
	if err != nil {
		t.Fatal(err)
	}
	time.AfterFunc(100*time.Millisecond, cancel)
	_, err = options(ctx, f, "5")
	if !errors.Is(err, context.Canceled) || !strings.HasPrefix(err.Error(), "g.star:3:") {
		t.Errorf("got %v", err)
	}
}

func TestInline(t *testing.T) {
	f, err := Inline(t.Context(), "[n-1, n-9, split(1, -1), split(1, n**2), n - 2**70] # note")
	if err != nil {
		t.Fatal(err)
	}
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			if got, err := options(t.Context(), f, "5"); got != "4 1+25" {
				t.Errorf("got %q, %v", got, err)
			}
		})
	}
	group.Wait()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := options(ctx, f, "5"); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: %v", err)
	}
	if _, err := Inline(t.Context(), "[n**2, m]"); err == nil || !strings.HasPrefix(err.Error(), "inline rule:1:8: undefined: m") {
		t.Errorf("got %v", err)
	}
}

func TestCorpus(t *testing.T) {
	paths, _ := filepath.Glob("../../testdata/corpus/*.star")
	if len(paths) == 0 {
		t.Fatal("no corpus")
	}
	for _, path := range paths {
		source, _ := os.ReadFile(path)
		data, _ := os.ReadFile(strings.TrimSuffix(path, "star") + "json")
		var answers struct {
			Small []struct {
				Position []string
				Winner   string
			}
		}
		if err := json.Unmarshal(data, &answers); err != nil {
			t.Fatal(err)
		}
		f, err := Load(t.Context(), path, source)
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range answers.Small[:min(5, len(answers.Small))] {
			got, err := options(t.Context(), f, strings.Join(c.Position, ","))
			if err != nil || got == "" && c.Winner == "first" && !f.Info().Misere {
				t.Errorf("%s at %v: got %q, %v", path, c.Position, got, err)
			}
		}
	}
}

func BenchmarkMoves(b *testing.B) {
	for name, code := range map[string]string{
		"3 options":   "return [n - k for k in (1, 3, 4) if k <= n]",
		"100 options": "return [n - k for k in range(1, n + 1)]",
	} {
		b.Run(name, func(b *testing.B) {
			f, _ := Load(b.Context(), name, []byte(body(code)))
			var out game.Options
			for b.Loop() {
				out.Truncate(0)
				if err := f.Moves(b.Context(), game.State{100}, &out); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
