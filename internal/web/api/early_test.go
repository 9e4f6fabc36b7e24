package api

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/grundy/grundy"
)

func TestEarlyLaws(t *testing.T) {
	for name, c := range map[string]struct {
		rules string
		want  []grundy.Quantity
	}{
		"Fibonacci Nim": {
			"def domain(n): return n >= 2\ndef start(n): return (n, n - 1)\n" +
				"def moves(n, limit): return [(n - k, 2 * k) for k in range(1, min(n, limit) + 1)]\n",
			[]grundy.Quantity{grundy.Outcome, grundy.Take},
		},
		"no known law": {"def moves(n): return [n - k * k for k in range(1, isqrt(n) + 1)]\n", nil},
		"endless loop": {"def moves(n):\n    while n >= 0:\n        n += 1\n    return []\n", nil},
	} {
		t.Run(name, func(t *testing.T) {
			body, _ := json.Marshal(request{Rules: c.rules})
			reply := New(Limits{Memory: 1 << 30}).Call(t.Context(), "early-laws", strings.NewReader(string(body)))
			var found []lawJSON
			if err := json.Unmarshal(reply.Body, &found); err != nil {
				t.Fatalf("%v in %s", err, reply.Body)
			}
			var got []grundy.Quantity
			for _, l := range found {
				got = append(got, l.Of)
				if l.Evidence != grundy.Proved {
					t.Errorf("%q is only %s", l.Statement, l.Evidence)
				}
			}
			if !slices.Equal(got, c.want) {
				t.Errorf("got laws of %v, want %v", got, c.want)
			}
		})
	}
}
