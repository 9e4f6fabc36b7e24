package api

import (
	"strings"
	"testing"
	"time"
)

// Each of these runs on another engine, and has its fault on line 3.
func TestEndlessRulesAreBlamedOnTheirLine(t *testing.T) {
	const (
		heap = "def moves(n):\n  out, k = [], 1\n"
		end  = "\n  return out\n"
	)
	s := start(time.Minute)
	for name, rules := range map[string]string{
		"compiled":     heap + "  while k <= n: out.append(n - k)" + end,
		"no option":    heap + "  while k <= n: out = []" + end,
		"wrong way":    heap + "  while k <= n:\n    out.append(n - 1)\n    k -= 1" + end,
		"by a kernel":  heap + "  while k <= n:\n    if k == 3: continue\n    out.append(n - k)\n    k += 1" + end,
		"of a list":    "def moves(a: list[int]):\n  out, i = [], 0\n  while i < len(a): out.append(a[:i])" + end,
		"in a helper":  "def f(n):\n  t = 0\n  while n > 0: t += 1\n  return t\ndef moves(n): return range(f(n))\n",
		"interpreted":  heap + "  while k <= n: out.append(len({str(k): 0}) - 1)" + end,
		"by recursion": "def moves(n): return range(f(n))\ndef f(n):\n  return f(n - 1)\n",
	} {
		for _, call := range []string{"table", "laws"} {
			_, body := ask(t, s, call, request{Rules: rules})
			isExplained := strings.Contains(body, "never ends") || strings.Contains(body, "base case")
			isMarked := strings.Contains(body, `"line":3`) || strings.Contains(body, "small case: line 3")
			if !isExplained || !isMarked {
				t.Errorf("%s, %s: %.600s", name, call, body)
			}
		}
	}
}

func TestALongLoopEnds(t *testing.T) {
	const rules = `def moves(n):
    out, k = [], 1
    while k * k * k <= 8 * 10**15:
        if k == 200000 and n > 0:
            out.append(n - 1)
        k += 1 + k // 10**6
    return out
`
	_, body := ask(t, start(time.Minute), "cell", request{Rules: rules, Position: "1"})
	if !strings.Contains(body, `"first_wins":true`) {
		t.Errorf("got %.600s", body)
	}
}
