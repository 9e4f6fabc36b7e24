package api

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/grundy/grundy"
	"github.com/grundy/grundy/internal/limit"
)

func TestAStrategyHasItsOwnEvidence(t *testing.T) {
	got := answerTo[strategyJSON](t, start(time.Minute), "strategy", request{Rules: subtraction})
	if got.Evidence != grundy.Proved || !strings.Contains(got.Rule, "From a win") {
		t.Errorf("got %+v", got)
	}
}

func TestWhatFitsButIsNotTrustedIsAConjecture(t *testing.T) {
	const (
		rules = `def moves(n):
    is_rare = n > 0 and n % 1009 == 0 and n % 1013 == 0 and n % 1019 == 0
    return [n - k for k in (1, 2) if k <= n] + ([n - 3] if is_rare else [])
`
		work = 200_000_000 // which stands for the time limit
	)
	s := New(Limits{Memory: 4 << 30})
	ctx, meter := limit.Share(t.Context(), work)
	defer meter.Close()
	body, _ := json.Marshal(request{Rules: rules})
	if reply := s.Call(ctx, "laws", bytes.NewReader(body)); reply.Status != statusNoAnswer {
		t.Fatalf("laws gives %s", reply.Body)
	}
	got := answerTo[[]conjectureJSON](t, s, "conjectures", request{Rules: rules})
	if len(got) == 0 || !strings.Contains(got[0].Statement, "n % 3") || !strings.Contains(got[0].Doubt, "line 3") {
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
