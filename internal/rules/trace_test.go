package rules

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/game"
)

func tracerOf(t *testing.T, source string) (*File, game.DistanceTracer) {
	t.Helper()
	f, err := Load(t.Context(), "g.star", []byte(source))
	if err != nil {
		t.Fatal(err)
	}
	tracer, err := f.Tracer(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return f, tracer.(game.DistanceTracer)
}

// coverage returns each test's line and results at one heap, as in "2T 3FT 5".
func coverage(t *testing.T, tracer game.Tracer, heap int64) string {
	t.Helper()
	seen := make([]game.Results, len(tracer.Tests()))
	if err := tracer.Trace(t.Context(), game.State{heap}, new(game.Options), seen); err != nil {
		t.Fatal(err)
	}
	var words []string
	for i, test := range tracer.Tests() {
		words = append(words, fmt.Sprint(test.Line, [...]string{"", "F", "T", "FT"}[seen[i]]))
	}
	return strings.Join(words, " ")
}

func TestTrace(t *testing.T) {
	const even = "def even(k):\n  return 1 if k % 2 == 0 else 0\n"
	for _, c := range []struct{ name, source, want string }{
		{"if", body("if n > 9: return []\nelif n % 2: return [0]\nelif n: return [1]\nreturn []"), "2F 3T 4"},
		{"while", body("while n: n -= 1\nwhile True: return []"), "2FT"},
		{"operands", body("return [n - 1] if n > 1 and not (n % 5 or n == 7) else []"), "2T 2F 2F"},
		{"short circuit", body("return n > 9 and n < 20 and [0] or []"), "2F 2"},
		{"chain", body("return [0] if 1 < n < 3 else []"), "2T 2F"},
		{"filter", body("return [k for k in range(n) if k & 1]"), "2T 2FT"},
		{"numbers", body("return [n - (n == 77), [1, 2][n in (5, 6)], int(bool(n % 5))]"), "2F 2T 2F"},
		{"empty loop", body("for k in range(99, n): return [k]\nreturn []"), "2F"},
		{"amounts", body("return [n // 9, n >> 1, str(n).count('7')]"), "2F 2T 2F"},
		{"any", body("return [any(n % k for k in (1, 5))]"), "2F"},
		{"constants", "S = [1]\n" + body("for k in S:\n  if len(S) > 1: pass\nreturn [k for k in (n, 1)]"), ""},
		{"failures", body("assert 0 <= n < 9\nif n < 0: fail('negative')\nreturn []"), ""},
		{"helper", even + body("return [even(n)]"), "2F"},
		{"helper in a global", even + "F = {1: [even]}\n" + body("return [F[1][0](n)]"), "2F"},
		{"lambda", "f = lambda k: k > 3\n" + body("return [f(n)]"), "1T"},
		{"closure", even + "def make(f):\n  return lambda n: [f(n)]\nmoves = make(even)", "2F"},
		{"only loading", even + "S = [even(k) for k in range(4) if k]\n" + body("return S"), ""},
		{"also loading", even + "S = even(2)\n" + body("return [even(n)]"), "2F"},
		{"only start", even + "def start(n): return even(n) or n\n" + body("start = n\nreturn [start]"), ""},
		{"cache", "@cache\ndef f(k):\n  return f(k - 1) if k else 0\nS = f(3)\n" + body("return [f(n)]"), "3FT"},
	} {
		_, tracer := tracerOf(t, c.source)
		for range 2 { // the second time, caches are full
			if got := coverage(t, tracer, 5); got != c.want {
				t.Errorf("%s: got %q, want %q", c.name, got, c.want)
			}
		}
	}
}

func TestTraceOfStart(t *testing.T) {
	_, tracer := tracerOf(t, "def start(n): return n if '7' not in str(n) else n // 2\n"+body("return []"))
	start := tracer.OfStart()
	if want := []game.Test{{Line: 1}, {Line: 1, IsAmount: true}}; !slices.Equal(start.Tests(), want) {
		t.Errorf("the tests are %v, want %v", start.Tests(), want)
	}
	if got, want := coverage(t, start, 17), "1F 1T"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTestsDecidedByArguments(t *testing.T) {
	for source, want := range map[string]uint64{
		"def moves(n, a, b):\n  return [] if a > b else []":                     0b110,
		"K = 3\ndef moves(n, a):\n  return [] if abs(a) == K else []":           0b10,
		"def moves(n, a):\n  m = n\n  return [] if a == m else []":              0,
		"def moves(n, a):\n  a += n\n  return [] if a == 3 else []":             0,
		"def moves(n, a):\n  for a in [n]: pass\n  return [] if a == 3 else []": 0,
		"def moves(n, a):\n  return [(0, 0) for a in [n] if a == 3]":            0,
		"def moves(n, a):\n  return [] if a == 3 else moves(3, n)":              0,
	} {
		_, tracer := tracerOf(t, source)
		if tests := tracer.Tests(); len(tests) != 1 || tests[0].DecidedBy != want {
			t.Errorf("%s: got %+v, want %b", source, tests, want)
		}
	}
}

func TestTraceDistances(t *testing.T) {
	_, tracer := tracerOf(t, body("return [k == 100 for k in (n, 2 * n)] + [n < 10**30, str(n) == '1']"))
	distances := slices.Repeat([]uint64{game.NoDistance}, 3)
	err := tracer.TraceDistances(t.Context(), game.State{45}, new(game.Options), make([]game.Results, 3), distances)
	if want := []uint64{10, game.NoDistance - 1, game.NoDistance}; err != nil || !slices.Equal(distances, want) {
		t.Errorf("got %v, %v; want %v", distances, err, want)
	}
	if tracer.Trace(t.Context(), game.State{45}, new(game.Options), nil) == nil {
		t.Error("a trace with no room for its results was accepted")
	}
}

func TestTraceListsTheSameMoves(t *testing.T) {
	paths, _ := filepath.Glob("../../testdata/*/*.star")
	if len(paths) == 0 {
		t.Fatal("no games")
	}
	for _, path := range paths {
		source, _ := os.ReadFile(path)
		f, tracer := tracerOf(t, string(source))
		seen := make([]game.Results, len(tracer.Tests()))
		for n := range int64(5) {
			state := make(game.State, len(f.moves.params))
			for i := range state {
				state[i] = n + int64(i%2)
			}
			var plain, traced game.Options
			plainErr, tracedErr := f.Moves(t.Context(), state, &plain), tracer.Trace(t.Context(), state, &traced, seen)
			same := plain.Len() == traced.Len() && slices.Equal(plain.Words, traced.Words)
			if !same || (plainErr == nil) != (tracedErr == nil) {
				t.Errorf("%s at %v: got %v, %v; want %v, %v", path, state, traced.Words, tracedErr, plain.Words, plainErr)
			}
		}
	}
}
