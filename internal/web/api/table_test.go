package api

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/grundy/grundy"
)

func TestTables(t *testing.T) {
	const (
		heaps = "def moves(a: list[int]):\n    return [a[:i] + a[i+1:] for i in range(len(a)) if a[i] > 1]\n" +
			"def domain(a):\n    return all(x >= 1 for x in a)\n"
		flips = "def moves(s: str):\n" +
			"    return [s[:i] + '--' + s[i+2:] for i in range(len(s) - 1) if s[i:i+2] == '++']\n"
		stepped = "def moves(n: int, steps: list[int]):\n    return [(n - k, steps) for k in steps if 0 < k <= n]\n"
		three   = "def moves(a, b, c):\n    return [(k, b, c) for k in range(a)] + [(a, k, k) for k in range(b)]\n"
		anyMany = "def moves(*heaps):\n    return [heaps[1:]] if heaps and heaps[0] else []\n"
		pair    = "def moves(p):\n    a, b = p\n    return [(k, b) for k in range(a)]\n"
		graph   = "def moves(at: int, paths: list[list[int]]):\n    return [(to, paths) for to in paths[at]]\n"
		splits  = "def moves(n):\n    return [split(k, n - k) for k in range(1, n)]\n"
		late    = "def moves(n):\n    return [n - 1 + 0 // (100 - n)] if n else []\n"
	)
	s := start(time.Minute)
	for name, c := range map[string]struct {
		q    request
		want string
	}{
		"a line":              {request{Rules: subtraction}, `"ranges":"0..119"`},
		"lists":               {request{Rules: heaps}, `"ranges":"1..4","length":"1..4","meanings":["the items"]`},
		"a list's cases":      {request{Rules: heaps}, `"axes":[],"cells":[{"position":"(1)","entry":"0"},`},
		"groups":              {request{Rules: heaps}, `"groups":[{"heading":"Length 1","count":4},`},
		"only the domain":     {request{Rules: heaps, Ranges: "0..1", Length: "2"}, `"count":1}],"total":1,`},
		"none in the domain":  {request{Rules: heaps, Ranges: "0"}, `"cells":[]`},
		"a cut view":          {request{Rules: heaps, Ranges: "1..101", Length: "2"}, `"count":10000}],"total":10201`},
		"too many lists":      {request{Rules: heaps, Length: "1..12"}, "narrow its ranges or lengths"},
		"two lengths":         {request{Rules: heaps, Length: "1 2"}, "in Length, type one range"},
		"a wrong length":      {request{Rules: heaps, Length: "x"}, `in Length, range \"x\"`},
		"strings":             {request{Rules: flips, Ranges: "0..9"}, `{"position":"++","entry":"1"}`},
		"only their letters":  {request{Rules: flips}, `{"heading":"Length 2","count":4}`},
		"lists and integers":  {request{Rules: stepped}, `"meanings":["the items","n"]`},
		"three integers":      {request{Rules: three}, `"groups":[{"heading":"a = 0","count":64},`},
		"a slice of three":    {request{Rules: three, Ranges: "1 0..2 0..3"}, `"axes":[{"name":"b",`},
		"any heaps":           {request{Rules: anyMany}, `"heading":"Length 2"`},
		"a box of heaps":      {request{Rules: anyMany, Ranges: "0..2 0..2"}, `"name":"coordinate 2"`},
		"a box of items":      {request{Rules: pair, Ranges: "0..2 0..2"}, `{"position":"2,2","entry":"2"}`},
		"a grid of two items": {request{Rules: heaps, Ranges: "1..2 1..3"}, `{"position":"2,3","entry":"0"}`},
		"lists that fail":     {request{Rules: graph}, `or type one position under Ask and play","line":2`},
		"a late fault":        {request{Rules: late}, `"line":2`},
		"a stale length":      {request{Rules: subtraction, Length: "x"}, `"ranges":"0..119"`},
		"spaces":              {request{Rules: subtraction, Ranges: " 0 .. 20"}, `"count":21`},
		"commas":              {request{Rules: three, Ranges: "0..5, 0..6,1"}, `"count":7`},
		"a range too many":    {request{Rules: subtraction, Ranges: "0..5 0..5"}, `0..119, but you typed 2"}`},
		"a range too few":     {request{Rules: three, Ranges: "0..5"}, "one range for each of a, b, c"},
		"all quantities":      {request{Rules: subtraction}, `"quantities":["value","outcome","take"]`},
		"no take":             {request{Rules: splits}, `"quantities":["value","outcome"]`},
		"no value":            {request{Rules: "misere = True\n" + subtraction}, `"quantities":["outcome","take"]`},
	} {
		if _, body := ask(t, s, "table", c.q); !strings.Contains(body, c.want) {
			t.Errorf("%s: got %.200s ... %s; want %s", name, body, body[max(len(body)-300, 0):], c.want)
		}
	}
}

func TestASlowGameGetsASmallerTable(t *testing.T) {
	const slow = "def start(n):\n    return (n, 0)\n" +
		"def moves(n, used):\n    return [(n, used | 1 << k) for k in range(n) if not used >> k & 1]\n"
	_, body := ask(t, start(time.Minute), "table", request{Rules: slow})
	if !strings.Contains(body, `"position":"11"`) || strings.Contains(body, "stopped") {
		t.Errorf("got %s; want a whole table that reaches 11", body)
	}
}

func TestOnePositionIsNotCountedInThePlural(t *testing.T) {
	g, err := grundy.Inline(t.Context(), "[n + 1]")
	if err != nil {
		t.Fatal(err)
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = table(ended, g, request{Ranges: "5"})
	if err == nil || !strings.Contains(err.Error(), "stops at its only position") {
		t.Errorf("got %v, want a table that stops at its only position", err)
	}
}
