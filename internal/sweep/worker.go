package sweep

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"
)

// grace is how long a game that must stop may take to notice it, and to save its checkpoint.
const grace = 10 * time.Second

// A worker has games studied by a process, which it starts when there is none. It is for one goroutine.
type worker struct {
	command []string
	threads int
	rules   *Rules
	grace   time.Duration

	process *exec.Cmd // nil unless it is running
	input   io.WriteCloser
	output  *json.Decoder
	stderr  *firstLine
}

func (s *Sweep) newWorker(o Options, threads int) *worker {
	return &worker{command: o.Command, threads: threads, rules: s.family.rules, grace: grace}
}

var errOverrun = fmt.Errorf("the search did not stop, and was killed: %w", context.DeadlineExceeded)

// A crash is the death of a process, in words.
type crash string

func (c crash) Error() string { return string(c) }

// study returns what is found of a game, which is unknown if it overruns or crashes.
// An error means that ctx has ended, or that no game could be studied.
func (w *worker) study(ctx context.Context, t task) (finding, error) {
	found, err := w.ask(ctx, t)
	if errors.As(err, new(crash)) { // the process may have been killed for no fault of this game
		found, err = w.ask(ctx, t)
	}
	switch {
	case errors.As(err, new(crash)):
		return t.failed(err), nil
	case errors.Is(err, errOverrun):
		return t.unknown(err), nil
	case err == nil && found.Trouble != "":
		return finding{}, errors.New(found.Trouble)
	}
	return found, err
}

// ask gives a task to the process. After an error there is no process.
func (w *worker) ask(ctx context.Context, t task) (finding, error) {
	if ctx.Err() != nil {
		return finding{}, ctx.Err()
	}
	request := request{Task: t}
	if w.process == nil {
		if err := w.start(); err != nil {
			return finding{}, fmt.Errorf("cannot start a worker: %w", err)
		}
		request.Rules = w.rules
	}
	var found finding
	answered := make(chan error, 1)
	go func(input io.Writer, output *json.Decoder) {
		_ = json.NewEncoder(input).Encode(request) // if the process is dead, the reading fails too
		answered <- output.Decode(&found)
	}(w.input, w.output)

	var overrun <-chan time.Time
	patience := t.Limits.Timeout + t.Limits.Timeout/10 + w.grace // a long search has a large checkpoint
	if t.Limits.Timeout > 0 && patience > 0 {
		overrun = time.After(patience)
	}
	select {
	case <-ctx.Done():
		w.stop()
		return finding{}, ctx.Err()
	case <-overrun:
		_ = w.process.Process.Kill() // it may have just ended
		w.stop()
		return finding{}, errOverrun
	case err := <-answered:
		if err != nil {
			return finding{}, crash("the search crashed: " + w.stop())
		}
		return found, nil
	}
}

func (w *worker) start() error {
	process := exec.Command(w.command[0], w.command[1:]...)
	process.Env = append(os.Environ(), fmt.Sprint("GOMAXPROCS=", w.threads))
	w.stderr = new(firstLine)
	process.Stderr = w.stderr
	input, err := process.StdinPipe()
	if err != nil {
		return err
	}
	output, err := process.StdoutPipe()
	if err != nil {
		return err
	}
	if err := process.Start(); err != nil {
		return err
	}
	w.process, w.input, w.output = process, input, json.NewDecoder(output)
	return nil
}

// stop ends the process, if there is one, and says how it ended.
func (w *worker) stop() string {
	process := w.process
	if process == nil {
		return ""
	}
	w.process = nil
	_ = w.input.Close() // which tells it to stop
	timer := time.AfterFunc(w.grace, func() { _ = process.Process.Kill() })
	defer timer.Stop()
	_ = process.Wait() // the state says more
	if line := w.stderr.String(); line != "" {
		return line
	}
	return process.ProcessState.String()
}

// A firstLine keeps the first line that is written to it, where Go gives the cause of a crash.
type firstLine struct{ start []byte }

func (l *firstLine) Write(p []byte) (int, error) {
	const longest = 300
	l.start = append(l.start, p[:min(len(p), longest-len(l.start))]...)
	return len(p), nil
}

func (l *firstLine) String() string {
	line, _, _ := strings.Cut(string(l.start), "\n")
	return line
}
