package api

import (
	"encoding/json"
	"strings"
	"testing"
	"time"
)

// answerTo makes a call that must succeed, and decodes its answer.
func answerTo[T any](t *testing.T, s *Service, call string, q request) (answer T) {
	t.Helper()
	status, body := ask(t, s, call, q)
	if status != statusOK {
		t.Fatalf("%s: status %d: %s", call, status, body)
	}
	if err := json.Unmarshal([]byte(body), &answer); err != nil {
		t.Fatalf("%s: %v", call, err)
	}
	return answer
}

func listExamples(t *testing.T) (list []example) {
	if err := json.Unmarshal(Examples().Body, &list); err != nil {
		t.Fatal(err)
	}
	return list
}

func TestEachExampleWorksInEveryCall(t *testing.T) {
	for _, e := range listExamples(t) {
		t.Run(e.Title, func(t *testing.T) {
			t.Parallel()
			s := New(Limits{Time: time.Minute, Memory: 4 << 30})
			q := request{Rules: e.Rules, Input: e.Input, Language: "cpp"}
			cells := answerTo[tableJSON](t, s, "table", q).Cells
			q.Position = cells[len(cells)-1].Position
			answerTo[any](t, s, "cell", q)
			answerTo[any](t, s, "play", q)
			if got := answerTo[bool](t, s, "problem", q); got != (e.Input != "") {
				t.Errorf("it is a problem file: %v, and its sample input is %q", got, e.Input)
			}
			if e.Input != "" {
				checkProblem(t, s, q)
			}
			if !strings.Contains(e.Rules, "no law is found") { // as its comment warns, which takes long to see
				checkLaws(t, s, q)
			}
		})
	}
}

func checkProblem(t *testing.T, s *Service, q request) {
	if ran := answerTo[runJSON](t, s, "run", q); ran.Output == "" || ran.Stopped != nil {
		t.Errorf("run gives %+v", ran)
	}
	got := answerTo[submissionJSON](t, s, "submission", q)
	if len(got.Notes) != 1 || !strings.Contains(got.Notes[0], "by a proved law") {
		t.Errorf("the submission has the notes %q", got.Notes)
	}
}

func checkLaws(t *testing.T, s *Service, q request) {
	answerTo[[]lawJSON](t, s, "laws", q)
	if source := answerTo[string](t, s, "emit", q); !strings.Contains(source, "int main") {
		t.Errorf("the code is %q", source)
	}
	if got := answerTo[strategyJSON](t, s, "strategy", q); got.Lesson == "" {
		t.Errorf("the strategy is %+v", got)
	}
	answerTo[[]conjectureJSON](t, s, "conjectures", q)
}
