package prose

import (
	"fmt"
	"strings"

	"github.com/grundy/grundy/internal/expr"
)

// schwenk says what a measure in Schwenk's numeration is.
func (w *Writer) schwenk(f expr.Schwenk, args []string) string {
	name := w.schwenkSequence(args[1], args[2])
	if f.IsTest() {
		return "1 if " + args[0] + " is a term of " + name + " and otherwise 0"
	}
	return "the smallest term when " + args[0] + " is written greedily as a sum of terms of " + name
}

// schwenkSequence defines the terms of an expr.Schwenk, and returns their name.
func (w *Writer) schwenkSequence(scale, shift string) string {
	name, term, step := w.fresh("H"), w.fresh("h"), w.fresh("j")
	reach := step
	if scale != "1" {
		reach = w.symbols("%s * %s", scale, step)
	}
	switch amount, isNegative := strings.CutPrefix(strings.Trim(shift, "()"), "-"); {
	case isNegative && !strings.Contains(amount, " "):
		reach = w.symbols("%s - %s", reach, amount)
	case shift != "0":
		reach = w.symbols("%s + %s", reach, shift)
	}
	const rule = "%s starts at 1, and each term %s is followed by %s for the least term %s with %s"
	w.define(fmt.Sprintf(rule, name, term, w.symbols("%s + %s", term, step), step, w.symbols("%s >= %s", reach, term)))
	return name
}
