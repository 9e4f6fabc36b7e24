package sweep

import (
	"context"
	"strconv"
	"strings"
	"time"

	"github.com/grundy/grundy"
)

// A Member is one game of a family: a setting of the parameters, or an octal code.
type Member struct {
	Parameters []Parameter `json:"parameters,omitempty"` // in the order of the family's columns
	Code       string      `json:"code,omitempty"`
}

// A Parameter is a coordinate that no move changes, with the number that it is fixed at.
type Parameter struct {
	Name  string `json:"name"`
	Value int64  `json:"value,string"`
}

// Cells returns the member's entry in each of the family's columns.
func (m Member) Cells() []string {
	if m.Code != "" {
		return []string{m.Code}
	}
	cells := make([]string, len(m.Parameters))
	for i, p := range m.Parameters {
		cells[i] = strconv.FormatInt(p.Value, 10)
	}
	return cells
}

// String returns the code, or the setting as --set takes it: "a=1,b=2".
func (m Member) String() string {
	cells := m.Cells()
	for i, p := range m.Parameters {
		cells[i] = p.Name + "=" + cells[i]
	}
	return strings.Join(cells, ",")
}

// Limits bound the work on one game.
type Limits struct {
	Timeout time.Duration `json:"timeout_ns,string"` // 0 for none
	Memory  int64         `json:"memory_bytes,string"`
}

func (l Limits) withTimeout(ctx context.Context) (_ context.Context, stop func()) {
	if l.Timeout == 0 {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, l.Timeout)
}

// exceed reports whether l allows more time or more memory than other.
func (l Limits) exceed(other Limits) bool {
	longer := other.Timeout != 0 && (l.Timeout == 0 || l.Timeout > other.Timeout)
	return longer || l.Memory > other.Memory
}

// A Result is what is known of one game.
type Result struct {
	Member
	Of       grundy.Quantity `json:"of"`
	Evidence grundy.Evidence `json:"evidence"` // proved, checked or unknown

	// These describe the law, and are empty if the game is unknown.
	Kind      string   `json:"kind,omitempty"`
	Statement string   `json:"statement,omitempty"` // may have several lines
	CheckedTo []string `json:"checked_to,omitempty"`

	// These are as in [grundy.Period]. Period is 0 unless the law has one.
	Period    int64   `json:"period,omitempty,string"`
	Preperiod int64   `json:"preperiod,omitempty,string"`
	Saltus    []int64 `json:"saltus,omitempty"`

	// Certificate is the file of a proved law's proof, as a path from the folder with slashes.
	Certificate string `json:"certificate,omitempty"`

	Reason string `json:"reason,omitempty"` // why the game is unknown, or its law is not proved
	Failed bool   `json:"failed,omitempty"` // it is unknown because of an error in the rules, or a crash

	// Progress says how far a search got before its time ran out. Unlike the rest, it differs from run to run.
	Progress string `json:"progress,omitempty"`

	Limits Limits `json:"limits"` // what the game was last tried with
}

// isFinal reports whether there is no reason to try the game again with these limits.
func (r Result) isFinal(limits Limits) bool {
	return r.Evidence != grundy.Unknown || !limits.exceed(r.Limits)
}
