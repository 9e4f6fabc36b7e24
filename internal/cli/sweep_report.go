package cli

import (
	"context"
	"os"
	"time"

	"golang.org/x/term"

	"github.com/grundy/grundy/internal/sweep"
	sweepreport "github.com/grundy/grundy/internal/sweep/report"
)

// periodTimeout aborts the search for a law of the period, whose share of work normally ends it much sooner.
const periodTimeout = 2 * time.Minute

// printSweep prints the table of a sweep, or of one shard, and what it shows.
func printSweep(ctx context.Context, s *sweep.Sweep, format string, sharded bool) error {
	r := sweepreport.Report{Columns: s.Columns(), Results: s.Results()}
	if !sharded {
		r.Search = func() (context.Context, func()) {
			return (&limits{timeout: duration(periodTimeout)}).withTime(ctx)
		}
	}
	switch format {
	case "csv":
		return r.CSV(ctx, stdout{}, stderr{})
	case "json":
		return r.JSON(ctx, stdout{})
	}
	width, _, _ := term.GetSize(int(os.Stdout.Fd())) // 0 unless it is a terminal
	return r.Text(ctx, stdout{}, width)
}

// stderr is os.Stderr, but keeps what is written off the status line.
type stderr struct{}

func (stderr) Write(p []byte) (int, error) {
	setStatus("")
	return os.Stderr.Write(p)
}
