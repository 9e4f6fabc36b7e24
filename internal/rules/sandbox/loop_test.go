package sandbox

import (
	"errors"
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/limit"
)

const loopWork = 3_000_000

func TestEndlessLoopsAreFound(t *testing.T) {
	const setup = "n, k, t, out, a = 5, 1, 0, [], [1, 2]\n"
	for loop, want := range map[string]string{
		"while k <= n: out.append(n - k)":                                "the same k and n",
		"while k <= n: out.append(tuple(sorted(a)))":                     "the same k and n",
		"while k <= n: pass":                                             "the same k and n",
		"while k <= n:\n  out += [split(t, n - t)]\n  t += 1":            "the same k and n",
		"while k <= n:\n  t += 1\n  if t % 2: out.append(t)":             "the same k and n",
		"while k <= n:\n  if k == 3: continue\n  k += 1":                 "the same k and n",
		"while k <= n: k = (k + 1) % 5":                                  "the same k and n",
		"while n >= 0: n //= 2":                                          "the same n",
		"while a: out.append(a[-1])":                                     "the same a",
		"while k < len(a):\n  b = list(a)\n  b[k] -= 1\n  out.append(b)": "the same a and k",
		"while k <= n:\n  if any(x > n for x in a): last = k\n  t += k":  "the same k and n",
		"while k <= n:\n  for x in a: b = x\n  out.append({k: 'x'})":     "the same k and n",
		"while True:\n  if k > n: break\n  out.append(k)":                "never reaches a break",
		"while k <= n:\n  out.append(n - k)\n  k -= 1":                   "k only moves away",
		"while n > 0 and k < 9:\n  if n % 2: out.append(n)\n  n += 2":    "n only moves away",
		"while t < 300:\n  t += 1\n  while t == 200: out.append(divmod)": "the same t",
	} {
		_, _, err := spend(t.Context(), function(t, setup+loop), loopWork)
		if err == nil || limit.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", loop, err, want)
		}
	}
}

// In each of these, what the test reads stays the same for a thousand turns.
func TestSlowLoopsAreNotCalledEndless(t *testing.T) {
	const setup = "k, t, out, a = 0, 0, [], []\n"
	for _, loop := range []string{
		"while k < 2:\n  t += 1\n  k = t // 1000",
		"while k < 2:\n  t += 1\n  if t > 1000: k += 1",
		"while True:\n  t += 1\n  if t > 1000: break",
		"while True:\n  out.append(0)\n  if len(out) > 1000: return 1",
		"while True:\n  t += 1\n  u = t\n  v = u\n  if v > 1000: break",
		"while k < 2:\n  t += 1\n  for _ in range(t // 1000): k += 1",
		"while k < 2:\n  t += 1\n  k, _ = divmod(t, 1000)",
		"while k <= 5:\n  t += 1\n  k -= 1\n  if t > 1000: k = 9",
		"while k <= 5:\n  k -= 1\n  if k < -1000: break",
		"while k <= t + 1000:\n  k -= 1\n  t -= 2",
		"b = a\nwhile not a:\n  t += 1\n  b += [0] * (t // 1000)",
		"a = [out]\nwhile not a[0]:\n  t += 1\n  out.extend([0] * (t // 1000))",
		"while not a:\n  t += 1\n  b = a if t > 1000 else out\n  b.append(0)",
		"def done(): return t > 1000\nwhile not done(): t += 1",
		"def step(x, t): x += [0] * (t // 1000)\nwhile not a:\n  t += 1\n  u = step(a, t)",
		"items = iter([0] * 1000 + [1])\nwhile not next(items): pass",
		"def ones():\n  while True: yield 1\nitems = ones()\nfor _ in range(1000): next(items)",
	} {
		if _, _, err := spend(t.Context(), function(t, setup+loop), loopWork); err != nil {
			t.Errorf("%q: %v", loop, err)
		}
	}
}

func TestALoopThatMayYetEndIsOnlyStopped(t *testing.T) {
	_, _, err := spend(t.Context(), function(t, "k = 1\nwhile k != 10**15: k += 1"), loopWork)
	if !errors.Is(err, limit.ErrBudget) {
		t.Errorf("got %v", err)
	}
}
