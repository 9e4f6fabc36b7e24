// Package plan is the only code that chooses how a question is answered.
//
// Every kind of question has some strategies and a few ladders. A strategy is one
// way to answer, such as a search or a law. A ladder is a table that says how much
// work each strategy gets in each round; see ladder.go. Plain facts about the
// question, such as the size of a position, pick the ladder.
//
//	who wins a position?    judge.go
//	what is in a table?     table.go
//	how many losses?        count.go
//	which moves are legal?  options.go
//
// Only counted work selects. The deadline and Ctrl-C abort, so a shorter timeout
// can lose an answer but not change it.
package plan

import (
	"context"
	"fmt"

	"github.com/grundy/grundy/internal/catalog"
	"github.com/grundy/grundy/internal/discover"
	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/ir"
	"github.com/grundy/grundy/internal/limit"
	"github.com/grundy/grundy/internal/octal"
	"github.com/grundy/grundy/internal/rules"
	"github.com/grundy/grundy/internal/search"
	"github.com/grundy/grundy/internal/typed/machine"
)

// A Game is a set of rules, and all that has been computed about them. It is
// safe to share between goroutines: its exported methods take turns.
type Game struct {
	kind     kind
	info     game.Info
	rules    game.Rules // compiled, where they can be
	identity string     // the rules as text, for checkpoints
	isOctal  bool       // see hasOctalCode

	builtin catalog.Game // of a builtIn game
	file    *rules.File  // of a compiledFile or an interpretedFile
	program *ir.Program  // of a compiledFile
	unread  error        // why an interpretedFile is not compiled, unless the user chose so

	parts *Game // of a game whose start splits: see withParts

	turn chan struct{} // holds a token while a call is using what follows
	memory
}

// A kind says where a game's rules come from, and how they run.
type kind uint8

const (
	builtIn kind = iota
	compiledFile
	interpretedFile // it has no symbolic reading, though it may be compiled by types
	goFunction
)

// A memory is what a game has computed.
type memory struct {
	values, outcomes *search.Engine
	theorem          game.Oracle       // of a builtIn game
	finder           *discover.Finder  // see Game.lawFinder
	outline          *Outline          // see Game.Outline
	row              *heapRow          // the last that was needed for a position
	runs             *heapRuns         // likewise
	periodic         *octal.Table      // of an octal game, once it proves a period
	period           *discover.Finding // the law of its values
	sums             []misereSum

	chosen   map[need]*discover.Finding // laws that further search would not improve
	answered bool                       // some law has answered where brute force could not
	lists    listMemory

	spareSearch, spareRow, spareValues, spareProofs purse
}

// FromCatalog returns a built-in game.
func FromCatalog(builtin *catalog.Game) *Game {
	identity := "built-in " + builtin.Rules.Info().Name
	if code := builtin.Code; code != nil {
		identity = fmt.Sprint("code ", code.Digits(), code.Unequal())
	}
	return ready(&Game{kind: builtIn, rules: builtin.Rules, identity: identity, builtin: *builtin})
}

// FromFile returns the game of a rule file. Checkpoints are tied to its identity.
func FromFile(ctx context.Context, file *rules.File, identity string) (*Game, error) {
	moves := withTypes(file)
	program, err := file.Read(ctx)
	if limit.Is(err) {
		return nil, err
	} else if err != nil {
		return ready(&Game{kind: interpretedFile, rules: moves, identity: identity, file: file, unread: err}).withParts(ctx)
	}
	compiled := ir.Compile(program, moves)
	return ready(&Game{kind: compiledFile, rules: compiled, identity: identity, file: file, program: program}), nil
}

// withTypes returns the rules of a file, compiled by types for what has no symbolic reading.
// Where the start splits, that is left to the game of the parts.
func withTypes(file *rules.File) game.Rules {
	source, ok := file.Typed()
	if !ok || file.Info().StartSplits {
		return file
	}
	return machine.Compile(source, file)
}

// FromFunction returns a game whose rules are written in Go.
func FromFunction(r game.Rules, identity string) *Game {
	g := ready(&Game{kind: goFunction, rules: r, identity: identity})
	g, _ = g.withParts(context.Background()) // only reading a file can fail
	return g
}

// Interpreted returns the same game, with its rule file not compiled.
func (g *Game) Interpreted() *Game {
	if g.file == nil {
		return g
	}
	plain := ready(&Game{kind: interpretedFile, rules: g.file, identity: g.identity, file: g.file})
	if g.info.StartSplits {
		plain.parts = g.parts.Interpreted()
	}
	return plain
}

func ready(g *Game) *Game {
	g.info = g.rules.Info()
	g.turn = make(chan struct{}, 1)
	g.isOctal = g.hasOctalCode()
	g.forget()
	return g
}

// forget drops all that has been computed.
func (g *Game) forget() {
	g.memory = memory{
		values:      search.New(g.rules),
		chosen:      map[need]*discover.Finding{},
		spareSearch: purse{spareSearch},
		spareRow:    purse{spareRow},
		spareValues: purse{spareValues},
		spareProofs: purse{spareProofs},
	}
	g.outcomes = g.values
	if g.info.HasNimbers() {
		g.outcomes = search.NewOutcomes(g.rules)
	}
	switch g.kind {
	case builtIn:
		g.theorem = g.builtin.NewOracle()
	case interpretedFile:
		g.spareSearch.left *= interpreterCost
	}
}

// inTurn runs work when no other call is using the game, or gives up when ctx ends.
func inTurn[A any](ctx context.Context, g *Game, work func() (A, error)) (A, error) {
	select {
	case g.turn <- struct{}{}: // even an ended context gets what needs no waiting
	default:
		select {
		case g.turn <- struct{}{}:
		case <-ctx.Done():
			var none A
			return none, fmt.Errorf("%w, while another call was using %s", limit.Err(ctx), g.info.Name)
		}
	}
	returned := false
	defer func() {
		if !returned { // a user's function has panicked, and any table may be half written
			g.forget()
		}
		<-g.turn
	}()
	answer, err := work()
	returned = true
	return answer, err
}

// Info describes the game.
func (g *Game) Info() game.Info { return g.info }

// Builtin returns the catalogue's entry, which is zero unless the game is built in.
func (g *Game) Builtin() *catalog.Game { return &g.builtin }

// Engine says how the rules are run, and what prevents a faster way.
func (g *Game) Engine() string {
	typed, hasTypes := g.rules.(*machine.Rules)
	switch {
	case g.info.StartSplits:
		return g.parts.Engine()
	case g.kind == builtIn:
		return "the built-in game's theorem"
	case g.kind == compiledFile:
		return "compiled rules"
	case g.kind == goFunction:
		return "the game's Go function"
	case hasTypes && typed.Refusal() == nil:
		return "compiled rules"
	case hasTypes:
		return fmt.Sprintf("the interpreter, because %v", typed.Refusal())
	case g.unread != nil:
		return fmt.Sprintf("the interpreter, because %v", g.unread)
	}
	return "the interpreter"
}

// lawFinder returns the game's finder. That of a built-in game studies its rule file, if it has one.
func (g *Game) lawFinder(ctx context.Context) (*discover.Finder, error) {
	if g.finder != nil && g.finder.Setting == nil {
		return g.finder, nil
	}
	studied := g
	if source := g.builtin.Source; source != "" {
		file, err := rules.Load(limit.Unmetered(ctx), g.info.Name, []byte(source))
		if err != nil {
			return nil, err
		}
		if studied, err = FromFile(ctx, file, g.identity); err != nil {
			return nil, err
		}
	}
	finder, err := studied.newFinder(ctx)
	g.finder = finder
	return finder, err
}

func (g *Game) newFinder(ctx context.Context) (_ *discover.Finder, err error) {
	f := &discover.Finder{Rules: g.rules, Program: g.program, Unread: g.unread, Values: g.values, Outcomes: g.outcomes}
	f.ProveList = g.proveList
	switch g.kind {
	case compiledFile:
		f.Constants = g.program.Constants()
	case interpretedFile:
		if f.Domain, err = g.file.Domain(ctx); err != nil {
			return nil, err
		}
	case goFunction:
		if g.info.NoDomain {
			f.Domain = expr.Int(1) // a law is silent on negative coordinates anyway
		}
	}
	if g.info.StartSplits {
		if g.program != nil {
			f.Program, f.Domain = nil, g.program.Domain
		}
		if f.Parts, err = g.parts.newFinder(ctx); err != nil {
			return nil, err
		}
		// The parts' own engines may be in use by another call.
		f.Parts.Values, f.Parts.Outcomes = search.New(g.parts.rules), search.NewOutcomes(g.parts.rules)
	}
	if g.file != nil {
		f.Constants = append(f.Constants, g.file.Constants()...)
		f.Trace, f.Literals, f.Nesting = g.file.Tracer, g.file.Literals(), g.file.Nesting()
	}
	return f, nil
}

// Program returns the reading of the rules that proofs are about, or nil if there is none.
func (g *Game) Program(ctx context.Context) (*ir.Program, error) {
	return inTurn(ctx, g, func() (*ir.Program, error) {
		finder, err := g.lawFinder(ctx)
		if err != nil {
			return nil, err
		}
		return finder.Program, nil
	})
}
