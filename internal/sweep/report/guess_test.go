package report

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/sweep"
)

// family returns a report with two parameters, each from 1 to a last value.
func family(first string, lastA int64, second string, lastB int64, period func(a, b int64) int64) Report {
	names := []string{first, second}
	var results []sweep.Result
	for a := int64(1); a <= lastA; a++ {
		for b := int64(1); b <= lastB; b++ {
			results = append(results, proved(period(a, b), names, a, b))
		}
	}
	return reportOf(names, results...)
}

func sum(a, b int64) int64     { return a + b }
func product(a, b int64) int64 { return a * b }

func summaryOf(t *testing.T, r Report) string {
	var notes strings.Builder
	if err := r.CSV(t.Context(), io.Discard, &notes); err != nil {
		t.Fatal(err)
	}
	return notes.String()
}

func TestGuess(t *testing.T) {
	withHoles := func(a, b int64) int64 {
		if (a*7+b*b)%11 == 0 {
			return 0
		}
		return a + b
	}
	for _, test := range []struct {
		report Report
		want   string
	}{
		{family("p", 9, "q", 9, product), "A guess, not proved: The period is p * q.\nIt was fixed by "},
		{family("p", 9, "q", 9, withHoles), "The period is p + q.\n"},
		{family("p", 9, "q", 9, withHoles), " games with no known period.\n"},
		{family("p", 1, "k", 30, sum), "With p = 1, the period is k + 1.\n"},
		{family("p", 1, "k", 10, sum), "With p = 1, the period is k + 1.\n"},
		{family("p", 1, "k", 7, sum), "No law of the period was found: the periods of 7 games are too few.\n"},
		{family("value", 9, "entry", 9, product), "The period is value * entry.\n"},
		{family("b", 9, "_k", 9, product), "The period is a * b. Here a stands for b and b stands for _k.\n"},
		{family("p", 5, "q", 5, func(_, _ int64) int64 { return 2 }), "The period is always 2.\n"},
	} {
		if got := summaryOf(t, test.report); !strings.Contains(got, test.want) {
			t.Errorf("got:\n%swant in it:\n%s", got, test.want)
		}
	}
}

func TestGuessMustFitEveryGame(t *testing.T) {
	r := family("p", 1, "k", 12, func(_, k int64) int64 { return k + k/12*30 })
	if got := summaryOf(t, r); !strings.Contains(got, "none that was tried fits all 12 games") {
		t.Error(got)
	}
}

func TestGuessIsOptionalAndCanBeStopped(t *testing.T) {
	r := family("p", 9, "q", 9, product)
	r.Search = nil
	if got := summaryOf(t, r); strings.Contains(got, "guess") || strings.Contains(got, "law") {
		t.Errorf("for a shard: %s", got)
	}

	r.Search = func() (context.Context, func()) { return context.WithTimeout(t.Context(), 0) }
	if got := summaryOf(t, r); !strings.Contains(got, "reached its limit") {
		t.Errorf("without time: %s", got)
	}

	ctx, interrupt := context.WithCancel(t.Context())
	r.Search = func() (context.Context, func()) {
		interrupt()
		return ctx, interrupt
	}
	if err := r.JSON(ctx, io.Discard); !errors.Is(err, context.Canceled) {
		t.Errorf("after Ctrl-C: %v", err)
	}
}
