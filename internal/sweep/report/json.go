package report

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"

	"github.com/grundy/grundy"
	"github.com/grundy/grundy/internal/sweep"
)

// An object is a JSON object that keeps its order. It is no struct, because the parameters name some of its keys.
type object []member

type member struct {
	key   string
	value any // an object, or what encoding/json accepts
}

func (o object) MarshalJSON() ([]byte, error) {
	text := []byte{'{'}
	for i, m := range o {
		if i > 0 {
			text = append(text, ',')
		}
		text = append(text, encode(m.key)...)
		text = append(text, ':')
		text = append(text, encode(m.value)...)
	}
	return append(text, '}'), nil
}

// encode is json.Marshal, but leaves < and > as they are. Nothing in a report can fail to encode.
func encode(value any) []byte {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value)
	return bytes.TrimSuffix(text.Bytes(), []byte("\n"))
}

// JSON writes one object, with the rows and then the summary.
func (r Report) JSON(ctx context.Context, out io.Writer) error {
	w, headings := bufio.NewWriter(out), r.headings()
	w.WriteString(`{"parameters":`)
	w.Write(encode(headings))
	w.WriteString(`,"rows":[`)
	var s summary
	err := r.each(ctx, func(result sweep.Result) error {
		if s.games > 0 {
			w.WriteByte(',')
		}
		s.add(result)
		_, err := w.Write(encode(rowJSON(headings, result)))
		return err
	})
	if err != nil {
		return err
	}
	guess, interrupted := r.guessPeriod(ctx, &s)
	rest := encode(object{
		{"counts", object{
			{"games", decimal(s.games)}, {"proved", decimal(s.proved)},
			{"checked", decimal(s.checked)}, {"unknown", decimal(s.unknown)},
		}},
		{"longest_period", recordJSON(headings, s.period)},
		{"longest_preperiod", recordJSON(headings, s.preperiod)},
		{"period_law", guessJSON(guess)},
	})
	w.WriteString("],")
	w.Write(bytes.TrimPrefix(rest, []byte("{")))
	w.WriteByte('\n')
	return errors.Join(interrupted, w.Flush())
}

func gameJSON(headings []string, game sweep.Member) object {
	var o object
	for i, cell := range game.Cells() {
		o = append(o, member{headings[i], cell})
	}
	return o
}

// rowJSON has every column, null if it is empty, and then those other fields that apply.
func rowJSON(headings []string, result sweep.Result) object {
	period, preperiod := periodCells(result, "")
	row := append(gameJSON(headings, result.Member),
		member{"of", result.Of}, member{"evidence", result.Evidence},
		member{"period", orNull(period)}, member{"preperiod", orNull(preperiod)},
		member{"statement", orNull(result.Statement)})
	switch saltus := grundy.At(result.Saltus...).Coords(); {
	case len(saltus) == 1:
		row = append(row, member{"saltus", saltus[0]})
	case len(saltus) > 1:
		row = append(row, member{"saltus_by_heap", saltus})
	}
	if result.Evidence == grundy.Checked && len(result.CheckedTo) > 0 {
		row = append(row, member{"checked_to", result.CheckedTo})
	}
	if result.Certificate != "" {
		row = append(row, member{"certificate", result.Certificate})
	}
	switch {
	case result.Evidence == grundy.Unknown:
		row = append(row, member{"reason", result.Reason})
	case result.Reason != "":
		row = append(row, member{"unproved", result.Reason})
	}
	return row
}

func orNull(text string) any {
	if text == "" {
		return nil
	}
	return text
}

func recordJSON(headings []string, r record) any {
	if r.count == 0 {
		return nil
	}
	var games []object
	for _, h := range r.holders {
		games = append(games, append(gameJSON(headings, h.Member), member{"evidence", h.evidence}))
	}
	return object{{"length", decimal(r.length)}, {"count", decimal(r.count)}, {"games", games}}
}

func guessJSON(g *periodGuess) any {
	switch {
	case g == nil:
		return nil
	case g.statement == "":
		return object{{"evidence", grundy.Unknown}, {"reason", g.reason}}
	}
	return object{
		{"evidence", "guess"}, {"statement", g.statement},
		{"games", decimal(g.games)}, {"predicted", decimal(g.predicted)},
	}
}
