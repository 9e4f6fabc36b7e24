// Package sweep seeks the law of each game of a family, and keeps the results in a folder.
//
// A [Family] lists the games (family.go), and a [Shard] picks some of them. [Sweep.Run] hands those
// that have no result yet to a pool of worker processes (run.go, worker.go). A worker runs [Serve],
// which studies one game at a time (serve.go). They are processes because a limit on memory is for
// a whole process, and because only a process can be killed.
//
// The folder (folder.go, record.go) is all that is remembered, and all that shards share. It needs
// no lock: each file appears whole, by a rename, and two processes that study the same game find
// the same law. Its format is in docs/sweep.md.
package sweep

import (
	"cmp"
	"errors"
	"iter"

	"github.com/grundy/grundy"
)

// A Sweep is a family of games, or a shard of one, with the folder of its results.
type Sweep struct {
	family *Family
	shard  Shard
	of     grundy.Quantity
	folder folder
	isNew  bool // the folder is yet to be made
}

// Open returns the sweep of a quantity, or for "" of the value or else the outcome. It refuses
// a folder that holds anything else, and writes nothing.
func Open(family *Family, of grundy.Quantity, shard Shard, dir string) (*Sweep, error) {
	s := &Sweep{family: family, shard: shard, of: cmp.Or(of, family.usual)}
	s.folder = folder{dir, newManifest(family, s.of)}
	var err error
	s.isNew, err = s.folder.check()
	return s, err
}

// Columns returns the names of the parameters as they were given, or for octal games just "code".
func (s *Sweep) Columns() []string { return s.family.columns() }

// Of returns the quantity whose laws are sought.
func (s *Sweep) Of() grundy.Quantity { return s.of }

// Size returns the number of games.
func (s *Sweep) Size() (size int) {
	for i := range s.family.points {
		if s.shard.has(i) {
			size++
		}
	}
	return size
}

func (s *Sweep) members() iter.Seq[Member] {
	return func(yield func(Member) bool) {
		for i := range s.family.points {
			if s.shard.has(i) && !yield(s.family.member(i)) {
				return
			}
		}
	}
}

// Results reads the saved results one at a time, in lexicographic order of the columns.
// It skips games that have none, and ends at the first error. It may be ranged over again.
func (s *Sweep) Results() iter.Seq2[Result, error] {
	return func(yield func(Result, error) bool) {
		for m := range s.members() {
			saved, err := s.folder.load(m)
			if errors.Is(err, errNoResult) {
				continue
			}
			if !yield(saved.Result, err) || err != nil {
				return
			}
		}
	}
}
