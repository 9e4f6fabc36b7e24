package prose

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/grundy/grundy/internal/automata"
)

// stateTable lists a machine's states. The steps to the commonest state are left for "else".
func (w *Writer) stateTable(name string, m *automata.Machine) []string {
	lines := []string{"  " + name + " starts in state 0. " +
		"Each state has its output, then the next state for each column of digits:"}
	if w.paper != nil {
		return append(lines, w.paper.Table(transitions(m)))
	}
	letters := m.Letters()
	for state, output := range m.Output {
		next := m.Next[state*letters : (state+1)*letters]
		counts, commonest := map[int32]int{}, next[0]
		for _, to := range next {
			counts[to]++
			if counts[to] > counts[commonest] {
				commonest = to
			}
		}
		var steps []string
		for letter, to := range next {
			if to != commonest {
				steps = append(steps, fmt.Sprintf("%s -> %d", digitColumn(m, letter), to))
			}
		}
		steps = append(steps, fmt.Sprintf("else %d", commonest))
		lines = append(lines, fmt.Sprintf("  %3d [%s]  %s", state, outputName(output), strings.Join(steps, ", ")))
	}
	return lines
}

// digitColumn writes the digits that make up a letter, one for each track.
func digitColumn(m *automata.Machine, letter int) (column string) {
	for range m.Tracks {
		column, letter = column+strconv.FormatInt(int64(letter%m.Radix), 36), letter/m.Radix
	}
	return column
}

func outputName(output int64) string {
	if output == automata.NoOutput {
		return "none"
	}
	return strconv.FormatInt(output, 10)
}

// transitions returns every step of a machine, as the rows of a table.
func transitions(m *automata.Machine) [][]string {
	rows, letters := [][]string{{"state", "output"}}, m.Letters()
	for letter := range letters {
		rows[0] = append(rows[0], digitColumn(m, letter))
	}
	for state, output := range m.Output {
		rows = append(rows, stateRow(state, output, m.Next[state*letters:][:letters]))
	}
	return rows
}

func stateRow[State int | int32](state int, output int64, next []State) []string {
	row := []string{strconv.Itoa(state), outputName(output)}
	for _, to := range next {
		row = append(row, fmt.Sprint(to))
	}
	return row
}

// machine lists the states of the summary's automaton below the statement, and returns its name.
func (s *summary) machine() string {
	var rows []string
	cells := [][]string{{"state", "output"}}
	for term := range s.Machine.Next[0] {
		cells[0] = append(cells[0], strconv.Itoa(term))
	}
	for state, next := range s.Machine.Next {
		cells = append(cells, stateRow(state, s.Machine.Output[state], next))
		steps := make([]string, len(next))
		for term, to := range next {
			steps[term] = fmt.Sprintf("%d -> %d", term, to)
		}
		rows = append(rows, fmt.Sprintf("  %3d [%d]  %s", state, s.Machine.Output[state], strings.Join(steps, ", ")))
	}
	if s.w.paper != nil {
		rows = []string{s.w.paper.Table(cells)}
	}
	name := s.w.claim("machine")
	s.w.tables = append(s.w.tables, "  "+name+" starts in state 0 and reads from left to right. "+
		"Each state has its output, then the next state for each number read:")
	s.w.tables = append(s.w.tables, rows...)
	return "the " + name + " below"
}
