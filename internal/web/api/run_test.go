package api

import (
	"strings"
	"testing"
	"time"

	"github.com/grundy/grundy"
)

const winnerOfEach = subtraction + `def main():
    for _ in range(int(input())):
        print(wins(int(input())))
`

func TestRun(t *testing.T) {
	s := start(time.Minute)
	for input, want := range map[string]grundy.Evidence{
		"2\n7\n8\n":                 grundy.Computed,
		"\ufeff2\r\n7\r\n8":         grundy.Computed,
		"2\n7\n70000000000000001\n": grundy.Proved,
	} {
		got := answerTo[runJSON](t, s, "run", request{Rules: winnerOfEach, Input: input})
		if got.Output != "False\nTrue\n" || got.Evidence != want || got.Stopped != nil {
			t.Errorf("%q gives %+v", input, got)
		}
	}
}

func TestABadInputKeepsTheOutputAndNamesBothLines(t *testing.T) {
	got := answerTo[runJSON](t, start(time.Minute), "run", request{Rules: winnerOfEach, Input: "2\n7\neight\n"})
	if got.Output != "False\n" || got.Stopped == nil {
		t.Fatalf("got %+v", got)
	}
	if got.Stopped.Line != 5 || !strings.Contains(got.Stopped.Message, "line 3 of the input") {
		t.Errorf("got %+v", got.Stopped)
	}
}

func TestEndlessOutputIsCut(t *testing.T) {
	const rules = subtraction + "def main():\n    while True:\n        print('won' * 100, wins(3))\n"
	got := answerTo[runJSON](t, start(time.Minute), "run", request{Rules: rules})
	if len(got.Output) != maxOutput || !got.Cut || got.Stopped != nil {
		t.Errorf("got %d bytes; cut: %v; stopped: %+v", len(got.Output), got.Cut, got.Stopped)
	}
}

// The game in which laws are sought is held, as if by a search that never ends.
func TestAProblemDoesNotWaitForTheLaws(t *testing.T) {
	s := start(time.Minute)
	s.games.lookup(gameKey{studying, winnerOfEach}).turn <- struct{}{}
	q := request{Rules: winnerOfEach, Input: "1\n7\n", Language: "python", By: "search"}
	if got := answerTo[runJSON](t, s, "run", q); got.Output != "False\n" {
		t.Errorf("run gives %+v", got)
	}
	got := answerTo[submissionJSON](t, s, "submission", q)
	if !strings.Contains(got.Source, "def main") || !strings.HasPrefix(got.Notes[0], "wins: searched") {
		t.Errorf("the submission is %+v", got)
	}
}

func TestAProblemIsNotBlamedForMadeUpGraphs(t *testing.T) {
	const rules = `def moves(at, edges):
    return [(to, edges) for to in edges[at]]
def main():
    print(wins(1, [[], [0]]))
`
	s := start(time.Minute)
	_, body := ask(t, s, "laws", request{Rules: rules})
	if !strings.Contains(body, `"unknown":true`) || strings.Contains(body, `"line"`) {
		t.Errorf("laws gives %s", body)
	}
	if got := answerTo[runJSON](t, s, "run", request{Rules: rules}); got.Output != "True\n" {
		t.Errorf("run gives %+v", got)
	}
}
