package region

import (
	"cmp"
	"math"
	"slices"

	"github.com/grundy/grundy/internal/guess/sample"
	"github.com/grundy/grundy/internal/num"
)

const (
	// maxSlope bounds both parts of a band's direction, which is a sum of a few jumps.
	maxSlope = 20
	// nearShare says what part of the side is near the origin, where regions run into each other.
	nearShare = 3
)

// A band is the positions at which direction.across is from low to high. It is empty if low > high.
type band struct {
	direction vector
	low, high int
	period    int              // along x, or along y if the band is upright
	entries   map[vector]int64 // by direction.across and the residue of that coordinate
}

// bandBetween returns the band that parts two cones, or nil. A nil cone stands for an axis.
func (p *plane) bandBetween(below, above *cone) *band {
	from, to := vector{1, 0}, vector{0, 1}
	if below != nil {
		from = below.middle()
	}
	if above != nil {
		to = above.middle()
	}
	notBelow, notAbove := p.misses(below, from, to), p.misses(above, from, to)
	if below != nil && above != nil && (len(notBelow) == 0 || len(notAbove) == 0) {
		return nil
	}
	var bands []*band
	for _, direction := range directions(below, above) {
		b := &band{direction: direction, low: math.MaxInt32, high: math.MinInt32}
		p.counter.Add(2 * (len(notBelow) + len(notAbove)))
		for _, at := range notBelow {
			b.low = min(b.low, direction.across(at))
		}
		for _, at := range notAbove {
			b.high = max(b.high, direction.across(at))
		}
		switch {
		case below == nil:
			b.low = 0
		case above == nil:
			b.low, b.high = min(b.low, 1), 0
		}
		bands = append(bands, b)
	}
	// A slope that is nearly right may also fit the table, but its band is wider.
	slices.SortStableFunc(bands, byWidth)
	for _, b := range bands {
		if b.low > b.high && below != nil && above != nil { // any line in the gap parts the cones
			b.low = min(max(b.high+1, 0), b.low)
			b.high = b.low - 1
		}
		if b.low > b.high || p.fillBand(b) {
			return b
		}
	}
	return nil
}

// byWidth compares the widths of two bands, each in units of its direction's length.
func byWidth(a, b *band) int {
	return cmp.Compare((a.high-a.low)*(b.direction.x+b.direction.y), (b.high-b.low)*(a.direction.x+a.direction.y))
}

// directions lists those in which a band may run between two cones, the plainest first.
func directions(below, above *cone) (list []vector) {
	if below == nil {
		return []vector{{1, 0}}
	}
	if above == nil {
		return []vector{{0, 1}}
	}
	for sum := 2; sum <= 2*maxSlope; sum++ {
		for x := max(1, sum-maxSlope); x < sum && x <= maxSlope; x++ {
			d := vector{x, sum - x}
			isBetween := below.middle().across(d) > 0 && above.middle().across(d) < 0
			if isBetween && num.GCD64(int64(d.x), int64(d.y)) == 1 {
				list = append(list, d)
			}
		}
	}
	return list
}

func (p *plane) isFar(x, y int) bool { return max(x, y) >= p.side/nearShare }

// misses returns the far positions between two directions at which a cone's wallpaper
// is wrong. Of each column it gives only the lowest and the highest.
func (p *plane) misses(c *cone, from, to vector) (list []vector) {
	for x := 0; c != nil && x < p.side; x++ {
		lowest, highest := -1, -1
		for y := range p.side {
			if at := (vector{x, y}); !p.isFar(x, y) || from.across(at) < 0 || to.across(at) > 0 {
				continue
			}
			if entry := p.at(x, y); entry == sample.Hole || entry == c.at(x, y) {
				continue
			}
			highest = y
			if lowest < 0 {
				lowest = y
			}
		}
		if lowest >= 0 {
			list = append(list, vector{x, lowest}, vector{x, highest})
		}
	}
	return list
}

// fillBand finds the least period of a band and its entries, and reports whether it has one.
func (p *plane) fillBand(b *band) bool {
	d := b.direction
	size := max(d.x, d.y)
	if (b.high-b.low)/size >= p.side/nearShare {
		return false
	}
	var cells []vector
	p.counter.Add(p.side * p.side)
	for x := range p.side {
		for y := range p.side {
			if u := d.across(vector{x, y}); b.low <= u && u <= b.high && p.isFar(x, y) && p.at(x, y) != sample.Hole {
				cells = append(cells, vector{x, y})
			}
		}
	}
	const periodsPerSide = 4 // so the far part of the band holds two periods and more
	for times := 1; times*size*periodsPerSide <= p.side && !p.stopped; times++ {
		if !p.repeatsAt(cells, vector{times * d.x, times * d.y}) {
			continue
		}
		b.period, b.entries = times*max(d.x, 1), map[vector]int64{}
		for _, at := range cells {
			along := at.x
			if d.x == 0 {
				along = at.y
			}
			b.entries[vector{d.across(at), along % b.period}] = p.at(at.x, at.y)
		}
		return true
	}
	return false
}

// repeatsAt reports whether some positions have the same entries a period later, as far as the table shows.
func (p *plane) repeatsAt(cells []vector, period vector) bool {
	for _, at := range cells {
		x, y := at.x+period.x, at.y+period.y
		if x < p.side && y < p.side && p.at(x, y) != p.at(at.x, at.y) {
			return false
		}
	}
	return true
}
