package api

import (
	"errors"
	"regexp"
	"strconv"
	"strings"

	"github.com/grundy/grundy"
)

// A problem is an error as the page shows it.
type problem struct {
	Message string `json:"message"`
	Line    int    `json:"line,omitempty"`    // of the rules, from 1
	Unknown bool   `json:"unknown,omitempty"` // nothing is wrong with the question
}

var location = regexp.MustCompile(`\b` + rulesName + `:(\d+)(?::\d+)?`)

// newProblem returns nil for no error.
func newProblem(err error) *problem {
	if err == nil {
		return nil
	}
	p := &problem{Message: location.ReplaceAllString(err.Error(), "line $1"), Unknown: errors.Is(err, grundy.ErrUnknown)}
	if match := location.FindStringSubmatch(err.Error()); match != nil {
		p.Line, _ = strconv.Atoi(match[1])
	}
	return p
}

// A basis says how a result is known.
type basis struct {
	Evidence  grundy.Evidence `json:"evidence"`
	CheckedTo string          `json:"checked_to,omitempty"`
}

func newBasis(e grundy.Evidence, names []string, corner grundy.Position) basis {
	if e != grundy.Checked {
		return basis{Evidence: e}
	}
	coords := corner.Coords()
	for i := 0; len(names) == len(coords) && i < len(names); i++ {
		coords[i] = names[i] + " = " + coords[i]
	}
	return basis{e, strings.Join(coords, ", ")}
}
