package cases

// A polynomial is solved for exactly from a few points that are drawn at random. If they all
// belong to one case, it is right at many more. The best one is kept, and the drawing goes on
// among the points that are left. This is random sample consensus: M. Fischler and R. Bolles,
// Communications of the ACM 24 (1981). Points are drawn from one class, and often from near
// one another, since they are then likelier to belong together.

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/guess/sample"
	"github.com/grundy/grundy/internal/guess/sequence/fit"
)

const (
	maxResults = 8 // of one law

	poolsPerResult = 40 // groups of like points from which samples are drawn
	samplesPerPool = 24 // for linear results; each pool is also tried once for each quadratic form
	nearest        = 32 // the points of a pool that is kept near one of them

	denominators = 12 // a multiple of the denominator of every coefficient
	maxWeight    = 32 // the largest numerator of one

	// sparePoints is at how many points a polynomial must be right for each of its terms.
	sparePoints = 3

	solveSteps  = 60 // for each cell of a system of equations
	weightSteps = 3  // to add one term of a polynomial at one point
)

// A scale is a factor outside a polynomial: the result is factor * polynomial // divisor.
type scale struct {
	factor, divisor number
	targets         []int64 // what the polynomial has to be at each point, times denominators
	whole           set     // the points at which that is an integer
}

// A fitter finds the results for one division.
type fitter struct {
	*search
	random    *rand.Rand
	numbers   []number
	linear    []number // the terms of a polynomial of degree one; the first is 1
	quadratic []number // and of degree two
	scales    []scale
	classes   []number // points that agree in some of these are alike
	found     stock
	tried     map[trial]bool
}

// A trial stands for a result whose points have been counted.
type trial struct {
	scale       int
	common      int64 // the factor that was taken out of the weights
	fingerprint [8]int64
}

// fitResults sets the results of s, of which some are known already. It reports
// whether a few of them explain all the points but those that may be exceptions.
func (s *search) fitResults(d division, known []piece) bool {
	f := newFitter(s, d)
	for _, result := range known {
		f.found.add(result)
	}
	left, bits := s.all, s.baseBits
	for range maxResults {
		f.sampleFrom(left)
		s.results = f.found.pieces
		best := s.likelyResults(left, 1)
		if len(best) == 0 || best[0].points.shared(left) < left.count()/minShare {
			return false
		}
		left, bits = left.without(best[0].points), bits+best[0].bits
		if bits > s.maxBits || s.ctx.Err() != nil {
			return false
		}
		if s.mayBeExceptions(left) {
			return true
		}
	}
	return false
}

func newFitter(s *search, d division) *fitter {
	f := &fitter{search: s, random: rand.New(rand.NewPCG(1, 2)), numbers: d.numbers(), tried: map[trial]bool{}}
	one, _ := s.evaluate(expr.Int(1), 0)
	f.linear = append([]number{one}, f.numbers...)
	f.quadratic = slices.Clone(f.linear)
	for i, a := range f.numbers {
		for _, b := range f.numbers[:i+1] {
			product, _ := s.evaluate(expr.New(expr.Mul, b.formula, a.formula), a.bits+node+b.bits)
			f.quadratic = append(f.quadratic, product)
		}
		f.classes = append(f.classes, a.residue(0, 2), a.residue(0, 2), a.residue(0, 3))
	}
	factors := slices.Concat([]number{one}, d.coords)
	if len(d.modulus) > 0 && d.modulus[0].formula.Op != expr.Var && d.modulus[0].formula.Op != expr.Mul {
		factors = append(factors, d.modulus[0])
	}
	for _, divisor := range slices.Concat([]number{one}, d.gcds) {
		for _, factor := range factors {
			f.scales = append(f.scales, s.newScale(factor, divisor))
		}
	}
	for _, gcd := range d.gcds {
		f.scales = append(f.scales, s.newScale(gcd, one))
	}
	return f
}

func (s *search) newScale(factor, divisor number) scale {
	c := scale{factor: factor, divisor: divisor, targets: make([]int64, len(s.points))}
	c.whole = s.where(func(i int) bool {
		product := s.points[i].entry * divisor.values[i] * denominators
		if factor.values[i] == 0 {
			return false
		}
		c.targets[i] = product / factor.values[i]
		return product%factor.values[i] == 0
	})
	return c
}

// sampleFrom finds polynomials through some of the given points.
func (f *fitter) sampleFrom(points set) {
	members := slices.Collect(points.members())
	for range poolsPerResult {
		pool := f.pool(members)
		for i := range samplesPerPool {
			chosen := 0 // half of the samples have no scale, as most results have none
			if i%2 == 1 {
				chosen = f.random.IntN(len(f.scales))
			}
			terms := slices.DeleteFunc(slices.Clone(f.linear), func(n number) bool {
				return n.formula.Op != expr.Const && f.random.IntN(3) == 0
			})
			f.solve(chosen, terms, pool)
		}
		for chosen, c := range f.scales {
			if c.factor.formula.Is(1) {
				f.solve(chosen, f.quadratic, pool)
			}
		}
	}
}

// pool picks one of some points, and returns those that are like it.
func (f *fitter) pool(members []int) []int {
	const memberSteps, maxClasses = 60, 3
	f.spend(len(members) * memberSteps)
	seed, pool := members[f.random.IntN(len(members))], slices.Clone(members)
	for range f.random.IntN(maxClasses + 1) {
		class := f.classes[f.random.IntN(len(f.classes))].values
		pool = slices.DeleteFunc(pool, func(i int) bool { return class[i] != class[seed] })
	}
	if len(pool) <= nearest || f.random.IntN(2) == 0 {
		return pool
	}
	distances := make([]int64, len(f.points))
	for _, n := range f.numbers {
		for _, i := range pool {
			distances[i] += abs(n.values[i] - n.values[seed])
		}
	}
	slices.SortFunc(pool, func(i, j int) int { return cmp.Or(cmp.Compare(distances[i], distances[j]), i-j) })
	return pool[:nearest]
}

func abs(n int64) int64 { return max(n, -n) }

// solve draws as many points of a pool as there are terms, and keeps the polynomial
// through them if its coefficients are small. It shuffles the pool.
func (f *fitter) solve(chosen int, terms []number, pool []int) {
	c := f.scales[chosen]
	var rows [][]int64
	for drawn := 0; drawn < min(len(pool), 2*len(terms)) && len(rows) < len(terms); drawn++ {
		other := drawn + f.random.IntN(len(pool)-drawn)
		pool[drawn], pool[other] = pool[other], pool[drawn]
		if i := pool[drawn]; c.whole.has(i) {
			row := make([]int64, 0, len(terms)+1)
			for _, term := range terms {
				row = append(row, term.values[i])
			}
			rows = append(rows, append(row, c.targets[i]))
		}
	}
	if len(rows) < len(terms) {
		return
	}
	f.spend(len(rows) * (len(terms) + 1) * solveSteps)
	if weights := fit.Solve(rows); weights != nil {
		f.keep(chosen, terms, weights)
	}
}

// keep adds the result with the given weights, each over denominators, if it is right at enough points.
func (f *fitter) keep(chosen int, terms []number, weights []int64) {
	common := int64(denominators)
	for _, weight := range weights {
		for rest := abs(weight); rest != 0; {
			common, rest = rest, common%rest
		}
	}
	var p polynomial
	for i, weight := range weights {
		if abs(weight/common) > maxWeight {
			return
		}
		if weight != 0 {
			p = append(p, term{weight / common, terms[i]})
		}
	}
	key := trial{chosen, common, p.fingerprint(len(f.points))}
	if f.tried[key] {
		return
	}
	f.tried[key] = true
	c := f.scales[chosen]
	f.spend(len(f.points) * len(p) * weightSteps)
	right := f.where(func(i int) bool { return p.at(i)*common == c.targets[i] }).and(c.whole)
	if right.count() >= sparePoints*len(p) {
		f.found.add(c.result(p, denominators/common, right))
	}
}

// result returns factor * p // (denominator * divisor).
func (c scale) result(p polynomial, denominator int64, right set) piece {
	bits := p.bits()
	for _, n := range []number{c.factor, c.divisor} {
		if !n.formula.Is(1) {
			bits += node + n.bits
		}
	}
	if denominator > 1 {
		bits += node + sample.NumberBits(denominator)
	}
	above := expr.New(expr.Mul, c.factor.formula, p.formula())
	below := expr.New(expr.Mul, expr.Int(denominator), c.divisor.formula)
	return piece{expr.New(expr.Div, above, below), bits, right}
}

// A polynomial is a sum of terms, of which a constant one comes first.
type polynomial []term

// A term is a multiple of a number.
type term struct {
	weight int64
	number
}

// at returns the value of p at point i.
func (p polynomial) at(i int) (sum int64) {
	for _, t := range p {
		sum += t.weight * t.values[i]
	}
	return sum
}

// fingerprint returns the values of p at a few of the points, which nearly always tell it from another.
func (p polynomial) fingerprint(points int) (values [8]int64) {
	for i := range values {
		values[i] = p.at((points - 1) * (i + 1) / len(values))
	}
	return values
}

func (p polynomial) bits() int {
	bits := 0
	for _, t := range p {
		bits += node + t.bits
		if t.formula.Op == expr.Const {
			bits += sample.NumberBits(abs(t.weight))
		} else if abs(t.weight) > 1 {
			bits += node/2 + sample.NumberBits(abs(t.weight))
		}
	}
	return max(bits-node, node)
}

// formula writes the terms that are added and then those that are subtracted, each with the constant last.
func (p polynomial) formula() *expr.Expr {
	var weights []int64
	var formulas []*expr.Expr
	for _, t := range slices.Backward(p) { // since Combination writes them backwards
		if t.formula.Op == expr.Const {
			weights, formulas = slices.Insert(weights, 0, t.weight), slices.Insert(formulas, 0, t.formula)
		} else {
			weights, formulas = append(weights, t.weight), append(formulas, t.formula)
		}
	}
	return fit.Combination(weights, formulas)
}
