package api

import (
	"fmt"
	"html"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

// rowsOf writes a line for each pair of numbers below side. A line may be "".
func rowsOf(side int, line func(a, b int) string) string {
	var text strings.Builder
	for i := range side * side {
		text.WriteString(line(i/side, i%side))
	}
	return text.String()
}

func xorGrid(side int) string {
	return rowsOf(side, func(a, b int) string {
		if b == side-1 {
			return fmt.Sprintln(a ^ b)
		}
		return fmt.Sprint(a^b, " ")
	})
}

func TestPastesThatHaveALaw(t *testing.T) {
	page, err := os.ReadFile("../static/index.html")
	if err != nil {
		t.Fatal(err)
	}
	found := regexp.MustCompile(`<textarea id="sequence"[^>]*placeholder="([^"]*)"`).FindSubmatch(page)
	placeholder := html.UnescapeString(string(found[1]))
	_, example, _ := strings.Cut(placeholder, "\n")
	s := start(time.Minute)
	for _, text := range []string{
		placeholder,
		example,
		strings.Repeat("0 *1 0 *1 *2 ", 4),
		strings.Repeat("0, 1, 0, 1, 2, ", 4) + "... (sequence A002186)",
	} {
		if got := answerTo[guessJSON](t, s, "guess", request{Sequence: text}); got.Law == nil {
			t.Errorf("%q has no law: %s", text, got.Reason)
		}
	}
}

func TestTheFirstIndexMovesTheLaw(t *testing.T) {
	s := start(time.Minute)
	q := request{Sequence: "Starting from n = 1\n" + strings.Repeat("W W L ", 8), First: " 1", Position: "3*10^17"}
	got := answerTo[guessJSON](t, s, "guess", q)
	if got.Table.Axes[0].First != "1" || got.Table.Loss != "L" || got.At.Text != "L" {
		t.Errorf("the axes are %v, the loss is %q, and the entry is %+v", got.Table.Axes, got.Table.Loss, got.At)
	}
	q.First = "one"
	if status, body := ask(t, s, "paste", q); status != statusNoAnswer || !strings.Contains(body, "first index") {
		t.Errorf("status %d: %s", status, body)
	}
}

func TestAGridGivesALawAndItsCode(t *testing.T) {
	s := start(time.Minute)
	q := request{Sequence: xorGrid(8), Form: "grid", Position: "10^18,5", Language: "python"}
	got := answerTo[guessJSON](t, s, "guess", q)
	if got.At.Text != "1000000000000000005" || !strings.Contains(got.Code.Text, "A GUESS") {
		t.Errorf("the entry is %+v, and the code is %+v", got.At, got.Code)
	}
	q.Position = "7"
	if got := answerTo[guessJSON](t, s, "guess", q); got.Law == nil || got.At.Problem == nil {
		t.Errorf("a bad position gives the law %v, and the entry %+v", got.Law, got.At)
	}
	q.Form = ""
	if _, body := ask(t, s, "guess", q); !strings.Contains(body, "Layout") || strings.Contains(body, "--") {
		t.Errorf("with no layout it says %.300s", body)
	}
}

func TestHowPastesAreLaidOut(t *testing.T) {
	triangle := rowsOf(6, func(a, b int) string {
		if a > b {
			return ""
		}
		return fmt.Sprintln(a+10, b, a^b)
	})
	manyTerms := strings.Repeat("0 1 ", 10_000)
	rows := func(format string) string {
		return rowsOf(4, func(a, b int) string { return fmt.Sprintf(format+"\n", a, b, a^b) })
	}
	s := start(time.Minute)
	for _, c := range []struct {
		name, text, form string
		sides            []int64
		total, index     int
		want             cell // at the index
	}{
		{"a hole", triangle, "2", []int64{6, 6}, 0, 6, cell{Position: "11,0"}},
		{"a fixed coordinate", rows("%d 7 %d %d"), "3", []int64{4, 4}, 0, 6, cell{Position: "1,7,2", Entry: "3"}},
		{"three that vary", rows("%d %d %d 1"), "3", nil, 0, 6, cell{Position: "1,2,3", Entry: "1"}},
		{"scattered", rows("%d000 %d %d"), "2", nil, 0, 6, cell{Position: "1000,2", Entry: "3"}},
		{"lists", rows("[%d, %d] -> %d") + "[5] -> 5", "lists", nil, 0, 6, cell{Position: "(1,2)", Entry: "3"}},
		{"a large grid", xorGrid(120), "grid", []int64{100, 100}, 14_400, 102, cell{Position: "1,2", Entry: "3"}},
		{"many terms", manyTerms, "", []int64{maxCells}, 20_000, 7, cell{Position: "7", Entry: "1"}},
	} {
		got := answerTo[pasteJSON](t, s, "paste", request{Sequence: c.text, Form: c.form}).Table
		var sides []int64
		for _, a := range got.Axes {
			sides = append(sides, a.Count)
		}
		if !slices.Equal(sides, c.sides) || got.Total != c.total || got.Cells[c.index] != c.want {
			t.Errorf("%s: the sides are %v, the total is %d, and the cell is %+v",
				c.name, sides, got.Total, got.Cells[c.index])
		}
	}
}
