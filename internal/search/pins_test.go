package search

import (
	"math/rand/v2"
	"testing"

	"github.com/grundy/grundy/internal/game"
)

func TestPinnedStoreAgreesWithMap(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	e := New(heapGame{})
	plain := map[[3]int64]mark{}
	fill := func(a, b int64) {
		for i := range 1000 + 8*int64(len(plain)) { // the new states outnumber the old
			key := [3]int64{a, i / 2, b}
			if i%50 == 0 {
				key[2] = random.Int64N(2*b+1) - 1
			}
			if plain[key] == unseen {
				plain[key] = solved + mark(random.IntN(100))
				if err := e.table.add(t.Context(), key[:], plain[key]); err != nil {
					t.Fatal(err)
				}
			}
		}
		for key, want := range plain {
			if got := e.table.get(key[:]); got != want {
				t.Fatalf("%v is marked %d, want %d", key, got, want)
			}
		}
	}
	for _, b := range []int64{1 << 40, 1000} {
		before := len(plain)
		release := e.Pin(game.State{77, 0, b}, []bool{true, false, true})
		fill(77, b)
		release()
		if hashed := e.table.hashed() - before; hashed > (len(plain)-before)/4 {
			t.Errorf("with b = %d, %d of the new states are hashed", b, hashed)
		}
	}
	fill(0, 0)
	if e.table.pins != (pins{}) {
		t.Error("the box has not gone back to the origin")
	}
}
