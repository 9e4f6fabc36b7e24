package cases

// A table of the periods of a family of games has another kind of law by cases. For the
// subtraction set {a, b, a + b} the period is 2*b + a - b % a if b // a is odd, and otherwise
// a * (2*b + b % a) // gcd(a, b). Results as long as these cannot be listed, so they are fitted.
//
// The search takes one division at a time, such as b by a or b by a + 1, whose quotient and
// remainder then count as two more coordinates (division.go). It first finds a few polynomials
// such that one or another is right at each point (polynomial.go), and only then asks for
// the conditions that tell their points apart (relations.go, list.go). To seek results and
// conditions separately is the method of R. Alur, A. Radhakrishna and A. Udupa, "Scaling
// Enumerative Program Synthesis via Divide and Conquer", TACAS 2017.

import (
	"context"
	"slices"

	"github.com/grundy/grundy/internal/guess/sample"
	"github.com/grundy/grundy/internal/law"
)

const (
	maxFittedCoords = 4
	minFittedPoints = 24 // fewer cannot fix two polynomials and a condition

	// maxFittedBits is the length of about ten cases of three clauses.
	maxFittedBits = 200 * node

	// fittedSteps is the work after which no further division is tried.
	fittedSteps = 1e9

	// With these bounds an entry times a divisor fits a word, as does a polynomial of degree two.
	maxFittedCoord = 1 << 20
	maxFittedEntry = 1 << 32

	// Each division gets a greedy search for conditions, and the finalists a beam of wideBeam drafts.
	finalists = 2
	wideBeam  = 5
)

// FindFitted returns a law of at most maxBits that agrees with every entry of t and whose
// cases are polynomials, if it finds one. It may take a second or two to find none.
func FindFitted(ctx context.Context, t *sample.Table, maxBits int) (sample.Candidate, bool) {
	if t.Test || t.Coords() == 0 || t.Coords() > maxFittedCoords {
		return sample.Candidate{}, false
	}
	points, known := draw(ctx, t)
	steps := int(fittedSteps)
	for range maxRounds {
		if len(points) < minFittedPoints || slices.ContainsFunc(points, isTooLarge) {
			break
		}
		s := bestDivision(ctx, t, points, maxBits, &steps)
		if s == nil || ctx.Err() != nil {
			break
		}
		formula := s.write(*s.best)
		wrong := mistakes(ctx, t, formula)
		if len(wrong) == 0 && ctx.Err() == nil {
			return sample.Candidate{Kind: law.Formula, Law: formula, Bits: s.best.bits, Learned: known}, true
		}
		points = append(points, wrong...)
	}
	return sample.Candidate{}, false
}

func isTooLarge(p point) bool {
	return p.entry < -maxFittedEntry || p.entry > maxFittedEntry ||
		slices.Min(p.at) < -maxFittedCoord || slices.Max(p.at) > maxFittedCoord
}

// bestDivision returns the search that found the shortest law of some points, or nil.
// It takes its work from steps.
func bestDivision(ctx context.Context, t *sample.Table, points []point, maxBits int, steps *int) (best *search) {
	// A polynomial can pass through any few points, so half of what chance allows is already suspect.
	maxBits = min(maxBits, maxFittedBits, chanceBits(points)/2)
	seek := func(s *search, width int) (outlook int) {
		s.maxBits = maxBits
		outlook = s.growList(width)
		if s.maxBits < maxBits {
			best, maxBits = s, s.maxBits
		}
		return outlook
	}
	var promising ranking[*search]
	var undivided []piece // results that need no division
	for i, d := range blankSearch(ctx, t, points).divisions() {
		if *steps <= 0 || ctx.Err() != nil {
			break
		}
		s := blankSearch(ctx, t, points)
		s.baseBits, s.maxBits = d.bits, maxBits
		explained := s.fitResults(d, undivided)
		if i == 0 {
			undivided = s.results
		}
		if explained {
			s.clauses = s.listRelations(d)
			promising.offer(s, -seek(s, 1), finalists)
		}
		*steps += s.stepsLeft // which has counted down from 0
	}
	for _, s := range promising.items {
		s.stepsLeft = 0
		seek(s, wideBeam)
		*steps += s.stepsLeft
	}
	return best
}
