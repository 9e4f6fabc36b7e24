package grundy_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/grundy/grundy"
	"github.com/grundy/grundy/internal/limit"
)

const additiveRules = "def moves(n, a, b):\n    return [(n - s, a, b) for s in (a, b, a + b) if s <= n]\n"

// lawsWithin seeks the laws of a fresh game with so much work, and returns all
// that is said of them and the work that it took.
func lawsWithin(t *testing.T, rules string, options grundy.LawOptions, work limit.Work) (string, limit.Work, error) {
	g, err := grundy.Builtin(rules)
	if err != nil {
		g = parseRules(t, rules)
	}
	ctx, meter := limit.Share(t.Context(), work)
	defer meter.Close()
	laws, err := g.Laws(ctx, options)
	var said strings.Builder
	for _, l := range laws {
		fmt.Fprintln(&said, l, l.Evidence())
		if !strings.Contains(rules, "def start") { // scattered positions cost more or less once they are restored
			fmt.Fprintln(&said, l.CheckedTo())
		}
	}
	return said.String(), meter.Spent(), err
}

func TestShortSearchesReachTheLawsOfALongOne(t *testing.T) {
	for name, c := range map[string]struct {
		rules string
		of    grundy.Quantity
		set   map[string]int64
		// mostLeft is the percentage of the work that the last run may take. It must guess and prove its law again.
		mostLeft limit.Work
	}{
		"a long period":     {additiveRules, grundy.Value, map[string]int64{"a": 20, "b": 41}, 50},
		"every quantity":    {additiveRules, "", map[string]int64{"a": 20, "b": 41}, 80},
		"a code":            {"0.127", grundy.Value, nil, 70},
		"a code of 3 heaps": {"0.3F", grundy.Value, nil, 100},
		"a row ended by work": {
			"def moves(n):\n    return [n - k for k in range(1, n + 1) if n % k == 0]\n",
			grundy.Value, nil, 100,
		},
		"a box ended by work": {
			"def moves(a, b):\n    return [(a - k, b) for k in range(1, a + 1) if b % k == 0] + [(a, y) for y in range(b)]\n",
			grundy.Outcome, nil, 100,
		},
		"a start": {
			"def start(n):\n    return (n, max(n - 1, 0))\n" +
				"def moves(n, most):\n    return [(n - k, k) for k in range(1, min(n, most) + 1)]\n",
			grundy.Outcome, nil, 100,
		},
	} {
		t.Run(name, func(t *testing.T) {
			options := grundy.LawOptions{Of: c.of, Set: c.set}
			want, whole, err := lawsWithin(t, c.rules, options, limit.Unlimited)
			if err != nil {
				t.Fatal(err)
			}
			options.Checkpoint.Path = filepath.Join(t.TempDir(), "saved")
			for _, percent := range []limit.Work{10, 30, 80} {
				_, _, err := lawsWithin(t, c.rules, options, whole*percent/100)
				if err != nil && !errors.Is(err, grundy.ErrUnknown) {
					t.Fatal(err)
				}
			}
			got, rest, err := lawsWithin(t, c.rules, options, limit.Unlimited)
			if got != want || err != nil {
				t.Errorf("got %s%v, want %s", got, err, want)
			}
			if rest >= whole*c.mostLeft/100 {
				t.Errorf("the last run took %d units of work, and the whole search takes %d", rest, whole)
			}
		})
	}
}

func TestPausesToSaveChangeNoLaw(t *testing.T) {
	options := grundy.LawOptions{Set: map[string]int64{"a": 20, "b": 41}}
	want, _, _ := lawsWithin(t, additiveRules, options, limit.Unlimited)
	options.Checkpoint = grundy.Checkpoint{Path: filepath.Join(t.TempDir(), "saved"), Every: 5 * time.Millisecond}
	if got, _, err := lawsWithin(t, additiveRules, options, limit.Unlimited); got != want || err != nil {
		t.Errorf("got %s%v, want %s", got, err, want)
	}
}

func TestCheckpointOfLawsBelongsToOneSearch(t *testing.T) {
	const tooLittle = 1_000_000
	options := grundy.LawOptions{Of: grundy.Value, Set: map[string]int64{"a": 20, "b": 41}}
	options.Checkpoint.Path = filepath.Join(t.TempDir(), "saved")
	if _, _, err := lawsWithin(t, additiveRules, options, tooLittle); !strings.Contains(fmt.Sprint(err), "goes on from") {
		t.Fatalf("a search that was cut short: %v", err)
	}
	saved := must(os.ReadFile(options.Checkpoint.Path))
	refused := func(what, rules string, options grundy.LawOptions) {
		_, _, err := lawsWithin(t, rules, options, tooLittle)
		isKept := string(must(os.ReadFile(options.Checkpoint.Path))) == string(saved)
		if !strings.Contains(fmt.Sprint(err), "checkpoint of another") || !isKept {
			t.Errorf("with %s: %v", what, err)
		}
	}
	refused("other rules", strings.Replace(additiveRules, "a + b", "a + b + 1", 1), options)
	options.Set["a"]++
	refused("another setting", additiveRules, options)

	options.Checkpoint.Path = filepath.Join(t.TempDir(), "no folder", "saved")
	if _, _, err := lawsWithin(t, additiveRules, options, tooLittle); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("with a bad path: %v", err)
	}
}
