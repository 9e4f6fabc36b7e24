package api

import (
	"context"
	"math/big"
	"strings"

	"github.com/grundy/grundy"
)

const nextTerms = 12

type guessJSON struct {
	Reading   string    `json:"reading"`
	Table     tableJSON `json:"table"`
	Law       *lawJSON  `json:"law,omitempty"`
	Reason    string    `json:"reason,omitempty"` // why there is no law
	Predicted int       `json:"predicted"`
	Next      []string  `json:"next"`
}

func guess(ctx context.Context, q request) (any, error) {
	s, err := grundy.ParseSequence([]byte(q.Sequence))
	if err != nil {
		return nil, err
	}
	index := func(i int) *big.Int { return new(big.Int).Add(big.NewInt(s.First()), big.NewInt(int64(i))) }
	cells := make([]cell, min(s.Len(), maxCells))
	for i := range cells {
		cells[i] = cell{index(i).String(), s.Term(i)}
	}
	result := guessJSON{Reading: strings.TrimSpace(s.Reading()), Next: []string{},
		Table: tableJSON{basis: basis{Evidence: "pasted"}, Of: "term", Axes: []axis{{"n", index(0).String(), int64(len(cells))}}, Cells: cells}}
	g, err := s.Guess(ctx)
	if err != nil { // with no law, the table and its picture matter all the more
		result.Reason = err.Error()
		return result, nil
	}
	result.Law, result.Predicted = new(newLawJSON(g.Law, []string{"n"})), g.Predicted
	for i := range nextTerms {
		term, err := g.Term(ctx, index(s.Len()+i))
		if err != nil {
			break // a law may run out, and then fewer follow
		}
		result.Next = append(result.Next, term)
	}
	return result, nil
}
