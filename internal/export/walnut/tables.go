package walnut

import (
	"maps"
	"slices"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/num"
)

// maxEntries bounds a table. Walnut makes an automaton for each entry, and joins them one by one.
const maxEntries = 1 << 12

// lookUp gives the entry at x of a table whose first entry is at the given index.
func (s *script) lookUp(x sum, first int64, table []int64, then sequel) *formula {
	if len(table) > maxEntries {
		return s.refuse("its table has more than %d entries", maxEntries)
	}
	indices := map[int64][]int64{}
	for i, entry := range table {
		indices[entry] = append(indices[entry], first+int64(i))
	}
	var cases []*formula
	for _, entry := range slices.Sorted(maps.Keys(indices)) {
		cases = append(cases, and(among(x, indices[entry]), then(number(entry))))
	}
	return or(cases...)
}

// periodic gives term x of a sequence that repeats: by a table before the preperiod, and by residues after it.
func (s *script) periodic(p *expr.Periodic, x sum, then sequel) *formula {
	period, preperiod := int64(len(p.Cycle)), p.Preperiod()
	if period > maxEntries {
		return s.refuse("its period is longer than %d", maxEntries)
	}
	if preperiod < 0 {
		return s.refuse("its period starts below 0")
	}
	// At period*q + r the term is base + saltus*q. Residues with the same two numbers share a case.
	type line struct{ base, saltus int64 }
	var lines []line
	residues := map[line][]int64{}
	for r := range period {
		i := (r + period - preperiod%period) % period
		l := line{base: p.Cycle[i]}
		if p.Saltus != nil {
			l.saltus = p.Saltus[i]
			l.base -= l.saltus * ((preperiod + i) / period)
		}
		if residues[l] == nil {
			lines = append(lines, l)
		}
		residues[l] = append(residues[l], r)
	}
	cases := func(q, r sum) *formula {
		var each []*formula
		for _, l := range lines {
			each = append(each, and(among(r, residues[l]), then(q.times(num.Of(l.saltus)).plus(number(l.base)))))
		}
		return or(each...)
	}
	repeating := s.remainder(x, num.Of(period), func(r sum) *formula {
		if p.Saltus == nil {
			return cases(sum{}, r)
		}
		return s.one("q", func(q sum) *formula { return and(equal(x, q.times(num.Of(period)).plus(r)), cases(q, r)) })
	})
	return or(s.lookUp(x, p.First, p.Prefix, then), and(atMost(number(preperiod), x), repeating))
}
