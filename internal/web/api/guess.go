package api

import (
	"context"
	"strings"

	"github.com/grundy/grundy"
	"github.com/grundy/grundy/internal/guessing"
)

const nextTerms = 12

type guessJSON struct {
	pasteJSON
	Law       *lawJSON `json:"law,omitempty"`
	Reason    string   `json:"reason,omitempty"` // why there is no law
	Predicted int      `json:"predicted"`
	Next      []string `json:"next"`
	At        *attempt `json:"at,omitempty"`   // the entry at a position, if one was given
	Code      *attempt `json:"code,omitempty"` // the program, if a language was given
}

// An attempt is a part of an answer that may fail while the rest stands.
type attempt struct {
	Text    string   `json:"text"`
	Problem *problem `json:"problem,omitempty"`
}

func newAttempt(text string, err error) *attempt { return &attempt{text, newProblem(err)} }

// guess seeks the law of a pasted sequence or table.
func guess(ctx context.Context, q request) (any, error) {
	pasted, err := readPaste(q)
	if err != nil {
		return nil, err
	}
	result := guessJSON{pasteJSON: newPasteJSON(pasted), Next: []string{}}
	g, err := pasted.Guess(ctx)
	if err != nil { // with no law, the table and its picture matter all the more
		result.Reason = reword(err.Error())
		return result, nil
	}
	result.Law = new(newLawJSON(g.Law, pasted.Coords()))
	result.Predicted = g.Predicted
	if pasted.Sequence != nil {
		result.Next, _ = guessing.Next(ctx, pasted.Sequence, g, nextTerms) // a law may run out, and then fewer follow
	}
	if q.Language != "" {
		result.Code = newAttempt(g.Emit(grundy.EmitOptions{Language: q.Language}))
	}
	if strings.TrimSpace(q.Position) != "" {
		result.At = newAttempt(entryAt(ctx, pasted, g, q.Position))
	}
	return result, nil
}

func entryAt(ctx context.Context, pasted guessing.Paste, g *grundy.Guess, text string) (string, error) {
	at, err := pasted.ParsePosition(strings.TrimSpace(text))
	if err != nil {
		return "", err
	}
	return g.At(ctx, at)
}
