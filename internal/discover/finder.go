// Package discover finds the laws of a game and answers by them.
//
// It does what a person does with a new game: print a table, guess a pattern,
// and try to prove it. Each quantity (value, outcome, least winning take) has an
// inquiry, which goes through four depths. At each it
//
//  1. grows a table by brute force (grow.go);
//  2. asks package guess what fits one corner of the table, and keeps the
//     candidates that also fit the rest (candidates.go);
//  3. offers each candidate to the prover (proof.go);
//  4. if none is proved, takes the first that survives the defences against false
//     laws, and calls it checked (defences.go).
//
// For a few fixed moves on two heaps, a proved law of regions saves the last three (regions.go).
//
// The defences rest on the induction that would prove the law. A function is the
// Grundy value if at every position it is the mex of its own values at the
// options. That step needs one call of the rules and no table, so it can be
// tested at a position of any size (induction.go). The art is in choosing the
// positions: near the numbers in the rules and at powers (landmarks.go), at the
// law's own losses (losses.go), and where the rules take a turn that they seldom
// took in the table (rare.go, coverage.go).
//
// In a game with sides, scores or draws the step is that of negamax: a position
// is worth the most that an option gains (play.go). If play may be endless, a law
// can pass it everywhere and still call a draw a win. Such a law must therefore
// also stand as one does that has only brute force to support it.
//
// A typed position is what the user writes, and a position of play is what the
// rules move between. Where they differ, as when start adds a counter, only a
// law of play can be tested by induction, so one is sought beside the typed law.
//
// Positions with lists or strings have an inquiry of their own, on the same plan
// (list_inquiry.go).
//
// Every bound here is counted work. A search that its context cuts short keeps
// what it has finished, remembers nothing of the rest, and goes on from there.
//
// The package sees only rules and tables, and never a game's name or text.
package discover

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/check"
	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/fold"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/guess"
	"github.com/grundy/grundy/internal/ir"
	"github.com/grundy/grundy/internal/law"
	"github.com/grundy/grundy/internal/limit"
	"github.com/grundy/grundy/internal/num"
	"github.com/grundy/grundy/internal/prove"
	"github.com/grundy/grundy/internal/search"
	"github.com/grundy/grundy/internal/seek"
)

// A Finder studies one game and remembers what it finds. It is not safe to
// share between goroutines.
type Finder struct {
	Rules            game.Rules
	Program          *ir.Program // nil if the rules cannot be read symbolically
	Unread           error       // why not
	Domain           *expr.Expr  // the rules' domain as a formula, if it is known although there is no Program
	Constants        []num.Int   // the numbers that the rules mention
	Values, Outcomes *search.Engine
	// Trace makes the tracer that tells which branches of the rules have run. It
	// is nil if the rules are a Go function.
	Trace func(context.Context) (game.Tracer, error)
	// Setting, if not nil, confines the finder to these values of some parameters. See Serves.
	Setting map[string]int64
	// Parts studies the parts, if play begins as a sum. It may be nil. Such a game has no Program.
	Parts *Finder
	// Shapes says what each typed coordinate holds, if some are lists or strings. Where
	// it is nil, or an entry is empty, the finder tries each shape on the rules. For
	// moves(*heaps) it is one list. It is read once, by the first call that needs it.
	Shapes []fold.Shape
	// Nesting says for each typed coordinate how deeply the rules are known to look into it:
	// 1 for a list or a string, and 2 for a list of those. It may be nil. Rules take a
	// number for a list of one item, so a trial cannot tell.
	Nesting []int
	// Literals say which letters and sizes the tables of such a game must have. They may be empty.
	Literals game.Literals
	// ProveList proves a law of lists. An error that is a *check.Refutation shows the
	// law false, and any other says why it is not proved. It may be nil.
	ProveList func(context.Context, law.Law) (*check.Theorem, error)

	shape       *shape
	shapeErr    error
	lists       *listGame // in place of shape, if positions hold lists or strings
	listsErr    error
	interpreted bool // some of the rules run on the interpreter, or are a Go function
	inquiries   map[inquiryKey]*inquiry
	// changesLate says that a law of play which a table bore out failed far away, in
	// rules that may hide the cause. A table alone then supports no law.
	changesLate bool
	journal     *journal // nil unless the search is kept in a checkpoint

	prover       *prove.Prover
	tracer       game.Tracer
	mover        game.Mover
	spentOnTakes limit.Work   // of takeSearch
	byFirstCoord *seek.Finder // finds the options with a given take
}

type inquiryKey struct {
	of   game.Quantity
	pins string
}

func keyOf(of game.Quantity, pins law.Pins) inquiryKey {
	key := inquiryKey{of: of}
	for i, pin := range pins {
		if pin != nil {
			key.pins += fmt.Sprint(i, "=", pin.Value, " ")
		}
	}
	return key
}

// A Depth says how far a search may go.
type Depth int

// The depths, with about what one core takes if it finds nothing.
const (
	Glance     Depth = 1 // some tens of milliseconds
	Look       Depth = 2 // some hundreds
	Study      Depth = 3 // a second or two
	Exhaustive Depth = 4 // several seconds
)

// Find returns a law for a quantity, or nil if there is none within the given
// depth. A later call goes on where this one stopped. A law that comes with an
// error is from a lesser depth, and has passed all of its defences.
//
// A checked law is withdrawn if a law of another quantity is later found to
// contradict it. So to show several laws together, ask for each again at the end.
//
// A *limit.Error says that the context ended, or that this game cannot have a
// law. Any other error is a fault in the rules.
func (f *Finder) Find(ctx context.Context, of game.Quantity, pins law.Pins, depth Depth) (*Finding, error) {
	if err := f.surveyAny(ctx); err != nil {
		return nil, err
	}
	if f.lists != nil {
		return f.lists.find(ctx, of, pins, depth)
	}
	if err := f.checkFree(pins); err != nil {
		return nil, err
	}
	if of == game.OfTake && !f.HasTake() {
		return nil, nil
	}
	q := f.searchFor(of, pins)
	if q.depth >= depth {
		q.noticeNewBasis()
	}
	for q.depth < depth && !q.settled() {
		if err := q.deepen(ctx); err != nil {
			return q.law, err
		}
	}
	return q.law, nil
}

// searchFor returns the inquiry into a quantity. It needs a survey.
func (f *Finder) searchFor(of game.Quantity, pins law.Pins) *inquiry {
	key := keyOf(of, pins)
	if f.inquiries == nil {
		f.inquiries = map[inquiryKey]*inquiry{}
	}
	if f.inquiries[key] == nil {
		f.inquiries[key] = newInquiry(f, of, pins)
	}
	return f.inquiries[key]
}

// HasTake reports whether every move seen so far has a take. It needs a survey.
func (f *Finder) HasTake() bool {
	return f.lists == nil && f.shape.hasTake && f.Values.HasTake() && f.Outcomes.HasTake()
}

// Params reports for each typed coordinate whether no move changes it.
func (f *Finder) Params(ctx context.Context) ([]bool, error) {
	if err := f.surveyAny(ctx); err != nil {
		return nil, err
	}
	if f.lists != nil {
		return slices.Clone(f.lists.params), nil
	}
	params := make([]bool, len(f.shape.paramOf))
	for i, j := range f.shape.paramOf {
		params[i] = j >= 0
	}
	return params, nil
}

// NoLaw returns the error that says what was tried for the given quantities, and how far.
func (f *Finder) NoLaw(pins law.Pins, cause error, quantities ...game.Quantity) error {
	if f.lists != nil {
		return f.lists.noLaw(pins, cause, quantities)
	}
	if f.shape == nil {
		quantities = nil // the survey never ended, so nothing was tried
	}
	var reaches, doubts []string
	for _, of := range quantities {
		q := f.searchFor(of, pins)
		if q.typed.table == nil {
			continue
		}
		reaches = append(reaches, fmt.Sprintf("%ss up to %s", of, q.typed.describeReach()))
		if q.doubt != "" {
			doubts = append(doubts, q.doubt)
		}
	}
	if len(reaches) == 0 && cause != nil {
		return cause
	}
	reason := "no law was found: tried " + guess.Methods + " on " + strings.Join(reaches, " and ")
	if len(doubts) > 0 {
		reason += "; " + doubts[0]
	}
	if cause != nil {
		return fmt.Errorf("%s; %w", reason, cause)
	}
	return limit.Errorf("%s", reason)
}
