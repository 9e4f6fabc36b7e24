package game

import (
	"context"
	"errors"
	"fmt"
	"math/bits"

	"github.com/grundy/grundy/internal/limit"
)

// LongLoop is how many turns of a while loop make compiled rules suspect that it never ends.
// They take under a millisecond, and no table of a useful size could afford them.
const LongLoop = 1 << 16

// suspicionGrowth is the logarithm of how much longer a loop must run before it is suspected again.
const suspicionGrowth = 4

// IsSuspect reports whether a compiled loop should call [DiagnoseLoop] at this turn.
func IsSuspect(turns uint64) bool {
	return turns >= LongLoop && turns&(turns-1) == 0 && bits.TrailingZeros64(turns/LongLoop)%suspicionGrowth == 0
}

// A Compiled game runs faster than the interpreter of its rules, which alone can show that a loop never ends.
type Compiled interface {
	Interpreter() Mover
}

// DiagnoseLoop has the interpreter of some rules list the moves of a position, for less work than
// the turns of a compiled loop have cost. It returns the fault that it meets, if any.
func DiagnoseLoop(ctx context.Context, rules Mover, p Position, turns uint64) error {
	if compiled, ok := rules.(Compiled); ok {
		rules = compiled.Interpreter()
	}
	ctx, meter := limit.Share(ctx, limit.Work(turns/2))
	defer meter.Close()
	var scratch Options
	err := rules.Moves(ctx, scratch.Atoms.State(p), &scratch)
	if limit.Is(err) {
		return nil
	}
	return err
}

// BlameLoop adds the place of a running loop to the error of a limit. Any other error stays as it is.
func BlameLoop(err error, file string, line int) error {
	switch {
	case !limit.Is(err):
		return err
	case errors.Is(err, context.DeadlineExceeded), errors.Is(err, limit.ErrMemory):
		err = fmt.Errorf("%w; if small positions stop here too, look for an endless loop", err)
	}
	return fmt.Errorf("%s:%d: %w", file, line, err)
}
