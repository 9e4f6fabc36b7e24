package report

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/grundy/grundy"
	"github.com/grundy/grundy/internal/sweep"
)

const (
	gap = "  " // between columns

	// These are lengths of a statement, in characters.
	usualRoom = 160 // where there is no terminal to fit: enough for most formulas
	leastRoom = 24  // less would say nothing, so a narrow terminal may as well wrap
)

// Text writes a table with one line a game, and the summary. Statements are cut
// short to fit a terminal of the given width, which is 0 if there is no terminal.
func (r Report) Text(ctx context.Context, out io.Writer, width int) error {
	header := append(r.headings(), fields[:len(fields)-1]...)
	l := layout{widths: make([]int, len(header)), parameters: len(r.Columns)}
	l.fit(header)
	err := r.each(ctx, func(result sweep.Result) error {
		l.fit(textCells(result))
		return nil
	})
	if err != nil {
		return err
	}
	room := usualRoom
	if width > 0 {
		room = max(width-utf8.RuneCountInString(l.line(header)), leastRoom)
	}

	w := bufio.NewWriter(out)
	fmt.Fprintln(w, l.line(header)+"statement")
	var s summary
	anyCut := false
	err = r.each(ctx, func(result sweep.Result) error {
		s.add(result)
		text := fitRemark(result, room)
		anyCut = anyCut || strings.HasSuffix(text, ellipsis)
		_, err := fmt.Fprintln(w, strings.TrimRight(l.line(textCells(result))+text, " "))
		return err
	})
	if err != nil {
		return err
	}
	if anyCut {
		fmt.Fprintln(w, "Lines that end in ... are cut short; --format json has them in full.")
	}
	fmt.Fprintln(w)
	if err := w.Flush(); err != nil {
		return err
	}
	return r.writeSummary(ctx, out, &s)
}

// textCells returns the cells of a row that come before the statement.
func textCells(result sweep.Result) []string {
	period, preperiod := periodCells(result, "-")
	return append(result.Cells(), string(result.Of), string(result.Evidence), period, preperiod)
}

// A layout aligns the cells before the statement. Unlike text/tabwriter, it holds no rows.
type layout struct {
	widths     []int
	parameters int // so many columns come before the two of words
}

func (l *layout) fit(cells []string) {
	for i, cell := range cells {
		l.widths[i] = max(l.widths[i], utf8.RuneCountInString(cell))
	}
}

// line sets words to the left and numbers to the right.
func (l *layout) line(cells []string) string {
	var line strings.Builder
	for i, cell := range cells {
		format := "%*s"
		if i == l.parameters || i == l.parameters+1 {
			format = "%-*s"
		}
		fmt.Fprintf(&line, format+gap, l.widths[i], cell)
	}
	return line.String()
}

// periodClause matches the start of a statement that says no more than the columns before it.
var periodClause = regexp.MustCompile(`^The \w+ has period \d+( from \w+ = \d+)?: `)

// fitRemark returns the end of a game's line. If it must be cut, what the row already shows goes first.
func fitRemark(result sweep.Result, room int) string {
	line := firstLine(remark(result))
	if utf8.RuneCountInString(line) > room {
		line = periodClause.ReplaceAllString(line, "... ")
	}
	return shorten(line, room)
}

// remark returns why a game is unknown, or its law without the setting that the row already shows.
func remark(result sweep.Result) string {
	if result.Evidence == grundy.Unknown {
		return result.Reason
	}
	rest, ok := strings.CutPrefix(result.Statement, "For ")
	if !ok {
		return result.Statement
	}
	// The settings come in the order of the coordinates, which may not be that of the columns.
	for range result.Parameters {
		rest, ok = cutSetting(rest, result.Parameters)
		if !ok {
			return result.Statement
		}
	}
	word, _, _ := strings.Cut(rest, " ")
	if !slices.Contains([]string{"the", "if", "where"}, word) { // any other may be a name, or a further condition
		return result.Statement
	}
	return strings.ToUpper(rest[:1]) + rest[1:]
}

// cutSetting removes a first item such as "a = 3 and " from a list of settings.
func cutSetting(text string, parameters []sweep.Parameter) (rest string, found bool) {
	for _, p := range parameters {
		for _, separator := range []string{", ", " and "} {
			if rest, ok := strings.CutPrefix(text, p.Name+" = "+decimal(p.Value)+separator); ok {
				return rest, true
			}
		}
	}
	return text, false
}

// firstLine returns the first line of a text, with an ellipsis for any others, and nothing that controls a terminal.
func firstLine(text string) string {
	line, _, more := strings.Cut(strings.TrimSpace(text), "\n")
	if more {
		line += ellipsis
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return ' '
	}, line)
}
