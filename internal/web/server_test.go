package web

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/grundy/grundy/internal/web/api"
)

const subtraction = "def moves(n):\n    return [n - k for k in (1, 3, 4) if k <= n]\n"

// A request has the fields that programs may rely on.
type request struct {
	Rules    string   `json:"rules"`
	Sequence string   `json:"sequence"`
	Ranges   string   `json:"ranges"`
	Position string   `json:"position"`
	Moves    []string `json:"moves"`
	Reply    bool     `json:"reply"`
	Language string   `json:"language"`
}

func start(t *testing.T, limit time.Duration) string {
	server := httptest.NewServer(New(api.Limits{Time: limit, Memory: 256 << 20}))
	t.Cleanup(server.Close)
	return server.URL
}

// post makes a call, after adjust has altered it, and returns the status and body.
func post(t *testing.T, url string, q request, adjust ...func(*http.Request)) (int, string) {
	body, _ := json.Marshal(q)
	r, _ := http.NewRequest("POST", url, strings.NewReader(string(body)))
	r.Header.Set("Content-Type", "application/json")
	for _, change := range adjust {
		change(r)
	}
	response, err := http.DefaultClient.Do(r)
	if err != nil {
		t.Error(err)
		return 0, ""
	}
	defer response.Body.Close()
	if response.Header.Get("Content-Security-Policy") != policy {
		t.Error("the response has no Content-Security-Policy")
	}
	body, _ = io.ReadAll(response.Body)
	return response.StatusCode, string(body)
}

func TestGuards(t *testing.T) {
	url := start(t, time.Minute)
	header := func(name, value string) func(*http.Request) {
		return func(r *http.Request) { r.Header.Set(name, value) }
	}
	for name, c := range map[string]struct {
		adjust func(*http.Request)
		want   int
	}{
		"own origin":   {header("Origin", url), http.StatusOK},
		"other origin": {header("Origin", "http://other.test"), http.StatusForbidden},
		"other port":   {header("Origin", "http://127.0.0.1:1"), http.StatusForbidden},
		"null origin":  {header("Origin", "null"), http.StatusForbidden},
		"other host":   {func(r *http.Request) { r.Host = "localhost.other.test" }, http.StatusForbidden},
		"plain text":   {header("Content-Type", "text/plain"), http.StatusUnsupportedMediaType},
	} {
		if got, body := post(t, url+"/api/table", request{Rules: subtraction}, c.adjust); got != c.want {
			t.Errorf("%s: status %d, want %d: %.200s", name, got, c.want, body)
		}
	}
	large := request{Rules: strings.Repeat("#", 1<<20)}
	if got, _ := post(t, url+"/api/table", large); got != http.StatusRequestEntityTooLarge {
		t.Errorf("a large request has status %d", got)
	}
}

func TestCalls(t *testing.T) {
	url := start(t, time.Minute)
	for _, c := range []struct {
		call string
		q    request
		want string
	}{
		{"table", request{Rules: subtraction, Ranges: "5"}, `"cells":[{"position":"5","entry":"3"}]`},
		{"table", request{Rules: subtraction, Ranges: "0..10^30"}, "at most 10000 positions"},
		{"table", request{Rules: "def moves(n):\n    return [n // 0]\n"}, `"line":2`},
		{"laws", request{Rules: subtraction}, `"period":7`},
		{"emit", request{Rules: subtraction, Language: "go"}, "package main"},
		{"cell", request{Rules: subtraction, Position: "7"}, `"first_wins":false`},
		{"play", request{Rules: subtraction, Position: "5", Moves: []string{"take 1"}, Reply: true}, `"position":["0"],"over":true`},
		{"play", request{Rules: subtraction, Position: "5", Moves: []string{"take 2"}}, `{"message":`},
		{"guess", request{Sequence: strings.Repeat("L W W ", 12)}, `"next":["L","W","W",`},
		{"guess", request{Sequence: "3 1 4"}, `"reason":"too few terms`},
	} {
		if _, body := post(t, url+"/api/"+c.call, c.q); !strings.Contains(body, c.want) {
			t.Errorf("%s %+v: got %.400s, want %s", c.call, c.q, body, c.want)
		}
	}
}

// The server has no time limit here, so only the client's leaving can end the work.
func TestAbandonedCallFreesItsGame(t *testing.T) {
	const rules = "def moves(*heaps):\n    while heaps[0] == 1000: sum(range(10**18))\n    return []\n"
	ctx, abandon := context.WithCancel(t.Context())
	ended := make(chan struct{})
	handler := New(api.Limits{Memory: 256 << 20})
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/api/cell" {
			defer close(ended)
			time.AfterFunc(50*time.Millisecond, abandon)
		}
		handler.ServeHTTP(w, r)
	}))
	defer server.Close()

	body, _ := json.Marshal(request{Rules: rules, Position: "1000"})
	r, _ := http.NewRequestWithContext(ctx, "POST", server.URL+"/api/cell", bytes.NewReader(body))
	r.Header.Set("Content-Type", "application/json")
	if _, err := http.DefaultClient.Do(r); !errors.Is(err, context.Canceled) {
		t.Fatalf("the call ended with %v", err)
	}
	<-ended
	status, answer := post(t, server.URL+"/api/table", request{Rules: rules, Ranges: "0..5"})
	if status != http.StatusOK || strings.Contains(answer, "stopped") {
		t.Errorf("the next call on the game: status %d: %s", status, answer)
	}
}
