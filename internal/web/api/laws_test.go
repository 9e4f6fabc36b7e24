package api

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/grundy/grundy"
)

func TestAStrategyHasItsOwnEvidence(t *testing.T) {
	got := answerTo[strategyJSON](t, start(time.Minute), "strategy", request{Rules: subtraction})
	if got.Evidence != grundy.Proved || !strings.Contains(got.Rule, "From a win") {
		t.Errorf("got %+v", got)
	}
}

func TestAWhileLoopUpToAMinimumIsProved(t *testing.T) {
	const rules = `def moves(n):
    options = []
    k = 1
    while k <= min(n, 4):
        options.append(n - k)
        k += 1
    return options
`
	for _, law := range answerTo[[]lawJSON](t, start(time.Minute), "laws", request{Rules: rules}) {
		if law.Evidence != grundy.Proved {
			t.Errorf("%s", law.Explanation)
		}
	}
}

func TestALawOfTheTakeSaysWhatItCounts(t *testing.T) {
	const rules = "def moves(n, k):\n    return [(n - t, k) for t in range(1, min(n, k) + 1)]\n"
	laws := answerTo[[]lawJSON](t, start(time.Minute), "laws", request{Rules: rules})
	if got := laws[len(laws)-1].Statement; !strings.Contains(got, "take from the first coordinate") {
		t.Errorf("got %q", got)
	}
}

func TestMessagesNameNoFile(t *testing.T) {
	const splitting = "def moves(n):\n    return [split(k, n - 1 - k) for k in range(n)]\n"
	s := start(time.Minute)
	for want, q := range map[string]request{
		"this game has no take":      {Rules: splitting, Of: grundy.Take},
		"this is a misère game":      {Rules: "misere = True\n" + subtraction, Of: grundy.Value},
		"there is no function moves": {Rules: "x = 1\n"},
		"line 2: ":                   {Rules: "def moves(n):\n    return [n // 0]\n"},
	} {
		if _, body := ask(t, s, "table", q); !strings.Contains(body, `"message":"`+want) {
			t.Errorf("got %.300s, want %q", body, want)
		}
	}
	const plain = "the rules fail: see the rules"
	if got := newProblem(errors.New(plain)).Message; got != plain {
		t.Errorf("got %q", got)
	}
}
