// Package limit carries the budget of a search in its context: the work,
// time and memory that it may use, and where it reports progress.
package limit

import (
	"context"
	"errors"
	"fmt"
)

// An Error says that a search stopped without an answer, although nothing is
// known to be wrong with the rules. It makes the answer unknown.
type Error struct {
	Reason string // which limit ended the search, and how far it got
	Cause  error  // context.Canceled, context.DeadlineExceeded, ErrMemory or nil
}

func (e *Error) Error() string { return e.Reason }
func (e *Error) Unwrap() error { return e.Cause }

// Is makes every Error match ErrUnknown.
func (e *Error) Is(target error) bool { return target == ErrUnknown }

// ErrUnknown matches every Error.
var ErrUnknown = errors.New("unknown")

// ErrMemory is the cause of an Error that the memory limit brought about.
var ErrMemory = errors.New("memory limit")

// Errorf returns an Error for work that is out of reach whatever the budget.
func Errorf(format string, args ...any) error {
	return &Error{Reason: fmt.Sprintf(format, args...)}
}

// Is reports whether err is or wraps an Error.
func Is(err error) bool { return errors.Is(err, ErrUnknown) }

// lookWork is the work taken to lie between two calls of Err, for loops that spend none.
// It is charged to no meter.
const lookWork = 128

// Err returns nil while the search may go on, and then an Error that names
// the limit. Wrap it with %w to say how far the search got.
func Err(ctx context.Context) error {
	yield(lookWork)
	if ctx.Err() == nil {
		return nil
	}
	cause := context.Cause(ctx)
	switch {
	case Is(cause):
		return cause
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return &Error{Reason: "the time limit was reached", Cause: context.DeadlineExceeded}
	}
	return &Error{Reason: "interrupted", Cause: context.Canceled}
}

// Progress is a report from long work.
type Progress struct {
	Unit  string // what is counted, in the plural: "heaps"
	Done  int64
	Total int64 // 0 if unknown
}

type progressKey struct{}

// WithProgress returns a context whose searches call report now and then,
// perhaps from several goroutines. A nil report silences them.
func WithProgress(ctx context.Context, report func(Progress)) context.Context {
	return context.WithValue(ctx, progressKey{}, report)
}

// Step reports progress and returns Err(ctx). Long work calls it every few
// milliseconds.
func Step(ctx context.Context, unit string, done, total int64) error {
	if report, _ := ctx.Value(progressKey{}).(func(Progress)); report != nil {
		report(Progress{unit, done, total})
	}
	return Err(ctx)
}
