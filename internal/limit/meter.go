package limit

import (
	"context"
	"math"
	"sync/atomic"
)

// Work is the only currency in which methods are weighed against each other. It
// is counted and never timed, so every choice is the same on any machine.
//
// One unit is about what it takes to list one option by compiled rules and look
// it up in a dense table. Each engine states its own steps in that unit. As a
// guide for choosing a share, one core does some 10^8 units a second.
type Work = int64

// Unlimited is a share that never runs out.
const Unlimited Work = math.MaxInt64

// bytesPerWork is how much fresh memory one unit of work can fill: one option.
const bytesPerWork = 8

// ErrBudget ends work that has used the share given to it, although the user's
// own limits have not been reached.
var ErrBudget error = &Error{Reason: "the search is too large"}

// A Meter counts the work done under a context, and ends that context when its
// share is spent. Meters nest: work counts towards every meter above it.
//
// The nil Meter, which a context without one has, allows anything.
//
// Goroutines that run side by side must not spend from one Meter, or the point
// at which it runs out would depend on their timing. Use Parallel.
type Meter struct {
	parent *Meter
	share  Work
	spent  atomic.Int64
	cancel context.CancelCauseFunc
}

type meterKey struct{}

// Share returns a context for work that is worth only so much, and its meter.
// The context ends with ErrBudget as soon as more is spent. The caller must
// Close the meter.
func Share(ctx context.Context, share Work) (context.Context, *Meter) {
	m := &Meter{parent: MeterOf(ctx), share: share}
	ctx, m.cancel = context.WithCancelCause(context.WithValue(ctx, meterKey{}, m))
	return ctx, m
}

// MeterOf returns the innermost meter of ctx, or nil. A hot loop should call it
// once, and spend in lumps of some hundreds.
func MeterOf(ctx context.Context) *Meter {
	m, _ := ctx.Value(meterKey{}).(*Meter)
	return m
}

// Spend counts work towards the meter of ctx, and returns Err(ctx).
func Spend(ctx context.Context, work Work) error {
	MeterOf(ctx).Spend(work)
	return Err(ctx)
}

// Spend counts work. If that overdraws this meter or one above it, the context
// of that meter has ended by the time that Spend returns.
func (m *Meter) Spend(work Work) {
	yield(work)
	for ; m != nil; m = m.parent {
		if spent := m.spent.Add(work); spent > m.share && spent-work <= m.share {
			m.cancel(ErrBudget)
		}
	}
}

// Spent returns the work counted so far, which may pass the share by the last lump.
func (m *Meter) Spent() Work { return m.spent.Load() }

// Left returns how much more work this meter and those above it allow.
func (m *Meter) Left() Work {
	left := Unlimited
	for ; m != nil; m = m.parent {
		if m.share != Unlimited {
			left = min(left, max(m.share-m.Spent(), 0))
		}
	}
	return left
}

// Close ends the meter's context. Spent goes on working.
func (m *Meter) Close() { m.cancel(nil) }

// OutOfReach reports whether err ended one attempt but not ctx, so that other
// means are still worth trying.
func OutOfReach(ctx context.Context, err error) bool { return Is(err) && ctx.Err() == nil }

// Unmetered returns a context under which work counts towards no meter. It still
// ends when ctx does. It is for work that is no part of the choice that the
// meters of ctx are there to make.
func Unmetered(ctx context.Context) context.Context {
	return context.WithValue(ctx, meterKey{}, (*Meter)(nil))
}
