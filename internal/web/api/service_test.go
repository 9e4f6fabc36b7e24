package api

import (
	"bytes"
	"encoding/json"
	"strings"
	"sync"
	"testing"
	"time"
)

const subtraction = "def moves(n):\n    return [n - k for k in (1, 3, 4) if k <= n]\n"

func start(limit time.Duration) *Service {
	return New(Limits{Time: limit, Memory: 256 << 20})
}

// ask makes a call, and returns the status and body of its reply.
func ask(t *testing.T, s *Service, call string, q request) (int, string) {
	body, _ := json.Marshal(q)
	reply := s.Call(t.Context(), call, bytes.NewReader(body))
	return reply.Status, string(reply.Body)
}

func TestBadRequestsAreRefused(t *testing.T) {
	s := start(time.Minute)
	for _, c := range []struct {
		call, body string
		want       int
	}{
		{"tables", "{}", statusNoCall},
		{"table", "{", statusMalformed},
		{"table", strings.Repeat(" ", maxRequest) + "{}", statusTooLarge},
	} {
		if reply := s.Call(t.Context(), c.call, strings.NewReader(c.body)); reply.Status != c.want {
			t.Errorf("%s %.10q has status %d, want %d: %s", c.call, c.body, reply.Status, c.want, reply.Body)
		}
	}
}

func TestTwentyRunawaysAtOnce(t *testing.T) {
	s := start(300 * time.Millisecond)
	runaways := []string{
		"def moves(n):\n    while n != -1:\n        n += 1\n",
		"def moves(n):\n    return [[0] * 100000 for k in range(10**12)]\n",
		"def moves(n):\n    return list(range(10**10))\n",
		"def moves(n):\n    return [n + 1]\n",
	}
	var calls sync.WaitGroup
	for i := range 20 {
		calls.Go(func() {
			call := []string{"table", "laws", "emit"}[i%3]
			status, body := ask(t, s, call, request{Rules: runaways[i%len(runaways)], Language: "go"})
			if status != statusNoAnswer || !strings.HasPrefix(body, `{"message":`) {
				t.Errorf("%s of runaway %d: status %d: %.200s", call, i%len(runaways), status, body)
			}
		})
	}
	calls.Wait()
	if status, body := ask(t, s, "table", request{Rules: subtraction, Ranges: "0..5"}); status != statusOK {
		t.Errorf("after the runaways: status %d: %s", status, body)
	}
}
