package search

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/limit"
)

// Where play may go round in circles, a position is won if some option is lost,
// lost if every option is won, and drawn if these two rules never decide it.
// Retrograde analysis applies them backwards from the ends of play, with a count
// of each position's undecided options (Thompson, "Retrograde analysis of certain
// endgames", 1986).
//
// Here the graph is explored breadth first from the position in question, and
// results go backwards as soon as they are known. So a win or a loss with a short
// proof is found even in an infinite graph. A draw needs all that can be reached.
//
// A result carries a distance: within so many moves the winner can end the game.
// A win has a lost option of smaller distance, and all options of a loss have
// smaller distances, so a winner who always takes the least cannot go in circles.
//
// Cost: each position is listed once, and each move is followed backwards once.

// A graph holds the positions that have been met and were not solved at once. The
// mark of an undecided one is indirect plus the number of its node.
type graph struct {
	nodes []node
	words []int64 // the states of the nodes, end to end
	edges []edge
	open  int // how many nodes are undecided

	// The walk from the latest root. It is kept, so that asking again goes on from there.
	walk    uint32   // its number
	queue   []uint32 // the nodes that it has met, the root first
	next    int      // how many of them it has visited
	revisit int      // moves that it followed again, less those that it listed

	decided []uint32 // nodes whose results have still to go backwards
}

// A node is a position in a graph. Edges are numbered from 1, so that 0 is none.
type node struct {
	end         int    // where its state ends in words
	result      mark   // unseen while it is undecided
	undecided   uint32 // how many of its options are not known to be won
	distance    uint32 // of a loss, as far as its won options tell
	first, last uint32 // the edges from it are those after first up to last
	incoming    uint32 // the latest edge to it
	walk        uint32 // the latest walk that met it
	listed      bool
}

// An edge is a move to a position that was undecided when the move was listed.
type edge struct {
	from, to uint32
	previous uint32 // the edge before it to the same node
}

const (
	nodeBytes = 40
	edgeBytes = 12

	// maxDistance is the greatest that fits in a mark beside the outcome. No distance
	// passes the number of positions.
	maxDistance = uint32(indirect-solved)>>outcomeBits - 1
)

func distanceOf(m mark) int { return int((m - solved) >> outcomeBits) }

func (g *graph) state(n uint32) game.State {
	if n == 0 {
		return g.words[:g.nodes[0].end]
	}
	return g.words[g.nodes[n-1].end:g.nodes[n].end]
}

// meet puts a node in the queue, unless it is decided or this walk has met it.
func (g *graph) meet(n uint32) {
	if node := &g.nodes[n]; node.walk != g.walk && node.result == unseen {
		node.walk = g.walk
		g.queue = append(g.queue, n)
	}
}

// retrograde is solve for an Endless game.
func (e *Engine) retrograde(ctx context.Context, state game.State) (mark, error) {
	m := e.table.get(state)
	if e.isResult(m) {
		return m, nil
	}
	var err error
	if m == unseen {
		m, err = e.addNode(ctx, state)
	}
	g, root := e.graph, uint32(m-indirect)
	if err == nil {
		err = e.walkFrom(ctx, root)
	}
	if m = g.nodes[root].result; m == unseen || err != nil && !limit.Is(err) {
		return unseen, e.abandonWalk(ctx, err)
	}
	if g.open == 0 {
		*g = graph{nodes: g.nodes[:0], words: g.words[:0], edges: g.edges[:0], queue: g.queue[:0]}
	}
	return m, nil
}

// walkFrom explores until root is decided. A walk that has gone over the moves of
// earlier ones goes on until it has listed as many new moves, so that all the
// questions together take linear time.
func (e *Engine) walkFrom(ctx context.Context, root uint32) error {
	g := e.graph
	if len(g.queue) == 0 || g.queue[0] != root {
		if g.walk == math.MaxUint32 {
			return errTooMany
		}
		g.walk++
		g.queue, g.next, g.revisit = g.queue[:0], 0, 0
		g.meet(root)
	}
	for ; g.next < len(g.queue); g.next++ {
		if g.nodes[root].result != unseen && g.revisit <= 0 {
			return nil
		}
		if err := e.checkLimits(ctx); err != nil {
			return err
		}
		if err := e.visit(ctx, g.queue[g.next]); err != nil {
			return err
		}
	}
	for _, n := range g.queue { // no move from these leads to anything unexplored
		if g.nodes[n].result == unseen {
			e.record(n, solved+drawn)
		}
	}
	return nil
}

// visit puts the undecided options of a node in the queue, listing them if need be.
func (e *Engine) visit(ctx context.Context, n uint32) error {
	g := e.graph
	if !g.nodes[n].listed {
		base := e.options.Len()
		err := e.expand(ctx, n, base)
		g.revisit -= 1 + e.options.Len() - base
		e.options.Truncate(base)
		if err != nil {
			return err
		}
	} else if node := g.nodes[n]; node.result == unseen {
		g.revisit += int(node.last - node.first)
		e.owed += int64(node.last - node.first)
	}
	if node := g.nodes[n]; node.result == unseen {
		for _, edge := range g.edges[node.first:node.last] {
			g.meet(edge.to)
		}
	}
	return nil
}

// expand lists the options of a node after the first base, and either decides it
// or gives it edges. After an error the node is as it was.
func (e *Engine) expand(ctx context.Context, n uint32, base int) error {
	g := e.graph
	if err := e.list(ctx, g.state(n)); err != nil {
		return err
	}
	known, err := e.weighListed(base)
	waiting := e.waiting
	e.waiting = e.waiting[:0]
	switch {
	case err != nil:
		return err
	case known.wins:
		e.decide(n, won, known.nearestWin)
		return nil
	case len(waiting) == 0 && known.draws:
		e.record(n, solved+drawn)
		return nil
	case len(waiting) == 0:
		e.decide(n, lost, known.furthestLoss)
		return nil
	}
	if err := e.addEdges(ctx, n, waiting); err != nil {
		return err
	}
	node := &g.nodes[n]
	node.listed, node.distance, node.undecided = true, known.furthestLoss, node.last-node.first
	if known.draws {
		node.undecided++ // for ever, so it is never lost
	}
	return nil
}

// prospects are what the solved options of a position offer to the mover.
type prospects struct {
	wins, draws              bool
	nearestWin, furthestLoss uint32 // distances
}

// weighListed returns the prospects of the options from number first on, and adds
// the undecided parts to the waiting list.
func (e *Engine) weighListed(first int) (prospects, error) {
	if e.options.Len() == first {
		return prospects{wins: e.info.Misere}, nil
	}
	p := prospects{nearestWin: math.MaxUint32}
	for i := first; i < e.options.Len(); i++ {
		part, end := e.options.Parts(i)
		if err := e.checkOption(i, end-part); err != nil {
			return p, err
		}
		outcome, distance := game.Outcome(e.options.Points(i)), uint32(1)
		if part < end {
			m := e.table.get(e.options.State(part))
			if !e.isResult(m) {
				e.waiting = append(e.waiting, part)
				continue
			}
			outcome, distance = -outcomeOf(m), uint32(distanceOf(m))+1
		}
		switch outcome {
		case game.Win:
			p.wins, p.nearestWin = true, min(p.nearestWin, distance)
		case game.Draw:
			p.draws = true
		default:
			p.furthestLoss = max(p.furthestLoss, distance)
		}
	}
	return p, nil
}

// addEdges joins node n to the given parts, which are undecided.
func (e *Engine) addEdges(ctx context.Context, n uint32, parts []int) (err error) {
	g := e.graph
	first := len(g.edges)
	if first+len(parts) >= math.MaxUint32 || e.table.known+len(parts) >= int(maxDistance) {
		return errTooMany
	}
	if g.edges, err = withRoom(ctx, g.edges, len(parts), edgeBytes); err != nil {
		return err
	}
	if g.nodes, err = withRoom(ctx, g.nodes, len(parts), nodeBytes); err != nil {
		return err
	}
	for _, part := range parts {
		m := e.table.get(e.options.State(part))
		if m == unseen {
			m, err = e.addNode(ctx, e.options.State(part))
		}
		if err != nil {
			g.edges = g.edges[:first]
			return err
		}
		g.edges = append(g.edges, edge{from: n, to: uint32(m - indirect)})
	}
	for i := first; i < len(g.edges); i++ {
		to := &g.nodes[g.edges[i].to]
		g.edges[i].previous, to.incoming = to.incoming, uint32(i+1)
	}
	g.nodes[n].first, g.nodes[n].last = uint32(first), uint32(len(g.edges))
	e.owed += edgeWork * int64(len(parts))
	return nil
}

// withRoom returns items with room for more, each of so many bytes.
func withRoom[T any](ctx context.Context, items []T, more int, bytes int64) ([]T, error) {
	if len(items)+more <= cap(items) {
		return items, nil
	}
	more = max(more, len(items)/2)
	if err := limit.Reserve(ctx, int64(len(items)+more), bytes); err != nil {
		return items, err
	}
	return slices.Grow(items, more), nil
}

// addNode gives an unseen state a node and returns its mark, even with an error.
func (e *Engine) addNode(ctx context.Context, state game.State) (mark, error) {
	g := e.graph
	m := indirect + mark(len(g.nodes))
	g.words = append(g.words, state...)
	g.nodes = append(g.nodes, node{end: len(g.words)})
	g.open++
	e.owed += nodeWork
	if e.table.cell(state) < 0 {
		e.owed += newHashWork
	}
	return m, e.table.add(ctx, state, m)
}

func (e *Engine) record(n uint32, result mark) {
	g := e.graph
	g.nodes[n].result, g.nodes[n].listed = result, true
	g.open--
	e.table.set(g.state(n), result)
}

// decide records that node n is won or lost, and all that follows from it.
func (e *Engine) decide(n uint32, code mark, distance uint32) {
	g := e.graph
	settle := func(n uint32, code mark, distance uint32) {
		e.record(n, solved+mark(distance)<<outcomeBits+code)
		g.decided = append(g.decided, n)
	}
	settle(n, code, distance)
	for i := 0; i < len(g.decided); i++ {
		child := g.nodes[g.decided[i]]
		further := uint32(distanceOf(child.result)) + 1
		for at := child.incoming; at != 0; at = g.edges[at-1].previous {
			from := g.edges[at-1].from
			parent := &g.nodes[from]
			switch {
			case parent.result != unseen:
			case outcomeOf(child.result) == game.Loss:
				settle(from, won, further)
			default:
				parent.distance = max(parent.distance, further)
				parent.undecided--
				if parent.undecided == 0 {
					settle(from, lost, parent.distance)
				}
			}
		}
	}
	g.decided = g.decided[:0]
}

// abandonWalk is abandon for an Endless game. Nodes and distances rest on each
// other, so if memory is short it keeps nothing.
func (e *Engine) abandonWalk(ctx context.Context, err error) error {
	if limit.Is(err) {
		solved := countPositions(e.table.known - e.graph.open)
		err = fmt.Errorf("%w, with %s solved and %d undecided", err, solved, e.graph.open)
	}
	e.pay(ctx)
	if e.crowded(ctx) || isMemory(err) {
		e.table, e.graph = store{}, new(graph)
	}
	e.stopped = true
	return err
}
