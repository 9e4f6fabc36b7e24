package latex

import (
	"slices"
	"strconv"
	"strings"
)

// maxRows is the most rows of anything that a page break cannot divide: half a page.
const maxRows = 24

func environment(name, body string) string {
	return `\begin{` + name + "}\n" + body + "\n" + `\end{` + name + "}"
}

// titled is an environment with a note after its heading.
func titled(name, title, body string) string {
	return strings.Replace(environment(name, body), "\n", "["+title+"]\n", 1)
}

// display sets a formula on a line of its own, or on as many as it needs.
func display(tex string) string {
	if width(tex) <= lineWidth {
		return block(`\[ ` + tex + stop + ` \]`)
	}
	return block(environment("center", `$\displaystyle `+breakable(tex)+"$"+stop))
}

// lead returns what comes before a display of the subject's value, and what comes first in it.
func lead(subject string) (words, tex string) {
	if isMath(subject) {
		return "we have ", inMath(subject) + " = "
	}
	return subject + " is ", ""
}

func (*paper) Equation(subject, value string) string {
	if !isMath(value) {
		return subject + " is " + value
	}
	words, tex := lead(subject)
	return words + display(tex+inMath(value))
}

// Cases uses a brace if the values are short formulas, and otherwise a list.
func (*paper) Cases(subject string, rows [][2]string) string {
	words, tex := lead(subject)
	widest, longest, fits := 0, 0, len(rows) <= maxRows/2
	for _, row := range rows {
		widest, longest = max(widest, width(inMath(row[0]))), max(longest, width(finish(row[1])+","))
		fits = fits && isMath(row[0])
	}
	const brace = 5 // with the gap between the columns
	room := lineWidth - width(tex) - widest - brace
	var lines []string
	if !fits || room < min(longest, unbroken) || longest > 2*lineWidth {
		for _, row := range rows {
			lines = append(lines, `\item `+finish(capitalised(row[1])+": "+row[0]+"."))
		}
		items := strings.TrimSuffix(strings.Join(lines, "\n"), ".") + stop
		return subject + " is as follows: " + block(environment("itemize", items))
	}
	for i, row := range rows {
		when := finish(row[1]) + ","
		if i == len(rows)-1 {
			when = finish(row[1]) + stop
		}
		if width(when) > room {
			when = `\parbox[t]{` + strconv.Itoa(room/2) + `em}{\raggedright ` + when + `\strut}`
		} else {
			when = `\text{` + when + "}"
		}
		lines = append(lines, "{"+inMath(row[0])+"} & "+when)
	}
	return words + block(`\[ `+tex+environment("cases", strings.Join(lines, ` \\`+"\n"))+` \]`)
}

func capitalised(s string) string { return strings.ToUpper(s[:1]) + s[1:] }

// Sequence sets one row under its indices if that fits. Otherwise the index of an
// entry is the sum of the headings of its row and its column.
func (p *paper) Sequence(index, subject string, values []int64) string {
	if !isMath(subject) {
		subject = ""
	}
	rows := [][]string{{index}, {subject}}
	for i, value := range values {
		rows[0], rows[1] = append(rows[0], strconv.Itoa(i)), append(rows[1], strconv.FormatInt(value, 10))
	}
	if len(columnsThatFit(rows)) == 1 {
		return block(tabulars(rows))
	}
	const perRow = 10
	grid := [][]string{{index}}
	for i := range min(perRow, len(values)) {
		grid[0] = append(grid[0], "+"+strconv.Itoa(i))
	}
	for i := 0; i < len(values); i += perRow {
		row := make([]string, len(grid[0]))
		row[0] = strconv.Itoa(i)
		copy(row[1:], rows[1][1+i:])
		grid = append(grid, row)
	}
	return block(tabulars(grid))
}

func (*paper) Table(rows [][]string) string { return block(tabulars(rows)) }

// columnsThatFit parts the columns after the first into runs that fit on a line beside it.
func columnsThatFit(rows [][]string) (runs [][]int) {
	const gap = 2 // see \tabcolsep in tabulars
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, c := range row {
			widths[i] = max(widths[i], width(cell(c))+gap)
		}
	}
	used := lineWidth
	for i := 1; i < len(widths); i++ {
		if used+widths[i] > lineWidth {
			runs, used = append(runs, nil), widths[0]
		}
		runs[len(runs)-1] = append(runs[len(runs)-1], i)
		used += widths[i]
	}
	return runs
}

func cell(mixture string) string {
	switch {
	case mixture == "":
		return ""
	case mixture == ".":
		return `$\cdot$`
	case isMath(mixture):
		return "$" + inMath(mixture) + "$"
	}
	return finish(mixture)
}

// tabulars sets a table in as many pieces as the page requires. Each repeats the headings.
// A table ends its clause, so it drops the punctuation that follows it.
func tabulars(rows [][]string) string {
	var pieces []string
	for _, columns := range columnsThatFit(rows) {
		line := func(row []string) string {
			cells := []string{cell(row[0])}
			for _, i := range columns {
				cells = append(cells, cell(row[i]))
			}
			return strings.Join(cells, " & ") + ` \\`
		}
		for body := range slices.Chunk(rows[1:], maxRows) {
			lines := []string{`\begin{tabular}[t]{r|` + strings.Repeat("r", len(columns)) + "}", line(rows[0]) + ` \hline`}
			for _, row := range body {
				lines = append(lines, line(row))
			}
			pieces = append(pieces, strings.Join(append(lines, `\end{tabular}`), "\n"))
		}
	}
	const style = `\upshape\setlength{\tabcolsep}{4pt}\setlength{\lineskip}{8pt}\renewcommand{\arraystretch}{1.15}`
	return environment("center", style+"\n"+strings.Join(pieces, `\quad`+"\n")) + "%" + stop
}

func (*paper) Steps(sentences []string) string {
	var items []string
	for _, sentence := range sentences {
		items = append(items, `\item `+finish(sentence))
	}
	return block(environment("enumerate", strings.Join(items, "\n")))
}
