package api

import (
	"context"
	"errors"
	"strings"

	"github.com/grundy/grundy"
)

// maxOutput is some ten thousand lines, far more than a sample has.
const maxOutput = 64 << 10

// isProblem says whether the rules are a problem file, whose main asks about the game.
func isProblem(_ context.Context, g *grundy.Game, _ request) (any, error) {
	return g.IsProblem(), nil
}

type runJSON struct {
	basis             // the weakest behind any answer that main was given
	Output   string   `json:"output"`
	Cut      bool     `json:"cut,omitempty"` // main was stopped at maxOutput
	Warnings []string `json:"warnings,omitempty"`
	Stopped  *problem `json:"stopped,omitempty"` // why else main did not reach its end
}

// run runs the main of a problem file on a sample input.
func run(ctx context.Context, g *grundy.Game, q request) (any, error) {
	var out boundedOutput
	report, err := g.RunWith(ctx, strings.NewReader(q.Input), &out, grundy.RunOptions{})
	result := runJSON{
		basis:  newBasis(report.Evidence, g.Coords(), report.CheckedTo),
		Output: string(out.text),
		Cut:    out.full,
	}
	if !out.full {
		result.Stopped = newProblem(err)
	}
	for _, warning := range report.Warnings {
		result.Warnings = append(result.Warnings, reword(warning))
	}
	return result, nil
}

var errOutputFull = errors.New("the output is too long")

// A boundedOutput keeps the first maxOutput bytes, and then fails, which ends main.
type boundedOutput struct {
	text []byte
	full bool
}

func (o *boundedOutput) Write(p []byte) (int, error) {
	kept := min(len(p), maxOutput-len(o.text))
	o.text = append(o.text, p[:kept]...)
	if kept < len(p) {
		o.full = true
		return kept, errOutputFull
	}
	return kept, nil
}

type submissionJSON struct {
	Source string   `json:"source"`
	Notes  []string `json:"notes"` // how each question is answered
}

// submission is like emit, but has notes, and can be told to seek no law.
func submission(ctx context.Context, g *grundy.Game, q request) (any, error) {
	notes := []string{}
	note := func(text string) { notes = append(notes, reword(text)) }
	source, err := g.Emit(ctx, grundy.EmitOptions{Language: q.Language, By: q.By, Note: note})
	return submissionJSON{source, notes}, err
}
