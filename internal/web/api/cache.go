package api

import (
	"context"
	"runtime"
	"runtime/metrics"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/grundy/grundy"
)

const (
	maxGames  = 16           // a few versions of the rules, for each purpose
	rulesName = "rules.star" // the file name in error messages
)

// A purpose tells apart the copies of a game, so that a long search for laws
// does not hold up the table.
type purpose int

const (
	browsing   purpose = iota // tables and their cells
	studying                  // laws, and what follows from them
	glancing                  // the first proofs, while the study goes on
	playing                   // a game against the engine
	running                   // the main of a problem file
	submitting                // the submission of a problem file
)

type gameKey struct {
	use    purpose
	source string
}

type cachedGame struct {
	gameKey
	turn semaphore
	game atomic.Pointer[grundy.Game] // nil until it is loaded, and once it is shed
}

// load returns the game. The caller must hold the turn.
func (c *cachedGame) load(ctx context.Context) (*grundy.Game, error) {
	if g := c.game.Load(); g != nil {
		return g, nil
	}
	g, err := grundy.Parse(ctx, rulesName, []byte(c.source))
	c.game.Store(g)
	return g, err
}

// A gameCache keeps the games last used, with the tables and laws that they have found.
type gameCache struct {
	mu     sync.Mutex
	recent []*cachedGame // the latest first
}

func (c *gameCache) lookup(key gameKey) *cachedGame {
	c.mu.Lock()
	defer c.mu.Unlock()
	found := &cachedGame{gameKey: key, turn: make(semaphore, 1)}
	if i := slices.IndexFunc(c.recent, func(g *cachedGame) bool { return g.gameKey == key }); i >= 0 {
		found = c.recent[i]
		c.recent = slices.Delete(c.recent, i, i+1)
	} else if len(c.recent) == maxGames {
		c.recent = c.recent[:maxGames-1]
	}
	c.recent = slices.Insert(c.recent, 0, found)
	return found
}

// shed unloads every game if the heap has passed the given size, so that what
// a runaway left behind does not count against later calls.
func (c *gameCache) shed(bytes int64) {
	if heapBytes() <= bytes {
		return
	}
	runtime.GC() // mere garbage is no reason to seek the laws again
	if heapBytes() <= bytes {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, cached := range c.recent {
		cached.game.Store(nil)
	}
}

func heapBytes() int64 {
	heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(heap)
	return int64(heap[0].Value.Uint64())
}
