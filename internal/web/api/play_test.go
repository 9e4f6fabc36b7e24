package api

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"
)

// playRules are games of every kind of position and move.
var playRules = map[string]string{
	"kayles": "def moves(n):\n    return [split(a, n - k - a) for k in (1, 2) for a in range(n - k + 1)]\n",
	"pluses": `def moves(s): return [s[:i] + "--" + s[i+2:] for i in range(len(s) - 1) if s[i:i+2] == "++"]`,
	"erase":  "def moves(s: str):\n    return [s[:i] + s[i+1:] for i in range(len(s))]\n",
	"cut":    "def moves(s: str):\n    return [split(s[:i], s[i+1:]) for i in range(len(s))]\n",
	"scored": "def moves(s: str, k: int):\n" +
		"    return [gain(p, (s[:i] + s[i+1:], k)) for i in range(len(s)) for p in (0, -k)] + [gain(0), gain(1)]\n",
	"words": "def moves(a: list[str]):\n    return [a[:i] + a[i+1:] for i in range(len(a))]\n",
	"heaps": "def moves(a: list[int]):\n" +
		"    return [a[:i] + (k,) + a[i+1:] for i in range(len(a)) for k in range(a[i])]\n",
	"wythoff": "def moves(a, b):\n" +
		"    return [(a - i, b - j) for i in range(a + 1) for j in range(b + 1) if (i == j) != (i * j == 0)]\n",
	"fibonacci": "def domain(n):\n    return n >= 2\ndef start(n):\n    return (n, n - 1)\n" +
		"def moves(n, most):\n    return [(n - k, 2 * k) for k in range(1, min(n, most) + 1)]\n",
	"data":    "def moves(n: int, takes: list[int]):\n    return [(n - k, takes) for k in takes if k <= n]\n",
	"endings": "def moves(n, *, player):\n    return [n - 1 - player, LOSS, DRAW] if n > 1 else [WIN, LOSS]\n",
	"circle":  "endless = DRAW\ndef moves(n):\n    return [(n + 1) % 2]\n",
	"halves":  "def domain(n):\n    return n > 0\ndef moves(n):\n    return [n // 2] * (1 - 1 // n)\n",
	"misere":  "misere = True\ndef moves(n):\n    return [n - k for k in (1, 2) if k <= n]\n",
	"squares": "def moves(n):\n    return [n - k * k for k in range(1, isqrt(n) + 1)]\n",
}

// takeTurn makes a call that must succeed.
func takeTurn(t *testing.T, s *Service, call string, q request) (play playJSON) {
	t.Helper()
	status, body := ask(t, s, call, q)
	if err := json.Unmarshal([]byte(body), &play); err != nil || status != statusOK {
		t.Fatalf("%s of %q after %q: status %d: %.300s", call, q.Position, q.Moves, status, body)
	}
	return play
}

// randomBoard returns a quoted string of pieces that mean something in a typed move.
func randomBoard(random *rand.Rand) string {
	pieces := []string{"+", "+", ",", ":", " ", `"`, "'", "1", "0", "(", "]", "-", "^", "x", `\`, " for 1", "...", "$1"}
	board := ""
	for range 1 + random.IntN(4) {
		board += pieces[random.IntN(len(pieces))]
	}
	return fmt.Sprintf("%q", board)
}

func TestEveryListedMoveCanBePlayed(t *testing.T) {
	s, random := start(time.Minute), rand.New(rand.NewPCG(1, 16))
	starts := [][2]string{
		{"kayles", "7 3"}, {"pluses", "++++++"}, {"erase", "nothings"}, {"heaps", "3 1 2"}, {"wythoff", "3,4 + 1,1"},
		{"heaps", "2" + strings.Repeat(" 0", 120)}, {"fibonacci", "12"}, {"data", "9,[1,2,3,100,200,300,400,500]"},
		{"endings", "5"}, {"circle", "0"}, {"misere", "3 2"},
	}
	for range 12 {
		starts = append(starts,
			[2]string{"erase", randomBoard(random)},
			[2]string{"cut", randomBoard(random)},
			[2]string{"scored", randomBoard(random) + ",2"},
			[2]string{"words", "[" + randomBoard(random) + "," + randomBoard(random) + ",win]"})
	}
	for _, c := range starts {
		q := request{Rules: playRules[c[0]], Position: c[1]}
		for range 3 {
			play := takeTurn(t, s, "play", q)
			if play.Over {
				break
			}
			moves := slices.Concat(play.Options, play.Answer.Moves)
			for _, move := range moves {
				checkMove(t, s, q, play, move)
			}
			q.Moves = append(q.Moves, moves[random.IntN(len(moves))].Text)
		}
	}
}

// checkMove plays a listed move by a click, by its words and after a reload, and checks how it was ranked.
func checkMove(t *testing.T, s *Service, q request, before playJSON, move moveJSON) {
	t.Helper()
	after := func(text string) playJSON {
		next := q
		next.Moves = append(slices.Clip(q.Moves), text)
		return takeTurn(t, s, "play", next)
	}
	clicked := after(move.Text)
	saved := clicked.Played[len(q.Moves)]
	if !strings.HasSuffix(saved.Words, move.Words) {
		t.Errorf("at %q, %q is played as %q", before.Position, move.Words, saved.Words)
	}
	for _, text := range []string{move.Words, saved.Text} {
		if other := after(text); !slices.Equal(other.Position, clicked.Position) || other.Lead != clicked.Lead {
			t.Errorf("at %q, %q leads to %q, not %q", before.Position, text, other.Position, clicked.Position)
		}
	}
	wins := !clicked.Answer.FirstWins && !clicked.Answer.Draw
	isOther := slices.Contains(before.Options, move) && !move.Best && !slices.Contains(before.Answer.Moves, move)
	if wins && isOther && before.Answer.Complete && before.Lead == "" {
		t.Errorf("at %q, %q wins but is not starred", before.Position, move.Words)
	}
}

func TestTurns(t *testing.T) {
	s := start(time.Minute)
	for _, c := range []struct{ game, position, moves, want string }{
		{"kayles", "7+7", "", `"position":["7","7"]`},
		{"kayles", "7, 12, 30", "", `one number, n; a sum is typed with spaces, as in 7 12 30"}`},
		{"kayles", "seven", "", `\"seven\" is not a number, as the rules need for n"}`},
		{"heaps", "1,x", "", `\"x\" is not a number, as the rules need for a"}`},
		{"halves", "0", "", `{"message":"0 is outside the game's domain, and the rules fail there"}`},
		{"kayles", "7 12 30", "1: take 1", `"position":["0","6","12","30"],"over":false,"live":[1,2,3]`},
		{"kayles", "10^18", "take 2", `"position":["0","999999999999999998"]`},
		{"kayles", "7", "to 6;2+3", `"position":["0","2","3"]`},
		{"kayles", "7 12 30", "1: to 0 + 6;2: to 0 + 4;3: to 0 + 3", `"position":["0","0","0","3","12","30"]`},
		{"kayles", "7", "take 1;take 1", `leave 0 + 5"}]`},
		{"kayles", "7", "3+3;2: take 3;1: take 1", `"words":"leave 3 + 3"}],"refused":{"message":"you cannot take 3`},
		{"fibonacci", "0", "", `"notes":["0 is outside the game's domain`},
		{"fibonacci", "-5", "", `"notes":["-5 is outside`},
		{"fibonacci", "12", "take 2, leaving 9", `taking 2 from 12 does not leave 9`},
		{"heaps", "3 1 2", "1 1 2", `"position":["(1,1,2)"]`},
		{"erase", "0110", "110", `"position":["\"110\""]`},
		{"cut", "xxxx", "x+xx", `"position":["x","xx"]`},
		{"data", "9,[1,2,3,100,200,300,400,500]", "to 8,...", `"words":"move to 8,…"`},
		{"endings", "5", "draw", `"sides":true,"position":[],"over":true,"winner":"draw"`},
		{"circle", "0", "to 1;to 0;to 1;to 0", `"over":true,"winner":"draw","repeats":2`},
		{"scored", "ab,2", "to a,2 for -2;end for 1", `"winner":"second","lead":"-3"`},
	} {
		q := request{Rules: playRules[c.game], Position: c.position}
		q.Moves = strings.FieldsFunc(c.moves, func(r rune) bool { return r == ';' })
		if _, body := ask(t, s, "turn", q); !strings.Contains(body, c.want) {
			t.Errorf("%s at %s after %q gives %.400s; want %s", c.game, c.position, c.moves, body, c.want)
		}
	}
}

func TestWinningMovesAreAllListedOrCounted(t *testing.T) {
	s := start(time.Minute)
	few := takeTurn(t, s, "cell", request{Rules: playRules["kayles"], Position: "100 200 7"}).Answer
	if !few.Complete || len(few.Moves) <= 10 || few.Count != fmt.Sprint(len(few.Moves)) {
		t.Errorf("%d of %s moves are listed; complete: %v", len(few.Moves), few.Count, few.Complete)
	}
	many := takeTurn(t, s, "cell", request{Rules: playRules["kayles"], Position: "5000"}).Answer
	if many.Complete || len(many.Moves) != maxBest {
		t.Errorf("%d of %s moves are listed; complete: %v", len(many.Moves), many.Count, many.Complete)
	}
}

func TestPlayGoesOnWhereBestPlayIsOutOfReach(t *testing.T) {
	q := request{Rules: playRules["squares"], Position: "10^15", Moves: []string{"take 4"}, Reply: true}
	play := takeTurn(t, start(3*time.Second), "turn", q)
	if len(play.Played) != 2 || !strings.Contains(play.Played[1].Words, "only a legal move") {
		t.Errorf("the moves played are %+v, and the engine is stuck on %+v", play.Played, play.Stuck)
	}
	if len(play.Options) == 0 || play.Answer != nil || play.Over {
		t.Errorf("there are %d options, and the answer %+v", len(play.Options), play.Answer)
	}
}

func TestExamplesCanBePlayed(t *testing.T) {
	s := start(time.Minute)
	for _, name := range []string{"kayles", "pluses", "heaps", "wythoff", "fibonacci", "data"} {
		_, body := ask(t, s, "position", request{Rules: playRules[name]})
		var example struct{ Position string }
		if err := json.Unmarshal([]byte(body), &example); err != nil {
			t.Fatal(err)
		}
		play := takeTurn(t, s, "turn", request{Rules: playRules[name], Position: example.Position})
		if play.Over || play.Notes != nil {
			t.Errorf("the example %q of %s is over or has notes %q", example.Position, name, play.Notes)
		}
	}
}
