package api

import (
	"errors"
	"fmt"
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

var (
	fileName = regexp.QuoteMeta(rulesName)
	location = regexp.MustCompile(fileName + `:(\d+)(?::\d+)?`)
)

// rewordings turn the library's messages, which speak of a file and of flags, into the page's. They apply in order.
var rewordings = []struct {
	written *regexp.Regexp
	shown   string
}{
	{location, "line $1"},
	{regexp.MustCompile(`^` + fileName + `: `), ""},
	{regexp.MustCompile(fileName + ` is (an? )`), "this is $1"},
	{regexp.MustCompile(fileName), "this game"},
	{regexp.MustCompile(`pipe its output to grundy guess`), "paste its output under Sequence"},
	{regexp.MustCompile(`give (--coords N, --grid|--grid, --coords N) or --lists`), "choose its Layout"},
	{regexp.MustCompile(`give --grid`), "choose that Layout"},
	{regexp.MustCompile(`for lists --lists`), "likewise for lists"},
	{regexp.MustCompile(`--coords 1\b`), `the Layout "1 coordinate"`},
}

// reword returns a text of the library as the page should show it.
func reword(text string) string {
	for _, r := range rewordings {
		text = r.written.ReplaceAllString(text, r.shown)
	}
	return text
}

// newProblem returns nil for no error.
func newProblem(err error) *problem {
	if err == nil {
		return nil
	}
	p := &problem{Message: reword(err.Error()), Unknown: errors.Is(err, grundy.ErrUnknown)}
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
	return basis{e, describeCorner(names, corner)}
}

// describeCorner names each coordinate of the far corner of a box. For a law of lists those are phrases.
func describeCorner(names []string, corner grundy.Position) string {
	coords, format := corner.Coords(), "%s = %s"
	if corner.Ints() == nil {
		format = "%s (%s)"
	}
	for i := 0; len(names) == len(coords) && i < len(names); i++ {
		coords[i] = fmt.Sprintf(format, names[i], coords[i])
	}
	return strings.Join(coords, ", ")
}
