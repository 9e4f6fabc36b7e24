// Package api answers the questions of the workbench, as JSON. It knows no transport:
// package web carries its calls over HTTP, and the static site carries them to a worker.
// It reaches the engines only through the public library.
//
// It keeps no sessions. Each call carries the rules, and a game in play is a
// list of moves, so the page's address holds the whole state.
package api

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"time"

	"github.com/grundy/grundy"
)

// maxRequest is ample for any rules or paste that a page can show.
const maxRequest = 1 << 20

// The statuses of a Reply. They are HTTP's, whose package is too large to send to a browser.
const (
	statusOK        = 200
	statusMalformed = 400
	statusNoCall    = 404
	statusTooLarge  = 413
	statusNoAnswer  = 422 // the rules or the question are at fault, or the answer is unknown
	statusBusy      = 503
)

// Limits bound the work of a Service.
type Limits struct {
	Time   time.Duration // for the work of one call; 0 for none
	Memory int64         // in bytes, for the whole process
}

// A Service answers calls, from any number of goroutines.
type Service struct {
	limits Limits
	queue  *queue
	games  gameCache
	jobs   map[string]job
}

// A job answers one kind of call.
type job func(context.Context, request) (any, error)

// A request is the body of any call. Each call reads the fields that it needs.
type request struct {
	Rules    string          `json:"rules"`
	Of       grundy.Quantity `json:"of"`
	Ranges   string          `json:"ranges"`
	Length   string          `json:"length"` // of the lists and strings in a table
	Position string          `json:"position"`
	Moves    []string        `json:"moves"`
	Reply    bool            `json:"reply"`
	Language string          `json:"language"`
	By       string          `json:"by"`       // "search" for a submission that seeks no law
	Input    string          `json:"input"`    // for the main of a problem file
	Sequence string          `json:"sequence"` // what was pasted, which may also be a table
	First    string          `json:"first"`    // the index of the first pasted term
	Form     string          `json:"form"`     // how a pasted table is laid out
}

// New returns a Service with no games loaded.
func New(limits Limits) *Service {
	s := &Service{limits: limits, queue: newQueue()}
	s.jobs = map[string]job{
		"table":      s.onGame(browsing, table),
		"cell":       s.onGame(browsing, play),
		"laws":       s.onGame(studying, laws),
		"early-laws": s.onGame(glancing, earlyLaws),
		"play":       s.onGame(playing, play),
		"turn":       s.onGame(playing, turn),
		"position":   s.onGame(browsing, examplePosition),
		"emit":       s.onGame(studying, emit),
		"guess":      s.limited(guess),

		"strategy":    s.onGame(studying, strategy),
		"conjectures": s.onGame(studying, conjectures),
		"problem":     s.onGame(running, isProblem),
		"run":         s.onGame(running, run),
		"submission":  s.onGame(submitting, submission),
		"paste":       s.limited(paste),
	}
	return s
}

// Calls lists the names that Call accepts.
func (s *Service) Calls() []string { return slices.Sorted(maps.Keys(s.jobs)) }

// Call reads a request and answers it. Ending ctx abandons the work.
func (s *Service) Call(ctx context.Context, name string, body io.Reader) Reply {
	answer, ok := s.jobs[name]
	if !ok {
		return Refuse(statusNoCall, fmt.Sprintf("the workbench has no call %q", name))
	}
	// Reading to the end lets a server notice when the page abandons the call.
	text, err := io.ReadAll(io.LimitReader(body, maxRequest+1))
	if len(text) > maxRequest {
		return Refuse(statusTooLarge, fmt.Sprintf("the workbench takes at most %d MiB of text", maxRequest>>20))
	}
	var q request
	if err == nil {
		err = json.Unmarshal(text, &q)
	}
	if err != nil {
		return Refuse(statusMalformed, "cannot read the request: "+err.Error())
	}
	result, err := answer(ctx, q)
	switch {
	case errors.Is(err, errBusy):
		return Refuse(statusBusy, err.Error())
	case err != nil:
		return newReply(statusNoAnswer, newProblem(err))
	}
	return newReply(statusOK, result)
}

// A Reply is the answer to a call, or else the problem with it.
type Reply struct {
	Status int    // as in HTTP
	Body   []byte // JSON
}

// Refuse returns a Reply that says why a call was not taken.
func Refuse(status int, message string) Reply {
	return newReply(status, problem{Message: message})
}

func newReply(status int, body any) Reply {
	text, err := json.Marshal(body)
	if err != nil {
		panic(err) // every result is plain data
	}
	return Reply{status, append(text, '\n')}
}
