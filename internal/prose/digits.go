package prose

import (
	"fmt"
	"strings"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/numeration"
)

func baseName(base int64) string {
	switch base {
	case 2:
		return "binary"
	case 10:
		return "decimal"
	}
	return fmt.Sprintf("base-%d", base)
}

// SystemName returns the adjective for the digits of a familiar system, or "".
func SystemName(s *numeration.System) string {
	switch {
	case s.Radix() != 0:
		return baseName(s.Radix())
	case s.Metal() == 1:
		return "Zeckendorf"
	case s.Metal() == 2:
		return "Pell"
	}
	return ""
}

func (w *Writer) systemName(s *numeration.System) string {
	if name := SystemName(s); name != "" {
		return name
	}
	return "greedy " + w.sequenceName(s)
}

// sequenceName defines a letter for the place values of an unfamiliar system.
func (w *Writer) sequenceName(s *numeration.System) string {
	name := "U"
	for _, other := range w.definitions {
		written := w.notation.Name(name)
		if strings.HasPrefix(other, written+" is ") && other != w.placeValues(written, s) {
			name += "'"
		}
	}
	name = w.notation.Name(name)
	w.define(w.placeValues(name, s))
	return name
}

// placeValues gives the first place values of a system and their recurrence, under a written name.
func (w *Writer) placeValues(name string, s *numeration.System) string {
	first, recurrence := s.Definition()
	sum := ""
	for back, weight := range recurrence {
		term := w.symbols("%s(i-%d)", name, back+1)
		if size := max(weight, -weight); size != 1 {
			term = w.symbols("%d %s", size, term)
		}
		if weight < 0 {
			sum += " - " + term
		} else if weight > 0 {
			sum += " + " + term
		}
	}
	words := s.Words()
	rule := w.symbols("%s(i) = %s", name, strings.TrimPrefix(sum[1:], "+ "))
	return fmt.Sprintf("%s is %s, ... with %s after the first %d",
		name, expr.Numbers(words[:min(len(first)+3, len(words))]), rule, len(first))
}

// placeName says what a place value of the system is.
func (w *Writer) placeName(s *numeration.System) string {
	switch {
	case s.Radix() != 0:
		return fmt.Sprintf("a power of %d", s.Radix())
	case s.Metal() == 1:
		return "a Fibonacci number"
	case s.Metal() == 2:
		return "a Pell number"
	}
	return "a term of " + w.sequenceName(s)
}

func (w *Writer) digital(d *expr.Digital, n string) string {
	if base := d.System.Radix(); base != 0 {
		switch {
		case d.Measure == expr.Least:
			return fmt.Sprintf("the largest power of %d that divides %s", base, n)
		case d.Measure == expr.Greatest:
			return fmt.Sprintf("the largest power of %d up to %s", base, n)
		case d.Measure == expr.Zeros:
			return fmt.Sprintf("the number of times that %d divides %s", base, n)
		case d.Measure == expr.DigitSum && base == 2:
			return "the number of binary ones of " + n
		case d.Measure == expr.PlaceNumber:
			return fmt.Sprintf("%d to the power %s", base, n)
		}
	}
	familiar := SystemName(d.System)
	switch {
	case d.Measure == expr.PlaceNumber:
		return fmt.Sprintf("term %s of %s, counting from 0", n, w.sequenceName(d.System))
	case d.Measure == expr.Length && familiar == "":
		return fmt.Sprintf("the number of terms of %s up to %s", w.sequenceName(d.System), n)
	case d.Measure == expr.Length:
		return fmt.Sprintf("the number of %s digits of %s", familiar, n)
	case d.Measure == expr.Zeros:
		return fmt.Sprintf("the number of zeros that end the %s digits of %s", w.systemName(d.System), n)
	case d.Measure == expr.DigitSum:
		return fmt.Sprintf("the sum of the %s digits of %s", w.systemName(d.System), n)
	}
	which := "smallest"
	if d.Measure == expr.Greatest {
		which = "largest"
	}
	if familiar == "" {
		return fmt.Sprintf("the %s term when %s is written greedily as a sum of terms of %s",
			which, n, w.sequenceName(d.System))
	}
	return fmt.Sprintf("the %s %s term of %s", which, familiar, n)
}
