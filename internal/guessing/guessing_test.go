package guessing

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/grundy/grundy"
)

func TestASequenceGoesOn(t *testing.T) {
	p, err := Read([]byte(strings.Repeat("L W W ", 8)), grundy.TableForm{})
	if err != nil || p.Sequence == nil {
		t.Fatalf("got %+v, %v", p, err)
	}
	guess, err := p.Guess(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	next, err := Next(t.Context(), p.Sequence, guess, 4)
	if err != nil || !slices.Equal(next, []string{"L", "W", "W", "L"}) {
		t.Errorf("the next terms are %v, %v", next, err)
	}
	for text, want := range map[string]string{"-1": "before the first index", "3,5": TableHint} {
		if _, err := p.ParsePosition(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("position %s: got %v, want %q", text, err, want)
		}
	}
}

func TestAPlainTableNeedsNoForm(t *testing.T) {
	var rows strings.Builder
	for i := range 36 {
		fmt.Fprintf(&rows, "x=%d y=%d sg=%d\n", i/6, i%6, (i/6)^(i%6))
	}
	p, err := Read([]byte(rows.String()), grundy.TableForm{})
	if err != nil || p.Table == nil || !slices.Equal(p.Coords(), []string{"x", "y"}) {
		t.Fatalf("got %+v, %v", p, err)
	}
	if _, err := p.ParsePosition("7"); err == nil {
		t.Error("one number was taken for a position of two")
	}
}
