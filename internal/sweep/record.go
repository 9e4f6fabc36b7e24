package sweep

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"regexp"
	"slices"

	"github.com/grundy/grundy"
)

// The endings of a game's files.
const (
	resultEnding      = ".result.json"
	certificateEnding = ".certificate.json"
	checkpointEnding  = ".checkpoint"
)

// A record is a result as it is saved.
type record struct {
	Result
	CertificateCRC uint32 `json:"certificate_crc32,omitempty"`
}

// A sealed record is the content of a result's file.
type sealed struct {
	Record json.RawMessage `json:"result"`
	CRC    uint32          `json:"crc32"` // of Record as it is written
}

var errNoResult = errors.New("the game's result is missing or damaged")

// key returns a name for m that does not depend on the order of the columns.
func (m Member) key() string {
	m.Parameters = slices.SortedFunc(slices.Values(m.Parameters), func(a, b Parameter) int {
		return cmp.Compare(a.Name, b.Name)
	})
	return m.String()
}

// safeKey matches the keys that every system takes as the start of a file's name. Case does not
// matter, since the keys of one folder differ only in their numbers.
var safeKey = regexp.MustCompile(`^[A-Za-z0-9_=,.-]{1,120}$`)

// stem returns the name of the game's files, without their endings. They are
// spread over 256 directories, so that none becomes slow.
func (m Member) stem() string {
	key := m.key()
	digest := sha256.Sum256([]byte(key))
	if !safeKey.MatchString(key) {
		key = fmt.Sprintf("%x", digest)
	}
	return fmt.Sprintf("%s/%02x/%s", gamesFolder, digest[0], key)
}

// load returns the record of a game, or errNoResult.
func (f folder) load(m Member) (record, error) {
	data, err := os.ReadFile(f.path(m.stem() + resultEnding))
	if errors.Is(err, fs.ErrNotExist) {
		return record{}, errNoResult
	} else if err != nil {
		return record{}, err
	}
	var file sealed
	if json.Unmarshal(data, &file) != nil || crc32.ChecksumIEEE(file.Record) != file.CRC {
		return record{}, errNoResult
	}
	var r record
	if json.Unmarshal(file.Record, &r) != nil || r.key() != m.key() || r.Of != f.manifest.Of {
		return record{}, errNoResult
	}
	r.Member = m
	return r, nil
}

// loadWhole is load, but also takes a game whose certificate is missing or damaged to have no result.
func (f folder) loadWhole(m Member) (record, error) {
	r, err := f.load(m)
	if err != nil || r.Certificate == "" {
		return r, err
	}
	data, err := os.ReadFile(f.path(m.stem() + certificateEnding))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return record{}, err
	}
	if err != nil || crc32.ChecksumIEEE(data) != r.CertificateCRC {
		return record{}, errNoResult
	}
	return r, nil
}

// save writes a result, after its certificate if it has one. Only an unknown game keeps its checkpoint.
func (f folder) save(result Result, certificate []byte) error {
	stem := result.stem()
	if result.Evidence == grundy.Unknown {
		saved, err := f.loadWhole(result.Member)
		if err == nil && saved.isFinal(result.Limits) {
			return nil // another process has done at least as well in the meantime
		}
	}
	r := record{Result: result}
	if certificate != nil {
		r.Certificate = stem + certificateEnding
		r.CertificateCRC = crc32.ChecksumIEEE(certificate)
		if err := f.write(r.Certificate, certificate); err != nil {
			return err
		}
	}
	text, err := json.Marshal(r)
	if err != nil {
		return err
	}
	data, err := json.Marshal(sealed{text, crc32.ChecksumIEEE(text)})
	if err != nil {
		return err
	}
	if err := f.write(stem+resultEnding, append(data, '\n')); err != nil {
		return err
	}
	if result.Evidence != grundy.Unknown {
		_ = os.Remove(f.path(stem + checkpointEnding)) // most games have none
	}
	return nil
}
