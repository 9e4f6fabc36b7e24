package api

import (
	"strings"
	"testing"
	"time"
)

func TestDrawsAndLeadsAreMarked(t *testing.T) {
	const (
		scored = "def moves(n):\n    return [gain(-1, n - 1)] if n else []\n"
		drawn  = "def moves(n):\n    return [DRAW, LOSS]\n"
	)
	s := start(time.Minute)
	for _, c := range []struct {
		call string
		q    request
		want string
	}{
		{"table", request{Rules: scored}, `"leads":true`},
		{"play", request{Rules: scored, Position: "3", Moves: []string{"take 1"}}, `"lead":"-1"`},
		{"play", request{Rules: drawn, Position: "3"}, `"draw":true`},
		{"play", request{Rules: drawn, Position: "3", Moves: []string{"lose"}}, `"first_wins":true`},
	} {
		if _, body := ask(t, s, c.call, c.q); !strings.Contains(body, c.want) {
			t.Errorf("%s of %+v gives %.300s; want %s", c.call, c.q, body, c.want)
		}
	}
}
