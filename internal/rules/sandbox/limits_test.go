package sandbox

import (
	"context"
	"errors"
	"runtime"
	"strings"
	"testing"

	"go.starlark.net/starlark"

	"github.com/grundy/grundy/internal/limit"
	"github.com/grundy/grundy/internal/rules/python"
)

func loadText(t testing.TB, text string) *Program {
	t.Helper()
	source, err := python.File("t.star", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	p, err := Load(t.Context(), source)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// function returns a program whose function f runs the given lines.
func function(t testing.TB, lines string) *Program {
	t.Helper()
	return loadText(t, "def f():\n  "+strings.ReplaceAll(lines, "\n", "\n  "))
}

// spend calls f with a share, and returns its result and the work that it took.
func spend(
	ctx context.Context, p *Program, share limit.Work, args ...starlark.Value,
) (starlark.Value, limit.Work, error) {
	ctx, meter := limit.Share(ctx, share)
	defer meter.Close()
	m := p.Acquire(ctx)
	v, err := m.Call(p.Globals["f"], args)
	if m.stopped != nil {
		err = m.stopped
	}
	m.Release()
	return v, meter.Spent(), err
}

func allocated(job func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	job()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

const (
	longText   = "s = 'ab%d' + 'a' * 10**6\n"
	longList   = "a = list(range(20000))\n"
	longSet    = "a = set(range(5000))\nb = set()\nd = {k: k for k in a}\n"
	longNumber = "x = (1 << 200000) // 7\ny = (1 << 100000) // 11 + 1\n"
	sharedKey  = "t = ()\nfor _ in range(6): t = (t, t, t, t)\na = {t}\nd = {t: 1}\n"
)

// costly are operations that take far more than a step, each after its operands are made.
var costly = []struct {
	setup      string
	operations []string
}{
	{longText, []string{
		"s + s", "s * 2", "s % 1", "s.format()", "s[::-1]", "'z' in s", "{s: 1}", "s == s", "repr(s)", "s.upper()",
		"s.count('z')", "s.replace('a', 'b')", "s.isalpha()", "'a'.strip(s)", "''.join([s, s])",
	}},
	{longList, []string{
		"a[:]", "a + a", "a * 2", "-1 in a", "a == a", "str(a)", "sorted(a)", "sum(a)", "max(a)", "max(*a)", "tuple(a)",
		"a.insert(0, a.pop(0))", "a.reverse()", "a.count(0)", "zip(a, a)", "map(abs, a)", "product(a, [1])",
		"combinations(a, 1)", "permutations(a, 1)",
	}},
	{longSet, []string{"a - b", "a | b", "a <= a", "a.copy()", "d | d", "d == d", "d.items()", "dict(d)"}},
	{longNumber, []string{
		"x - y", "x + 1", "x // 3", "x * 2", "y * y", "x // y", "x % (y + 1)", "x >> 1", "x << 1", "x == x", "divmod(x, y)",
		"gcd(x, y)", "isqrt(x)", "str(x)", "'%d' % x", "bin(x)", "digits(x, y)", "pow(y, 2)", "pow(x, 9, y)",
		"x in range(0, x, y)", "list(range(x, x + 50))",
	}},
	{sharedKey, []string{"t in a", "a == a", "a | a", "d == d", "d.copy()", "d[t]", "t < t", "str(t)"}},
	{"p = 2**521 - 1\ns = '9' * 20000\n", []string{
		"is_prime(p)", "int(s)", "factors(2147483647 * 2147483629)", "factors(2**70 + 1)", "divisors(897612484786617600)",
	}},
}

// If a loop of costly operations paid for its steps alone, a share would buy
// many thousands of turns, and a trial that should take milliseconds could take minutes.
func TestCostlyOperationsSpend(t *testing.T) {
	const leastWork = 1000
	for _, group := range costly {
		_, setupWork, err := spend(t.Context(), function(t, group.setup), limit.Unlimited)
		if err != nil {
			t.Fatal(err)
		}
		for _, operation := range group.operations {
			p := function(t, group.setup+"for _ in (1, 2): "+operation)
			_, work, err := spend(t.Context(), p, limit.Unlimited)
			if err != nil || work-setupWork < 2*leastWork {
				t.Errorf("%s: spent %d in two turns, and gave %v", operation, work-setupWork, err)
			}
		}
	}
}

func TestShareStopsOneOperation(t *testing.T) {
	const share = 200_000
	const shared = "t = ()\nfor _ in range(80): t = (t, t)\n"
	for _, code := range []string{
		"k = 0\nwhile k != -1: k += 1", "sum(range(10**18))", "pow(3, 2**20000, 2**20000 + 1)", "digits(2**200000, 2)",
		"sorted(range(10**4))", "x = 2**200000\nwhile True: x - 1", shared + "t == t", shared + "{t}", shared + "fail(t)",
	} {
		_, work, err := spend(t.Context(), function(t, code), share)
		if !errors.Is(err, limit.ErrBudget) || work > 3*share {
			t.Errorf("%s: spent %d of %d, and gave %v", code, work, share, err)
		}
	}
}

func TestLargeResultsAreRefusedUnbuilt(t *testing.T) {
	const memory = 64 << 20
	const setup = "s = 'a' * 10**6\nx = 1 << 200000\n"
	for _, code := range []string{
		"','.join([s] * 900)", "s.join(['a'] * 900)", "('%s' * 900) % tuple([s] * 900)", "('{0}' * 900).format(s)",
		"('{0}' * 900).format(x)", "s.replace('a', 'b' * 900)", "s.replace('', 'b' * 900)", "(s * 9).split('a')", "s * 900",
		"str([s] * 200)", "list(s * 9)", "[s] * 10**9", "tuple(range(10**9))", "sorted(range(10**7))", "zip(*[s] * 900)",
		"enumerate(s * 9)", "product(s, s)", "product('ab', repeat=40)", "permutations(range(14))", "combinations(s, 2)",
		"set(range(10**9))", "max(*range(10**7))",
	} {
		p := function(t, setup+code)
		ctx, stop := limit.WithMemory(t.Context(), memory)
		var err error
		bytes := allocated(func() { _, _, err = spend(ctx, p, limit.Unlimited) })
		stop()
		if !errors.Is(err, limit.ErrMemory) || bytes > memory {
			t.Errorf("%s: allocated %d MiB, and gave %v", code, bytes>>20, err)
		}
	}
}

// Nothing watches the heap under Allow, so many small values must add up.
func TestAllowanceAddsUp(t *testing.T) {
	for _, item := range []string{"a[:]", "[0] * 900", "x * 2", "list(range(x, x + 9))", "s + s", "bin(x)"} {
		p := function(t, "a, s, x, kept = [0] * 900, 'a' * 9000, 1 << 200000, []\nfor _ in range(10**9): kept.append("+item+")")
		ctx, stop := Allow(t.Context(), limit.Unlimited)
		var err error
		bytes := allocated(func() { _, _, err = spend(ctx, p, limit.Unlimited) })
		stop()
		if !errors.Is(err, limit.ErrBudget) || bytes > 8*allowanceBytes {
			t.Errorf("%s: allocated %d MiB, and gave %v", item, bytes>>20, err)
		}
	}
}

func TestOperationTooLongToInterrupt(t *testing.T) {
	p := function(t, "('%d' * 900) % tuple([1 << 260000] * 900)")
	if _, _, err := spend(t.Context(), p, limit.Unlimited); !errors.Is(err, errTooLong) {
		t.Errorf("got %v", err)
	}
}

func TestWorkRepeats(t *testing.T) {
	const text = "@cache\ndef g(n): return n if n < 2 else g(n - 1) + g(n - 2)\ndef f(n): return g(n)"
	history := func(between func()) (works [4]limit.Work) {
		p := loadText(t, text)
		for i, share := range [4]limit.Work{500, limit.Unlimited, limit.Unlimited, limit.Unlimited} {
			_, works[i], _ = spend(t.Context(), p, share, starlark.MakeInt(200))
			between()
		}
		return works
	}
	calm := history(func() {})
	collected := history(func() { runtime.GC(); runtime.GC() })
	if calm != collected || calm[2] != calm[3] || calm[2] == 0 || calm[2] >= calm[1] {
		t.Errorf("spent %v, and %v with garbage collections between the calls", calm, collected)
	}
}

// BenchmarkWork reports the time for a unit of work, which should be near 10 ns.
func BenchmarkWork(b *testing.B) {
	run := func(setup, operation string) {
		b.Run(operation, func(b *testing.B) {
			p := function(b, setup+"for _ in range(10**18): "+operation)
			var total limit.Work
			for b.Loop() {
				_, work, _ := spend(b.Context(), p, 2_000_000)
				total += work
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(total), "ns/work")
		})
	}
	for _, operation := range []string{
		"n = n * 5 % 101", "[n - k for k in range(n) if gcd(n, k) == 1]", "tuple(sorted([n, 2, 3]))",
	} {
		run("n = 99\n", operation)
	}
	for _, group := range costly {
		for _, operation := range group.operations {
			run(group.setup, operation)
		}
	}
}
