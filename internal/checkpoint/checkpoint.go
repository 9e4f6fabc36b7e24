// Package checkpoint saves the work of a long search in a file, from which it
// can go on. The format is described in docs/checkpoints.md.
package checkpoint

import (
	"bufio"
	"bytes"
	"compress/flate"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"hash"
	"hash/crc32"
	"io"
	"io/fs"
	"math"
	"os"
)

const (
	magic = "grundy checkpoint\n"

	plainVersion  = 1
	packedVersion = 2 // the runs are compressed

	// MaxRun is the most values in one Run.
	MaxRun    = 1 << 16
	maxCoords = 1 << 10
)

func newChecksum() hash.Hash32 { return crc32.New(crc32.MakeTable(crc32.Castagnoli)) }

// A Run is the values of a position and of those that follow it, each one more
// in the last coordinate.
type Run struct {
	First  []int64
	Values []uint32
}

// A File is the checkpoint of one search.
type File struct {
	Path string
	// Search describes the game and what is being computed. Only its digest is stored.
	Search string
	// Packed makes Save compress the runs. Load reads either form.
	Packed bool
}

func (f File) header(version uint32) []byte {
	digest := sha256.Sum256([]byte(f.Search))
	return append(binary.LittleEndian.AppendUint32([]byte(magic), version), digest[:]...)
}

// Load passes each saved run to restore, which must not keep its slices. It
// checks the whole file first, and never changes it. A missing file has no runs.
func (f File) Load(restore func(Run) error) error {
	in, err := os.Open(f.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer in.Close()
	body, err := f.check(in)
	if err != nil {
		return fmt.Errorf("%s %w; it has been left as it is, so remove it or name another file", f.Path, err)
	}
	return f.readRuns(bufio.NewReaderSize(body, 1<<16), restore)
}

var errDamaged = errors.New("is damaged")

// check returns a reader of the runs, if the file is whole and is for this search.
func (f File) check(in *os.File) (io.Reader, error) {
	info, err := in.Stat()
	want := f.header(plainVersion)
	got, stored := make([]byte, len(want)), make([]byte, 4)
	if n, _ := in.ReadAt(got, 0); err != nil || !bytes.HasPrefix(got[:n], []byte(magic)) {
		return nil, errors.New("is not a checkpoint")
	}
	end, sum := info.Size()-int64(len(stored)), newChecksum()
	if _, err := in.ReadAt(stored, end); err != nil || end < int64(len(want)) {
		return nil, errDamaged
	}
	_, err = io.Copy(sum, io.NewSectionReader(in, 0, end))
	if err != nil || sum.Sum32() != binary.LittleEndian.Uint32(stored) {
		return nil, fmt.Errorf("%w: its checksum does not match", errDamaged)
	}
	version := binary.LittleEndian.Uint32(got[len(magic):])
	if version != plainVersion && version != packedVersion {
		return nil, fmt.Errorf("has format version %d, and this grundy reads versions up to %d", version, packedVersion)
	}
	if !bytes.Equal(got, f.header(version)) {
		return nil, errors.New("is the checkpoint of another game, quantity or engine")
	}
	body := io.NewSectionReader(in, int64(len(want)), end-int64(len(want)))
	if version == packedVersion {
		return flate.NewReader(body), nil
	}
	return body, nil
}

func (f File) readRuns(in *bufio.Reader, restore func(Run) error) error {
	var run Run
	var failed bool
	number := func(most uint64) uint64 {
		n, err := binary.ReadUvarint(in)
		if failed = failed || err != nil || n > most; failed {
			return 0
		}
		return n
	}
	for {
		if _, err := in.Peek(1); errors.Is(err, io.EOF) {
			return nil
		}
		run.First, run.Values = run.First[:0], run.Values[:0]
		for range number(maxCoords) {
			zigzag := number(math.MaxUint64)
			run.First = append(run.First, int64(zigzag>>1)^-int64(zigzag&1))
		}
		for range number(MaxRun) {
			run.Values = append(run.Values, uint32(number(math.MaxInt32)))
		}
		if failed || len(run.First) == 0 {
			return fmt.Errorf("%s %w", f.Path, errDamaged)
		}
		if err := restore(run); err != nil {
			return err
		}
	}
}
