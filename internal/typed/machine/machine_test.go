package machine_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/limit"
	"github.com/grundy/grundy/internal/num"
	"github.com/grundy/grundy/internal/rules"
	"github.com/grundy/grundy/internal/typed"
	"github.com/grundy/grundy/internal/typed/machine"
)

var files = flag.String("rules", "testdata/*.star", "the rule files to compare with the interpreter")

var errGaveUp = errors.New("the machine gave up")

// unaided is a fallback that shows where the machine needs it.
type unaided struct{ game.Rules }

func (unaided) Moves(context.Context, game.State, *game.Options) error { return errGaveUp }

func load(t testing.TB, text string) (*rules.File, typed.Rules) {
	t.Helper()
	file, err := rules.Load(t.Context(), "rules.star", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	source, _ := file.Typed()
	return file, source
}

func randomCoord(r *rand.Rand, t *typed.Type, size int) (c game.Coord) {
	switch t.Kind {
	case typed.Int:
		c.Int = num.Of(r.IntN(1 + r.IntN(9)))
	case typed.Str:
		c.Kind = game.Text
		letters := []string{"..#|", "..#", "01", "AB", "+-", "abe?1"}[r.IntN(6)]
		for range r.IntN(9) {
			c.Text += string(letters[r.IntN(len(letters))])
		}
	default:
		c.Kind = game.Tuple
		for range size {
			c.Items = append(c.Items, randomCoord(r, t.Items(), 2))
		}
	}
	return c
}

func listing(out *game.Options) string {
	var text strings.Builder
	for i := range out.Len() {
		fmt.Fprintln(&text, out.Choice(i))
	}
	return text.String()
}

// compare plays random games from the positions that start gives. The machine must list what the
// interpreter lists, in the same order, or give up. It counts how often it did each where there was a list.
func compare(t *testing.T, file *rules.File, source typed.Rules, start func(*rand.Rand) game.Position) (listed, gaveUp int) {
	t.Helper()
	const games, longest, share = 60, 5, 3_000_000
	r, fast := rand.New(rand.NewPCG(1, 2)), machine.Compile(source, unaided{file}).Unshared()
	var want, got game.Options
	for range games {
		p := file.Info().WithPlayer(start(r), r.IntN(2))
		for range longest {
			want.Truncate(0)
			got.Truncate(0)
			ctx, meter := limit.Share(t.Context(), share)
			wantErr, err := file.Moves(ctx, want.Atoms.State(p), &want), fast.Moves(ctx, got.Atoms.State(p), &got)
			meter.Close()
			switch {
			case limit.Is(wantErr) || wantErr != nil && err != nil:
			case errors.Is(err, errGaveUp) && got.Len() == 0:
				gaveUp++
			case wantErr != nil || err != nil || listing(&got) != listing(&want):
				t.Fatalf("at %s the machine gives %v\n%sand the interpreter %v\n%s", p, err, listing(&got), wantErr, listing(&want))
			default:
				listed++
			}
			if want.Len() == 0 {
				break
			}
			next := want.Option(r.IntN(want.Len()))
			if len(next) == 0 {
				break
			}
			p = next[0]
		}
	}
	return listed, gaveUp
}

func ofTypes(types []*typed.Type) func(*rand.Rand) game.Position {
	return func(r *rand.Rand) (p game.Position) {
		size := r.IntN(7)
		for _, t := range types {
			p = append(p, randomCoord(r, t, size))
		}
		return p
	}
}

func TestFilesAgreeWithInterpreter(t *testing.T) {
	paths, _ := filepath.Glob(*files)
	if len(paths) == 0 {
		t.Fatal("no rule files")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			file, source := load(t, string(text))
			program, err := typed.Guess(source)
			if err != nil {
				t.Fatal(err)
			}
			if listed, gaveUp := compare(t, file, source, ofTypes(program.Coords)); listed == 0 || gaveUp > 0 {
				t.Errorf("for %s the machine listed %d positions and gave up on %d", program.Coords, listed, gaveUp)
			}
		})
	}
}

// Each snippet is the body of a function of a tuple a, a string s and numbers n and k.
// What it returns becomes part of an option.
var snippets = []string{
	"return n // (k - 3), n % (k - 3), divmod(-n, k), -n >> k, n << k, ~n, +n, n ** k, pow(n - 4, k, 7)",
	"return gcd(n, -k), isqrt(n), abs(k - n), popcount(-n), (n - k).bit_length(), is_prime(n), bin(n), str(n - k)",
	"return divisors(n * k), factors(n * 12), digits(n * 37), digits(n, 2), chr(65 + n), ord(s[0]), int(str(n))",
	"return a[n - 4:], a[:k - 4], a[n:k], a[::-1], a[n - 4:k - 4:-2], a[k::2], s[n - 4::-1], s[1:-1], list(a)[1:][::2]",
	"return a[n - 4], s[k - 4], a * (k - 2), s * n, 2 * [n], a + (n,) + a, s + 'x' + s[1:], [n] + list(a)",
	"return s.find('.'), s.find('.', n - 4), s.rfind('#'), s.count('..'), s.startswith('.'), s.endswith('1'), s.upper()",
	"return s.replace('.', 'ab'), s.replace('.', '', k), s.split('|'), s.strip('.#'), s.lstrip('0'), s.rstrip('1')",
	"return '-'.join(s), ''.join(sorted(s)), ''.join(reversed(s)), '..' in s, s < '01', s == s[::-1], s.index('.')",
	"return min(a), max(a), sum(a), min(n, k, 3), max(a, default=-1), max(a, key=lambda x: x % 3), min(s), min(a, (n,))",
	"return sorted(a, reverse=True), sorted(a, key=lambda x: (x % 2, -x)), sorted(a, key=lambda x: x // 3, reverse=k)",
	"return any(a), all(a), any(x > n for x in a), all(10 // x for x in a), n in a, n not in a, n in range(1, 9, k + 1)",
	"return list(zip(a, s)), list(enumerate(s, n)), list(zip(*[a, a[1:]])), list(map(abs, a)), list(filter(lambda x: x % 2, a))",
	"return list(product(a[:2], s[:2])), list(product(a[:3], repeat=k % 3)), list(product(*[a[:2], a[2:4]]))",
	"return list(combinations(a, k)), list(permutations(a[:3])), list(permutations(s[:4], k)), list(range(n, k, -1))",
	"return n and k, a or (1,), not s, n > 1 and k > 1, (n > 1) + (k > 1), (n > 1) ^ (k > 1), a.count(n), a.index(k)",
	"x = set(a); y = {n, k, 1, 2, 3}; return list(x | y), list(x & y), list(x - y), list(x ^ y), x <= y, x > y, x == y",
	"x = set(a + (9, 10, 11)); y = x; x.add(n); x.discard(k); x -= {1}; x |= {20}; x.update(a[:1]); return list(y), k in y",
	"x = set(s); x.remove('.'); return list(x.union('ab')), len(x.copy()), x.issubset('.#')",
	"return list(frozenset(a))",
	"d = {}\nfor x in a: d[x] = d.get(x, 0) + 1\nd[n] += 5\nreturn list(d), list(d.values()), list(d.items()), k in d",
	"d = {x: [] for x in a}; d.setdefault(n, []).append(k); e = d.copy(); e[9] = [1]; return list(d.items()), len(e)",
	"x = list(a); y = x; x.append(n); x += [k]; x.insert(k - 4, 7); x.remove(n); x.reverse(); return y, x.pop(), x.pop(0)",
	"x = list(a); x.sort(key=lambda v: -v); x.extend(x); x *= 2; x[0], x[-1] = x[-1], n; return x",
	"x = [[0] * 2] * 2; x[0][1] = n; y = [[] for _ in a]; row = y[0]; row.append(s); return x, y",
	"x = [n]; out = [x, x]; x[0] += 1; return out, x + [x.pop()]",
	"x = list(a)\nfor v in x:\n  if v == n: break\n  if v == k: continue\n  n += v\nx.append(1)\nreturn n, x",
	"x = list(a)\nfor i, v in enumerate(reversed(x)): n += i * v\nx.append(n)\nreturn x",
	"i = 0\nwhile True:\n  i += 1\n  if i > n: return i\n  if i == k: break\nreturn -i",
	"if n > k: x = a\nelif n == k: return ()\nelse: x = (n, k)\nx = list(x)\nx.append(1)\nreturn tuple(x)",
	"def f(i):\n  if i < 2: return i + k\n  x = f(i - 1)\n  return x + f(i - 2) + i\nreturn f(n)",
	"seen = []\ndef visit(v):\n  if v < len(a) and v not in seen:\n    seen.append(v)\n    visit(a[v])\nvisit(n)\nreturn seen",
	"return twice(a), twice(s), twice(twice(n)), twice(n, times=3), TABLE[n % 3], NAMES[s[0]], n in SQUARES",
	"assert n != k; (x, y), z = (n, s), a; p, q = a; return x, y, z, p, q, (n, s) < (k, s), [n, k] == list(a)",
	"return [(x, y) for x in a if x for y in range(x) if y != k], [[y for y in a if y < x] for x in a]",
}

// Snippets on which the machine may have to give up, but must not be wrong.
var hazards = []string{
	"return n << 62, -n << 62",
	"return (2 ** 62 + n) * k, 2 ** 62 + (2 ** 62 - n), 10 ** (n * k)",
	"return (-2 ** 62 * 2) // (k - 2), abs(-2 ** 62 * 2 + n), (-2 ** 62 - n, 1)",
	"return int(s), n >> k - 3, n << k - 3, pow(n, k, -3)",
	"x = list(a)\nfor v in x:\n  if v == n and len(x) < 9: x.append(0)\nreturn x",
	"x = list(a)\nfor i, v in enumerate(x):\n  if i + 1 < len(x): x[i + 1] += v\nreturn x",
	"x = list(a)\nfor u, v in zip(x, x):\n  x[-1] += u\nreturn x",
	"x = list(a)\nfor v in reversed(x):\n  x[0] += v\nreturn x",
	"if n > 2: TABLE[0].append(1)\nreturn TABLE",
	"x = frozenset(a); y = x; x |= {n}; return list(x), list(y)",
	"def f(i):\n  if i > 2: return i\nreturn f(n)",
	"return a[n > k]",
	"return s[n > k:]",
	"return -(n > k), list(range(n > k)), 'ab' * (n > k)",
	"x = list(a); z = zip(x, a); x.reverse(); return list(z)",
	"x = list(a)\nfor v in map(abs, x):\n  x[-1] += v\nreturn x",
	"return s.count(s[:n]), s.replace(s[:k], 'x'), {n: 1, k: 2}[n]",
}

func snippetRules(snippet string) string {
	return `
TABLE = [[1], [2, 3], []]
NAMES = {".": 1, "#": 2, "0": 3, "1": 4, "A": 5, "+": 6}
SQUARES = {i * i for i in range(9)}
def twice(x, times=2):
    return x * times
def work(a, s, n, k):
    ` + strings.ReplaceAll(snippet, "\n", "\n    ") + `
def moves(a, s, n, k, shown):
    return [(a, s, n, k, work(a, s, n, k))]
`
}

func snippetPosition(r *rand.Rand) game.Position {
	number, text := &typed.Type{Kind: typed.Int}, &typed.Type{Kind: typed.Str}
	tuple := typed.TypeOf(game.Coord{Kind: game.Tuple, Items: game.Ints(num.Of(1))})
	return append(ofTypes([]*typed.Type{tuple, text, number, number})(r), game.Coord{})
}

func compareSnippet(t *testing.T, snippet string) (listed, gaveUp int) {
	file, source := load(t, snippetRules(snippet))
	return compare(t, file, source, snippetPosition)
}

func TestSnippetsAgreeWithInterpreter(t *testing.T) {
	for i, snippet := range snippets {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			if listed, gaveUp := compareSnippet(t, snippet); listed == 0 || gaveUp > 0 {
				t.Errorf("%s\nthe machine listed %d positions and gave up on %d", snippet, listed, gaveUp)
			}
		})
	}
}

func TestHazardsAreNeverWrong(t *testing.T) {
	for i, snippet := range hazards {
		t.Run(fmt.Sprint(i), func(t *testing.T) { compareSnippet(t, snippet) })
	}
}

func TestEndlessLoopStops(t *testing.T) {
	file, source := load(t, "def moves(s):\n  k = 1\n  while s and k != 0:\n    k += 1\n  return []")
	ctx, meter := limit.Share(t.Context(), 1_000_000)
	defer meter.Close()
	var out game.Options
	err := machine.Compile(source, file).Moves(ctx, game.State{out.Atoms.Text([]byte("x"))}, &out)
	if !errors.Is(err, limit.ErrBudget) {
		t.Errorf("got %v, want the end of the share", err)
	}
}

func TestStuckLoopIsAFault(t *testing.T) {
	file, source := load(t, "def moves(s):\n  while s:\n    pass\n  return []")
	var out game.Options
	err := machine.Compile(source, file).Moves(t.Context(), game.State{out.Atoms.Text([]byte("x"))}, &out)
	if err == nil || !strings.Contains(err.Error(), ":2:3: this while loop never ends") {
		t.Errorf("got %v", err)
	}
}

// A large coordinate is decoded once, but equal words of two tables must not be confused.
func TestKeptCoordinates(t *testing.T) {
	file, source := load(t, "def moves(s, n):\n  return [(s, s.count('a') + n), (s[1:], n)]")
	fast := machine.Compile(source, unaided{file})
	for count := range 4 {
		var out game.Options
		for turn := range 6 {
			text := strings.Repeat("a", count+turn/3) + strings.Repeat("b", 50)
			state := game.State{out.Atoms.Text([]byte(text)), 1}
			out.Truncate(0)
			err := fast.Moves(t.Context(), state, &out)
			if err != nil || out.State(0)[0] != state[0] || out.State(0)[1] != int64(count+turn/3+1) {
				t.Fatalf("at %s: %v\n%s", text, err, listing(&out))
			}
		}
	}
}

func TestListingAllocatesNothing(t *testing.T) {
	text, err := os.ReadFile("testdata/node_kayles.star")
	if err != nil {
		t.Fatal(err)
	}
	file, source := load(t, string(text))
	var out game.Options
	fast, state := machine.Compile(source, unaided{file}).Unshared(), game.State{out.Atoms.Text([]byte("...|.#.|..."))}
	allocations := testing.AllocsPerRun(20, func() {
		out.Truncate(0)
		err = fast.Moves(t.Context(), state, &out)
	})
	if allocations > 0 || err != nil || out.Len() != 8 {
		t.Errorf("%v allocations, %d options, %v", allocations, out.Len(), err)
	}
}
