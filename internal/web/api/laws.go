package api

import (
	"context"

	"github.com/grundy/grundy"
)

type lawJSON struct {
	basis
	Of          grundy.Quantity `json:"of"`
	Statement   string          `json:"statement"`
	Explanation string          `json:"explanation"`
	Period      int64           `json:"period,omitempty"`
	Preperiod   int64           `json:"preperiod"`
}

func newLawJSON(l *grundy.Law, names []string) lawJSON {
	period, _ := l.Period()
	return lawJSON{newBasis(l.Evidence(), names, l.CheckedTo()), l.Of(), l.String(), l.Explain(), period.Length, period.Preperiod}
}

func laws(ctx context.Context, g *grundy.Game, _ request) (any, error) {
	found, err := g.Laws(ctx, grundy.LawOptions{})
	if err != nil {
		return nil, err
	}
	list := make([]lawJSON, len(found))
	for i, l := range found {
		list[i] = newLawJSON(l, g.Coords())
	}
	return list, nil
}

func emit(ctx context.Context, g *grundy.Game, q request) (any, error) {
	return g.Emit(ctx, grundy.EmitOptions{Language: q.Language})
}
