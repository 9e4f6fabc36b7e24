package region

import (
	"slices"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/guess/sample"
	"github.com/grundy/grundy/internal/num"
)

var varX, varY = expr.V(0), expr.V(1)

func times(n int, e *expr.Expr) *expr.Expr { return expr.New(expr.Mul, expr.Int(n), e) }

// below returns the test that v.across is less than a bound.
func (v vector) below(bound int) *expr.Expr {
	left, right := times(v.x, varY), times(v.y, varX)
	if bound == 1 {
		return expr.New(expr.Le, left, right)
	}
	if bound < 0 {
		return expr.New(expr.Lt, left.Plus(int64(-bound)), right)
	}
	return expr.New(expr.Lt, left, right.Plus(int64(bound)))
}

// A key is a formula that takes count values from first on.
type key struct {
	formula      *expr.Expr
	first, count int
}

func residue(e *expr.Expr, modulus int) key {
	return key{expr.New(expr.Mod, e, expr.Int(modulus)), 0, modulus}
}

// isAmong returns the test that the key has one of some values, which must rise.
func (k key) isAmong(values []int64) *expr.Expr {
	const shortestRange = 3
	count := len(values)
	switch {
	case count == k.count:
		return expr.Int(1)
	case count >= shortestRange && values[count-1] == int64(k.first+count-1):
		return expr.New(expr.Le, k.formula, expr.Int(values[count-1]))
	}
	return expr.Member(k.formula, values)
}

// byKeys returns the formula for a function of two keys. A hole is a pair of values that does not matter.
func byKeys(test bool, a, b key, entry func(a, b int) int64) *expr.Expr {
	if test {
		swapped := func(j, i int) int64 { return entry(i, j) }
		return shorter(byRows(a, b, entry), byRows(b, a, swapped))
	}
	if a.count == 2 && b.count > 1 { // two lists read better than one that has both
		row := func(i int) *expr.Expr { return byKeys(false, key{expr.Int(i), i, 1}, b, entry) }
		return expr.New(expr.If, expr.New(expr.Eq, a.formula, expr.Int(a.first)), row(a.first), row(a.first+1))
	}
	if b.count == 2 && a.count > 2 {
		return byKeys(false, b, a, func(j, i int) int64 { return entry(i, j) })
	}
	var table []int64
	for i := range a.count {
		for j := range b.count {
			n := entry(a.first+i, b.first+j)
			if n == sample.Hole {
				n = 0
			}
			table = append(table, n)
		}
	}
	if slices.Min(table) == slices.Max(table) {
		return expr.Int(table[0])
	}
	row := expr.Int(0)
	if a.count > 1 {
		row = times(b.count, a.formula.Plus(int64(-a.first)))
	}
	return expr.At(table, expr.New(expr.Add, row, b.formula.Plus(int64(-b.first))))
}

// byRows lists, for each value of one key, those of the other at which a test is true. Equal lists are joined.
func byRows(a, b key, entry func(a, b int) int64) *expr.Expr {
	var rows, lists [][]int64
	for i := a.first; i < a.first+a.count; i++ {
		var list []int64
		for j := b.first; j < b.first+b.count; j++ {
			if entry(i, j) == 1 {
				list = append(list, int64(j))
			}
		}
		group := slices.IndexFunc(lists, func(other []int64) bool { return slices.Equal(other, list) })
		if group < 0 {
			group, rows, lists = len(lists), append(rows, nil), append(lists, list)
		}
		rows[group] = append(rows[group], int64(i))
	}
	var tests []*expr.Expr
	for group, list := range lists {
		tests = append(tests, expr.All(a.isAmong(rows[group]), b.isAmong(list)))
	}
	return expr.Some(tests...)
}

// shorter returns the formula that takes less room on a page.
func shorter(a, b *expr.Expr) *expr.Expr {
	printer := expr.Printer{Names: []string{"x", "y"}}
	if len(printer.Text(b)) < len(printer.Text(a)) {
		return b
	}
	return a
}

// formula returns the wallpaper by the residues of x and y, or by those of numberings if that is shorter.
func (c *cone) formula(test bool) *expr.Expr {
	upright := c.height * c.width / gcd(c.width, c.shift)
	best := byKeys(test, residue(varX, c.width), residue(varY, upright), c.at)
	// The tile is a group: the sum of a short cycle and a long one, by its Smith normal form.
	short := gcd(gcd(c.width, c.shift), c.height)
	long := len(c.tile) / short
	for _, axis := range []vector{{1, 0}, {0, 1}} {
		form, entries := c.numbering(axis, short, long)
		if entries == nil {
			continue
		}
		entry := func(i, j int) int64 { return entries[i*long+j] }
		best = shorter(best, byKeys(test, residue(axis.form(), short), residue(form.form(), long), entry))
	}
	return best
}

func gcd(a, b int) int { return int(num.GCD64(int64(a), int64(b))) }

// form returns the linear form that has the parts of v as its coefficients.
func (v vector) form() *expr.Expr { return expr.New(expr.Add, times(v.x, varX), times(v.y, varY)) }

func (v vector) dot(w vector) int { return v.x*w.x + v.y*w.y }

// numbering returns the least linear form whose residue by long, with that of one coordinate
// by short, tells the cells of the tile apart, and the entries in that order. They may be nil.
func (c *cone) numbering(axis vector, short, long int) (form vector, entries []int64) {
	for sum := 1; sum < 2*long; sum++ {
		for x := 0; x <= sum; x += long / gcd(long, c.width) { // so that (width, 0) is a period
			form = vector{x, sum - x}
			if form.dot(vector{c.shift, c.height})%long != 0 {
				continue
			}
			entries = slices.Repeat([]int64{sample.Hole}, len(c.tile))
			for i, entry := range c.tile {
				cell := vector{i / c.height, i % c.height}
				entries[axis.dot(cell)%short*long+form.dot(cell)%long] = entry
			}
			if !slices.Contains(entries, sample.Hole) {
				return form, entries
			}
		}
	}
	return vector{}, nil
}

// formula returns the band's entries by the place across it and the place along it.
func (b *band) formula(test bool) *expr.Expr {
	d, width := b.direction, b.high-b.low+1
	across, along := key{expr.New(expr.Sub, times(d.x, varY), times(d.y, varX)), b.low, width}, varX
	sign := 1
	if d.x == 0 {
		across, along, sign = key{varX, 0, width}, varY, -1
	}
	entry := func(u, r int) int64 {
		if entry, ok := b.entries[vector{sign * u, r}]; ok {
			return entry
		}
		return sample.Hole
	}
	// The place across the band fixes x % d.x, so the steps along it need only be counted.
	step := max(d.x, 1)
	steps := residue(expr.New(expr.Div, along, expr.Int(step)), b.period/step)
	bySteps := byKeys(test, steps, across, func(n, u int) int64 {
		found := int64(sample.Hole)
		for r := n * step; r < (n+1)*step; r++ {
			found = max(found, entry(u, r))
		}
		return found
	})
	return shorter(byKeys(test, across, residue(along, b.period), entry), bySteps)
}
