package cli

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/grundy/grundy"
	"github.com/grundy/grundy/internal/nesting"
)

const (
	// maxBatchNotes is how many lines of a batch may get a message on stderr: about a screenful.
	maxBatchNotes = 20
	// longBatch is the number of lines after which it is their number that uses up
	// the time, and not one hard line.
	longBatch = 1000
	// linesPerTimeCheck keeps the cost of looking at the deadline far below that of the lines.
	linesPerTimeCheck = 1024
	// readingGrace is how long input is still read after the time limit, so that
	// the lines behind a hard one still get their line of output.
	readingGrace = 250 * time.Millisecond
	// lineContextAge is how long lines share a context: long enough to serve
	// thousands of easy ones, and too short to take much from a hard one's time.
	lineContextAge = 50 * time.Millisecond
)

// lineShare is the part of a batch's time left that one line may use while others wait.
// It is large because the first line usually finds the law that answers the rest.
const lineShare = 3.0 / 4

// A batch answers the lines of stdin.
type batch struct {
	*solveCommand
	game  *grundy.Game // nil if each line names its own
	code  exitCode
	notes int

	// Lines share one context with a memory limit until it ends or grows old,
	// because a new one costs more than most lines do.
	whole, line context.Context
	stopLine    func()
	renewAt     time.Time
}

func (c *solveCommand) runBatch(cmd *cobra.Command, args []string, out *bufio.Writer) error {
	if len(args) > 1 {
		return usageError(cmd, "--batch reads positions from stdin, so give only the game")
	}
	ctx, stop := c.withTime(cmd.Context())
	defer stop()
	if !c.json {
		c.options.MaxMoves = 1 // a line of text shows no more
	}
	b := &batch{solveCommand: c, whole: ctx, stopLine: func() {}}
	defer func() { b.stopLine() }()
	if len(args) == 1 {
		var err error
		if b.game, err = c.load(b.lineContext(true), args[0]); err != nil {
			return err
		}
	}
	p := startPrinter(out, c.json)
	err := b.answerAll(cmd.Context(), p)
	err = cmp.Or(p.close(), err)
	if err == nil && b.code != exitAnswered {
		return b.code
	}
	return err
}

func (b *batch) answerAll(ctx context.Context, p *printer) error {
	reading, stop := ctx, func() {}
	if deadline, ok := b.whole.Deadline(); ok {
		reading, stop = context.WithDeadline(ctx, deadline.Add(readingGrace))
	}
	defer stop()
	number := 0
	for lines, err := range readLines(reading, os.Stdin) {
		if err != nil && reading.Err() != nil {
			return b.stopped(ctx, number)
		}
		if err != nil {
			return fmt.Errorf("stdin, after line %d: %w", number, err)
		}
		for i, line := range lines {
			if i > 0 && i%linesPerTimeCheck == 0 && reading.Err() != nil {
				return b.stopped(ctx, number)
			}
			number++
			if line != "" && line[0] != '#' {
				answered := b.answer(line, i == len(lines)-1)
				if number > longBatch && b.outOfTime() { // the line may lack moves, through no fault of its own
					return b.stopped(ctx, number-1)
				}
				b.record(number, answered)
				p.print(answered)
			}
			if ctx.Err() != nil {
				return b.stopped(ctx, number)
			}
		}
		if err := p.flush(); err != nil { // whoever writes the lines may be waiting for answers
			return err
		}
	}
	return nil
}

// stopped returns the error for a batch that Ctrl-C or the time limit has cut short.
func (b *batch) stopped(command context.Context, number int) error {
	if command.Err() != nil {
		return fmt.Errorf("%w after line %d", errInterrupted, number)
	}
	notef("the time limit was reached after line %d, and no more input was read; --timeout 0 lifts it", number)
	return cmp.Or(b.code, exitUnknown)
}

// outOfTime reports whether the last line's context has ended, with next to no time left for another.
func (b *batch) outOfTime() bool {
	if b.line.Err() == nil {
		return false
	}
	deadline, limited := b.whole.Deadline()
	return limited && time.Until(deadline) < lineContextAge
}

// lineContext returns the context for the next line. While more lines wait, it
// gets most of the time left but not all, so that one hard line cannot starve them.
func (b *batch) lineContext(last bool) context.Context {
	now := time.Now()
	if !last && b.canShareLineContext(now) {
		return b.line
	}
	b.stopLine()
	ctx, cancel := b.whole, func() {}
	b.renewAt = now.Add(lineContextAge)
	deadline, limited := ctx.Deadline()
	if limited && !last {
		share := time.Duration(lineShare * float64(deadline.Sub(now)))
		ctx, cancel = context.WithDeadline(ctx, now.Add(share))
	}
	line, stop := b.withMemory(ctx)
	b.line = line
	b.stopLine = func() {
		stop()
		cancel()
	}
	return line
}

// canShareLineContext reports whether the last line's context will serve the next as well as a new one.
func (b *batch) canShareLineContext(now time.Time) bool {
	if b.line == nil || !now.Before(b.renewAt) {
		return false
	}
	return b.line.Err() == nil || b.whole.Err() != nil
}

func (b *batch) answer(line string, last bool) answeredLine {
	ctx := b.lineContext(last)
	sum, err := b.sum(ctx, b.game, nesting.Words(line))
	var answer *grundy.Answer
	if err == nil {
		answer, err = grundy.Solve(ctx, sum, b.options)
	}
	return answeredLine{sum: sum, answer: answer, err: err, movesSought: !b.options.NoMoves}
}

// record gives a line's messages, and its part in the exit code.
func (b *batch) record(number int, line answeredLine) {
	if line.err != nil {
		if b.code != exitBadInput {
			b.code = codeOf(line.err)
		}
		b.note(number, line.err.Error())
		return
	}
	for _, warning := range line.answer.Warnings {
		b.note(number, "warning: "+warning)
	}
}

func (b *batch) note(number int, text string) {
	b.notes++
	if b.notes <= maxBatchNotes {
		notef("line %d: %s", number, strings.TrimSpace(text))
	} else if b.notes == maxBatchNotes+1 {
		notef("further messages are left out; --json gives the reason on each line")
	}
}
