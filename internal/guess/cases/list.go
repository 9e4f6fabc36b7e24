package cases

// A fitted law has no general rule that is right nearly everywhere. So its cases are
// taken from the top until one result is left, and the drafts that are followed up are
// those that leave the least doubt about which result holds where.

import (
	"math/bits"
	"slices"
)

const (
	maxListed = 10 // the cases of a fitted law

	// conditionBits is about what a condition takes, for judging a draft that still lacks some.
	conditionBits = 8 * node
)

// growList seeks a law by a beam search that keeps so many drafts. It returns the
// least that any draft seemed likely to cost in the end, which is the length of a finished one.
func (s *search) growList(width int) (outlook int) {
	beam := []draft{{bits: s.baseBits, open: s.all, leaks: newSet(len(s.points))}}
	_, outlook = s.cover(s.all)
	for len(beam) > 0 && s.ctx.Err() == nil {
		var next ranking[draft]
		for _, d := range beam {
			results, rest := s.cover(d.open)
			outlook = min(outlook, d.bits+rest)
			if len(results) == 0 || s.closeList(d, results[0]) || len(d.cases) == maxListed {
				continue
			}
			for _, result := range results {
				s.offerCases(d, result, &next, width)
			}
		}
		beam = next.items
	}
	return outlook
}

// offerCases offers the drafts that add to d a case with the given result.
func (s *search) offerCases(d draft, result piece, drafts *ranking[draft], width int) {
	var found ranking[rule]
	s.findCases(d, d.open.and(result.points), result, &found)
	for _, r := range found.items {
		longer := d.with(r)
		isAsGood := func(other draft) bool { return other.bits <= longer.bits && slices.Equal(other.open, longer.open) }
		if !slices.ContainsFunc(drafts.items, isAsGood) {
			_, rest := s.cover(longer.open)
			drafts.offer(longer, -longer.bits-rest, width)
		}
	}
}

// cover picks results greedily until they explain some points. It also estimates the
// rest of a law from them: their length, and the bits that say which holds at each point.
func (s *search) cover(points set) (results []piece, length int) {
	total := points.count()
	for len(results) < maxResults {
		best := s.likelyResults(points, 1)
		if len(best) == 0 {
			break
		}
		right := points.shared(best[0].points)
		results, points = append(results, best[0]), points.without(best[0].points)
		length += best[0].bits + conditionBits + right*log2Ratio(total, right)/logUnit
	}
	return results, length + points.count()*s.exceptionBits()
}

// logUnit is what log2Ratio gives for a ratio of 2.
const logUnit = 4

// log2Ratio returns logUnit times the binary logarithm of a / b, roughly, for a >= b > 0.
func log2Ratio(a, b int) int {
	const fraction = 8 // bits after the point
	ratio := uint64(min(a<<fraction/b, 1<<(2*fraction)-1))
	return bits.Len64(ratio*ratio*ratio*ratio) - 1 - logUnit*fraction
}

// mayBeExceptions reports whether some points are few and early enough to be listed.
func (s *search) mayBeExceptions(points set) bool {
	return points.count() <= maxExceptions && points.shared(s.early) == points.count()
}

// closeList ends a draft with a general rule, and keeps it if it is the best
// law so far. It reports whether that rule is right at all the open points.
func (s *search) closeList(d draft, general piece) bool {
	wrong := d.open.without(general.points)
	if s.mayBeExceptions(wrong.or(d.leaks)) {
		law := s.shortened(append(slices.Clone(d.cases), rule{result: general}))
		s.finish(law, law.open.without(law.general.points))
	}
	return wrong.count() == 0
}

// shortened improves a list of cases, of which the last is the general rule, by local
// search. A rare case that is moved up often makes a clause of some later one needless.
func (s *search) shortened(rules []rule) draft {
	rules, length := s.pruned(rules)
	for improved := true; improved; {
		improved = false
		for from := 0; from < len(rules)-1; from++ {
			for to := 0; to < len(rules)-1 && from < len(rules)-1; to++ {
				moved := slices.Insert(slices.Delete(slices.Clone(rules), from, from+1), to, rules[from])
				if _, _, isLaw := s.assemble(moved); !isLaw {
					continue
				}
				if shorter, bits := s.pruned(moved); bits < length {
					rules, length, improved = shorter, bits, true
				}
			}
		}
	}
	d, _, _ := s.assemble(rules)
	return d
}

// pruned drops the cases and clauses that a law is shorter without, and returns its length.
func (s *search) pruned(rules []rule) ([]rule, int) {
	_, length, _ := s.assemble(rules)
	accepts := func(changed []rule) bool {
		_, bits, isLaw := s.assemble(changed)
		if !isLaw || bits >= length {
			return false
		}
		rules, length = changed, bits
		return true
	}
	for i := len(rules) - 2; i >= 0; i-- {
		if accepts(slices.Delete(slices.Clone(rules), i, i+1)) {
			continue
		}
		for j := len(rules[i].clauses) - 1; j >= 0 && len(rules[i].clauses) > 1; j-- {
			changed := slices.Clone(rules)
			changed[i].clauses = slices.Delete(slices.Clone(rules[i].clauses), j, j+1)
			accepts(changed)
		}
	}
	return rules, length
}

// assemble makes a draft of some cases and a general rule. It returns the length
// with all exceptions, and whether those are few enough for it to be a law.
func (s *search) assemble(rules []rule) (d draft, length int, isLaw bool) {
	const setsPerRule = 20 // that are made, counting their allocation
	s.spend(len(rules) * setsPerRule * len(s.all) * wordSteps)
	last := len(rules) - 1
	d = draft{bits: s.baseBits, open: s.all, leaks: newSet(len(s.points))}
	for _, r := range rules[:last] {
		r.bits, r.points = r.result.bits, d.open
		for _, clause := range r.clauses {
			r.bits, r.points = r.bits+node+clause.bits, r.points.and(clause.points)
		}
		r.bits += r.points.without(r.result.points).count() * s.exceptionBits()
		d = d.with(r)
	}
	d.general = rules[last].result
	d.bits += d.general.bits
	wrong := d.open.without(d.general.points)
	return d, d.bits + wrong.count()*s.exceptionBits(), s.mayBeExceptions(wrong.or(d.leaks))
}
