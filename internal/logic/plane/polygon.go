package plane

import (
	"slices"

	"github.com/grundy/grundy/internal/num"
)

// A vector is a point or a direction.
type vector struct{ x, y num.Int }

// A form is a*x + b*y + c. As the side of a polygon, it says that this is at least 0.
type form struct{ a, b, c num.Int }

func (f form) plus(g form) form { return form{f.a.Add(g.a), f.b.Add(g.b), f.c.Add(g.c)} }

func (f form) times(n num.Int) form { return form{f.a.Mul(n), f.b.Mul(n), f.c.Mul(n)} }

func (f form) minus(g form) form { return f.plus(g.times(num.Of(-1))) }

// opposite returns the side that has just the integer points that f has not.
func (f form) opposite() form { return form{c: num.Of(-1)}.minus(f) }

// at returns a number with the sign of f at a corner, or of its slope along a ray.
func (f form) at(c corner) num.Int { return f.a.Mul(c.x).Add(f.b.Mul(c.y)).Add(f.c.Mul(c.weight)) }

// A corner is the point (x, y) / weight, in lowest terms. With weight 0 it is a
// ray: a corner at infinity, in that direction. These are homogeneous coordinates.
type corner struct {
	vector
	weight num.Int
}

func (c corner) isRay() bool { return c.weight.IsZero() }

func (c corner) equal(d corner) bool { return c.x.Eq(d.x) && c.y.Eq(d.y) && c.weight.Eq(d.weight) }

// crossing returns where a form is 0 between two corners at which it has opposite signs.
func crossing(f form, c, d corner) corner {
	ofC, ofD := f.at(d).Abs(), f.at(c).Abs()
	mix := func(inC, inD num.Int) num.Int { return ofC.Mul(inC).Add(ofD.Mul(inD)) }
	x, y, weight := mix(c.x, d.x), mix(c.y, d.y), mix(c.weight, d.weight)
	common := x.GCD(y).GCD(weight)
	return corner{vector{x.Div(common), y.Div(common)}, weight.Div(common)}
}

// A polygon is a convex part of the quarter plane, which need not be bounded. It never changes.
type polygon struct {
	sides   []form   // besides the axes
	corners []corner // in order round it
}

func quarterPlane() *polygon {
	one := num.Of(1)
	return &polygon{corners: []corner{{weight: one}, {vector: vector{x: one}}, {vector: vector{y: one}}}}
}

// clip returns the part of a polygon that is within one more side.
//
// Source: the clipping method of Sutherland and Hodgman.
func (p *polygon) clip(side form) *polygon {
	part := &polygon{sides: append(slices.Clip(p.sides), side)}
	add := func(c corner) {
		if !slices.ContainsFunc(part.corners, c.equal) {
			part.corners = append(part.corners, c)
		}
	}
	for i, c := range p.corners {
		next := p.corners[(i+1)%len(p.corners)]
		here, there := side.at(c).Sign(), side.at(next).Sign()
		if here >= 0 {
			add(c)
		}
		if here*there < 0 {
			add(crossing(side, c, next))
		}
	}
	return part
}

func (p *polygon) isEmpty() bool { return len(p.rays()) == len(p.corners) }

// misses reports whether a form is negative all over a polygon.
func (p *polygon) misses(f form) bool {
	for _, c := range p.corners {
		sign := f.at(c).Sign()
		if sign > 0 || sign == 0 && !c.isRay() {
			return false
		}
	}
	return true
}

// runsAlong reports whether a form is constant along every ray of a polygon.
func (p *polygon) runsAlong(f form) bool {
	return !slices.ContainsFunc(p.corners, func(c corner) bool { return c.isRay() && !f.at(c).IsZero() })
}

func (p *polygon) rays() (rays []vector) {
	for _, c := range p.corners {
		if c.isRay() {
			rays = append(rays, c.vector)
		}
	}
	return rays
}

// farCorner returns the greatest coordinates of the finite corners, rounded down.
func (p *polygon) farCorner() (far vector) {
	for _, c := range p.corners {
		if !c.isRay() {
			far = vector{num.Max(far.x, c.x.Div(c.weight)), num.Max(far.y, c.y.Div(c.weight))}
		}
	}
	return far
}

// A column is the points from (x, low) to (x, high).
type column struct{ x, low, high int64 }

// columns returns the integer points of a polygon up to some coordinates, and their number.
func (p *polygon) columns(lastX, lastY int64) (columns []column, points int64) {
	for x := int64(0); x <= lastX; x++ {
		ys := num.FromTo(num.Of(0), num.Of(lastY))
		for _, side := range p.sides {
			rest := side.a.Mul(num.Of(x)).Add(side.c) // side.b*y + rest must be at least 0
			switch sign := side.b.Sign(); {
			case sign > 0:
				ys.First = num.Max(ys.First, rest.Div(side.b).Neg())
			case sign < 0:
				ys.Last = num.Min(ys.Last, rest.Div(side.b.Neg()))
			case rest.Sign() < 0:
				ys.Last = num.Of(-1)
			}
		}
		if !ys.Empty() {
			low, _ := ys.First.Int64()
			high, _ := ys.Last.Int64()
			columns, points = append(columns, column{x, low, high}), points+high-low+1
		}
	}
	return columns, points
}
