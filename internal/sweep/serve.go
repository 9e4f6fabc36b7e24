package sweep

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"time"

	"github.com/grundy/grundy"
)

// A request is what a worker process is sent. It answers with a finding.
type request struct {
	Rules *Rules // only in the first, and not for octal codes
	Task  task
}

// A task is one game to study.
type task struct {
	Member     Member
	Of         grundy.Quantity
	Limits     Limits
	Checkpoint string // its path, or "" for none
}

// A finding is the answer to a task.
type finding struct {
	Result      Result
	Certificate []byte
	Trouble     string // in place of those, an error of the machine, such as a full disk
}

func (t task) unknown(reason error) finding {
	// The advice of a checkpoint is for the user of another command.
	text, _, _ := strings.Cut(reason.Error(), "; the same command goes on from ")
	r := Result{Member: t.Member, Of: t.Of, Evidence: grundy.Unknown, Reason: text, Limits: t.Limits}
	if errors.Is(reason, context.DeadlineExceeded) {
		r.Reason = fmt.Sprintf("no law was found within the time limit of %v", t.Limits.Timeout)
		r.Progress = text
	}
	return finding{Result: r}
}

func (t task) failed(reason error) finding {
	f := t.unknown(reason)
	f.Result.Failed = true
	return f
}

// Serve is the whole work of a worker process: it answers the requests of a sweep. When the input
// ends, as it does if the sweep is killed, the game in hand saves its checkpoint and gets no answer.
// If a game will not stop, Serve returns while it is still running, and the process must exit.
func Serve(ctx context.Context, input io.Reader, output io.Writer) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	requests := make(chan request, 1)
	go func() {
		defer stop()
		decoder := json.NewDecoder(input)
		for {
			var r request
			if decoder.Decode(&r) != nil {
				return
			}
			requests <- r
		}
	}()
	var rules *Rules
	for {
		select {
		case <-ctx.Done():
			return nil
		case r := <-requests:
			if r.Rules != nil {
				rules = r.Rules
			}
			found, err := r.Task.runWithinLimits(ctx, rules)
			if err != nil || ctx.Err() != nil {
				return err
			}
			if err := json.NewEncoder(output).Encode(found); err != nil {
				return err
			}
			if found.Result.Evidence == grundy.Unknown { // its tables may be large
				debug.FreeOSMemory()
			}
		}
	}
}

// runWithinLimits is run, and returns an error if that goes on after its memory is full or ctx
// has ended. An overrun of the time is for the sweep to notice, since it also sees a frozen process.
func (t task) runWithinLimits(ctx context.Context, rules *Rules) (finding, error) {
	debug.SetMemoryLimit(t.Limits.Memory / 4 * 3) // so that garbage does not fill it
	ctx, stop := grundy.WithMemoryLimit(ctx, t.Limits.Memory)
	defer stop()
	done := make(chan finding, 1)
	go func() { done <- t.run(ctx, rules) }()
	select {
	case found := <-done:
		return found, nil
	case <-ctx.Done():
	}
	select {
	case found := <-done:
		return found, nil
	case <-time.After(grace):
		return finding{}, context.Cause(ctx)
	}
}

// run studies the game, from its checkpoint if it has a sound one.
func (t task) run(ctx context.Context, rules *Rules) finding {
	if t.Checkpoint != "" {
		if err := os.MkdirAll(filepath.Dir(t.Checkpoint), 0o777); err != nil {
			return finding{Trouble: err.Error()}
		}
	}
	law, err := t.seek(ctx, rules)
	if isFault(err) && ctx.Err() == nil && os.Remove(t.Checkpoint) == nil { // the fault may be the checkpoint's
		law, err = t.seek(ctx, rules)
	}
	switch {
	case errors.As(err, new(*fs.PathError)):
		return finding{Trouble: err.Error()}
	case isFault(err):
		return t.failed(err)
	case err != nil:
		return t.unknown(err)
	}
	return t.describe(law)
}

func isFault(err error) bool { return err != nil && !errors.Is(err, grundy.ErrUnknown) }

// seek loads the game afresh, so that no result depends on the games before it, and no table outlives its game.
func (t task) seek(ctx context.Context, rules *Rules) (*grundy.Law, error) {
	ctx, stop := t.Limits.withTimeout(ctx)
	defer stop()
	g, err := t.load(ctx, rules)
	if err != nil {
		return nil, err
	}
	options := grundy.LawOptions{Of: t.Of, Set: map[string]int64{}, Prove: true}
	options.Checkpoint.Path = t.Checkpoint
	for _, p := range t.Member.Parameters {
		options.Set[p.Name] = p.Value
	}
	laws, err := g.Laws(ctx, options)
	if err != nil {
		return nil, err
	}
	if len(laws) == 0 {
		return nil, fmt.Errorf("%v has no law of the %s", t.Member, t.Of)
	}
	return laws[0], nil
}

func (t task) load(ctx context.Context, rules *Rules) (*grundy.Game, error) {
	if rules == nil {
		return grundy.Builtin(t.Member.Code)
	}
	return grundy.Parse(ctx, rules.Name, rules.Source)
}

func (t task) describe(law *grundy.Law) finding {
	r := Result{
		Member: t.Member, Of: t.Of, Evidence: law.Evidence(), Limits: t.Limits,
		Kind: law.Kind(), Statement: law.Whole(), Reason: law.Unproved(),
	}
	if p, ok := law.Period(); ok {
		r.Period, r.Preperiod, r.Saltus = p.Length, p.Preperiod, p.Saltus
	}
	if r.Evidence == grundy.Checked {
		r.CheckedTo = law.CheckedTo().Coords()
	}
	certificate, _ := grundy.Certificate(law) // a checked law has none
	return finding{Result: r, Certificate: certificate}
}
