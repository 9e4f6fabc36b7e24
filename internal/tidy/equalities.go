package tidy

import "github.com/grundy/grundy/internal/expr"

// comparison returns a plainer form of a comparison, or nil.
func (b Box) comparison(e *expr.Expr) *expr.Expr {
	x, y := e.Args[0], e.Args[1]
	if n, ok := small(y); ok && e.Op == expr.Le && x.Op == expr.Var && b.Of(x).Lo == n {
		return equal(x, n)
	}
	switch e.Op {
	case expr.Ne:
		return opposed(b.equality(x, y))
	case expr.Eq:
		if x.Op == expr.Const || x.Op == expr.Var && y.Op == expr.Mod {
			return expr.New(expr.Eq, y, x)
		}
		return b.equality(x, y)
	case expr.Lt:
		if product := b.quotientBelow(x, y); product != nil {
			return product
		}
		if n, ok := small(y); ok {
			return b.atMost(x, n-1)
		}
		if n, ok := small(x); ok {
			return opposed(b.atMost(y, n))
		}
	case expr.Le:
		if n, ok := small(y); ok {
			return b.atMost(x, n)
		}
		if n, ok := small(x); ok {
			return opposed(b.atMost(y, n-1))
		}
	}
	return nil
}

func opposed(test *expr.Expr) *expr.Expr {
	if test == nil {
		return nil
	}
	return Opposite(test)
}

// atMost returns a plainer form of x <= n, or nil.
func (b Box) atMost(x *expr.Expr, n int64) *expr.Expr {
	if b.Of(x).Lo != n {
		return b.quotientBelow(x, expr.Int(n+1))
	}
	if x.Op == expr.Mod {
		return equal(x, n)
	}
	return b.isConstant(x, n)
}

// quotientBelow returns x < y with no division, if x divides by a natural number that varies. Else it returns nil.
func (b Box) quotientBelow(x, y *expr.Expr) *expr.Expr {
	if x.Op != expr.Div || x.Args[1].Op == expr.Const || b.Of(x.Args[1]).Lo < 0 {
		return nil
	}
	return expr.New(expr.Lt, x.Args[0], expr.New(expr.Mul, x.Args[1], y))
}

// equality returns a plainer form of x == y, or nil.
func (b Box) equality(x, y *expr.Expr) *expr.Expr {
	if n, ok := small(y); ok {
		return b.isConstant(x, n)
	}
	for range 2 {
		switch {
		case x.Op == expr.Mod && x.Args[1].Equal(y):
			return expr.Int(0)
		case (measure(x, expr.Least) != nil || measure(x, expr.Greatest) != nil) && x.Args[0].Equal(y):
			return expr.Some(equal(y, 0), remeasured(x, expr.IsPlace))
		}
		x, y = y, x
	}
	return nil
}

// isConstant returns a plainer form of x == n, or nil.
func (b Box) isConstant(x *expr.Expr, n int64) *expr.Expr {
	if rest, shift := offset(x); shift != 0 {
		return equal(rest, n-shift)
	}
	switch {
	case x.IsTest() && n == 0:
		return Opposite(x)
	case x.IsTest() && n == 1:
		return x
	case x.Op == expr.Call:
		return callIs(x, n)
	case x.Op == expr.Abs && n == 0:
		return equal(x.Args[0], 0)
	case x.Op == expr.Mod:
		return b.residueIs(x, n)
	case len(x.Args) != 2 || x.Op == expr.Self:
		return nil
	}
	u, v := x.Args[0], x.Args[1]
	s, t := b.Of(u), b.Of(v)
	areNatural := s.Lo >= 0 && t.Lo >= 0
	switch {
	case n == 0 && (x.Op == expr.Sub || x.Op == expr.Xor) && u.Op != x.Op && v.Op != x.Op:
		return expr.New(expr.Eq, u, v)
	case x.Op == expr.Add && areNatural && s.Lo+t.Lo == n:
		return expr.All(equal(u, s.Lo), equal(v, t.Lo))
	case n == 0 && (x.Op == expr.BitOr || x.Op == expr.Max && areNatural):
		return expr.All(equal(u, 0), equal(v, 0))
	case n == 0 && (x.Op == expr.Mul || x.Op == expr.Min && areNatural):
		return expr.Some(equal(u, 0), equal(v, 0))
	}
	return nil
}

// residueIs returns a plainer form of the test that a remainder is n, or nil.
func (b Box) residueIs(remainder *expr.Expr, n int64) *expr.Expr {
	x := remainder.Args[0]
	modulus, ok := small(remainder.Args[1])
	if rest, shift := offset(x); !ok && n == 0 && shift == 1 && b.Of(remainder.Args[1]).Lo >= 0 {
		return expr.New(expr.Eq, remainder.With(rest, remainder.Args[1]), remainder.Args[1].Plus(-1))
	}
	if !ok || n < 0 || n >= modulus {
		return nil
	}
	if rest, shift := offset(x); shift != 0 {
		return equal(residue(rest, modulus), ((n-shift)%modulus+modulus)%modulus)
	}
	if d := measure(x, expr.Least); d != nil && d.System.Radix() == 2 && modulus == 3 && n == 1 {
		isPowerOfFour := equal(residue(remeasured(x, expr.Zeros), 2), 0)
		return expr.All(expr.New(expr.Lt, expr.Int(0), x.Args[0]), isPowerOfFour)
	}
	if modulus != 2 || x.Op != expr.BitAnd && x.Op != expr.BitOr && x.Op != expr.Mul {
		return nil
	}
	first, second := equal(residue(x.Args[0], 2), n), equal(residue(x.Args[1], 2), n)
	if (x.Op == expr.BitOr) == (n == 0) {
		return expr.All(first, second)
	}
	return expr.Some(first, second)
}

// callIs returns a plainer form of the test that a function's value is n, or nil.
func callIs(call *expr.Expr, n int64) *expr.Expr {
	if len(call.Args) != 1 {
		return nil
	}
	x := call.Args[0]
	switch {
	case call.Func == expr.PrimeCount && x.Func == expr.LeastPrime && n == 1:
		return equal(x, 2)
	case call.Func == expr.LeastPrime && n == 2:
		return expr.All(equal(residue(x, 2), 0), expr.New(expr.Lt, expr.Int(0), x))
	case call.Func == expr.Omega && n == 0:
		return equal(x, 1)
	case call.Func == expr.Omega && n == 1:
		return expr.Apply(expr.IsPrime, x)
	}
	d, ok := call.Func.(*expr.Digital)
	if !ok || d.System.Radix() == 0 {
		return nil
	}
	isNoMultiple := expr.New(expr.Not, equal(residue(x, d.System.Radix()), 0))
	switch {
	case d.Measure == expr.Zeros && n == 0:
		return expr.Some(equal(x, 0), isNoMultiple)
	case d.Measure == expr.Least && n == 1:
		return isNoMultiple
	case d.Measure == expr.DigitSum && n == 1:
		return remeasured(call, expr.IsPlace)
	}
	return nil
}
