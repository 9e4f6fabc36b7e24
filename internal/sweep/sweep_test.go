package sweep

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/grundy/grundy"
)

// TestMain makes the test binary a worker if its argument says so.
func TestMain(m *testing.M) {
	switch os.Args[len(os.Args)-1] {
	case "worker":
		if Serve(context.Background(), os.Stdin, os.Stdout) != nil {
			os.Exit(1)
		}
	case "faulty worker":
		serveBadly()
	default:
		m.Run()
	}
}

// serveBadly crashes at 0.1, hangs at 0.2, and calls the other games checked.
func serveBadly() {
	decoder := json.NewDecoder(os.Stdin)
	for r := (request{}); decoder.Decode(&r) == nil; {
		switch r.Task.Member.Code {
		case "0.1":
			panic("a bug")
		case "0.2":
			time.Sleep(time.Hour)
		}
		result := Result{Member: r.Task.Member, Of: r.Task.Of, Evidence: grundy.Checked}
		_ = json.NewEncoder(os.Stdout).Encode(finding{Result: result})
	}
}

const twoMovesSource = `
def domain(n, a, b):
    return n >= 0 and 1 <= a < b
def moves(n, a, b):
    return [(n - s, a, b) for s in (a, b) if s <= n]
`

var ample = Limits{Timeout: time.Minute, Memory: 1 << 30}

func ofSource(t *testing.T, source, ranges string) *Family {
	t.Helper()
	f, err := OfRules(t.Context(), Rules{"game.star", []byte(source)}, strings.Fields(ranges), ample)
	check(t, err)
	return f
}

func twoMoves(t *testing.T, ranges string) *Family { return ofSource(t, twoMovesSource, ranges) }

func codes(t *testing.T, pattern string) *Family {
	t.Helper()
	f, err := OfCodes(t.Context(), pattern)
	check(t, err)
	return f
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func options(limits Limits) Options {
	return Options{Limits: limits, Jobs: 2, Command: []string{os.Args[0], "worker"}}
}

func open(t *testing.T, f *Family, dir string) *Sweep {
	t.Helper()
	s, err := Open(f, "", Shard{}, dir)
	check(t, err)
	return s
}

// run sweeps a family, checks how many games it had to study, and returns all the results.
func run(t *testing.T, f *Family, dir string, limits Limits, studied int) []Result {
	t.Helper()
	s := open(t, f, dir)
	tally, err := s.Run(t.Context(), options(limits))
	check(t, err)
	if tally.Done != s.Size() || tally.Done-tally.Kept != studied {
		t.Fatalf("got %+v, want %d games of which %d are new", tally, s.Size(), studied)
	}
	return results(t, s)
}

func results(t *testing.T, s *Sweep) (list []Result) {
	t.Helper()
	for r, err := range s.Results() {
		check(t, err)
		list = append(list, r)
	}
	return list
}

func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	check(t, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		data, _ := os.ReadFile(path) // a directory has none
		files[path] = string(data)
		return err
	}))
	return files
}

func TestCertificatesVerify(t *testing.T) {
	dir := t.TempDir()
	g, err := grundy.Parse(t.Context(), "game.star", []byte(twoMovesSource))
	check(t, err)
	for _, r := range run(t, twoMoves(t, "a=1..3 b=1..4"), dir, ample, 6) {
		data, err := os.ReadFile(filepath.Join(dir, r.Certificate))
		check(t, err)
		laws, err := g.Verify(t.Context(), data)
		check(t, err)
		if period, _ := laws[0].Period(); period.Length != r.Period || r.Evidence != grundy.Proved {
			t.Errorf("the certificate proves %v, but the result is %+v", laws[0], r)
		}
	}
}

func TestOtherRangesReuseTheFolder(t *testing.T) {
	dir := t.TempDir()
	run(t, twoMoves(t, "a=1..2 b=1..3"), dir, ample, 3)
	run(t, twoMoves(t, "a=1..3 b=1..4"), dir, ample, 3)
	crlf := strings.ReplaceAll(twoMovesSource, "\n", "\r\n")
	list := run(t, ofSource(t, crlf, "b=4 a=2"), dir, Limits{Memory: 2 << 30}, 0)
	if len(list) != 1 || list[0].String() != "b=4,a=2" || list[0].Period != 6 {
		t.Errorf("got %+v", list)
	}
}

func TestDamageIsRedone(t *testing.T) {
	dir, family := t.TempDir(), twoMoves(t, "a=1 b=2..8")
	want := run(t, family, dir, ample, 7)
	path := func(i int, ending string) string { return filepath.Join(dir, family.member(i).stem()+ending) }
	read := func(path string) []byte {
		data, err := os.ReadFile(path)
		check(t, err)
		return data
	}
	altered := bytes.Replace(read(path(0, resultEnding)), []byte(`"period":"3"`), []byte(`"period":"4"`), 1)
	check(t, errors.Join(
		os.WriteFile(path(0, resultEnding), altered, 0o666),
		os.Truncate(path(1, resultEnding), 50),
		os.WriteFile(path(1, checkpointEnding), []byte("not a checkpoint"), 0o666),
		os.WriteFile(path(2, resultEnding), read(path(6, resultEnding)), 0o666),
		os.Truncate(path(3, certificateEnding), 50),
		os.Remove(path(4, certificateEnding)),
	))
	if got := run(t, family, dir, ample, 5); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestUnknownGamesWaitForLargerLimits(t *testing.T) {
	dir, family := t.TempDir(), codes(t, "0.77")
	short := Limits{Timeout: 2, Memory: 1 << 30}
	if r := run(t, family, dir, short, 1)[0]; r.Evidence != grundy.Unknown || r.Failed {
		t.Fatalf("got %+v", r)
	}
	run(t, family, dir, short, 0)
	run(t, family, dir, Limits{Timeout: 1, Memory: 1 << 29}, 0)
	run(t, family, dir, Limits{Timeout: 2, Memory: 1 << 31}, 1)
	if r := run(t, family, dir, Limits{Memory: 1 << 30}, 1)[0]; r.Period != 12 {
		t.Errorf("got %+v", r)
	}
	for path := range contents(t, dir) {
		if strings.HasSuffix(path, checkpointEnding) {
			t.Errorf("a solved game has kept %s", path)
		}
	}
}

func TestLateUnknownDoesNotReplaceALaw(t *testing.T) {
	dir, family := t.TempDir(), codes(t, "0.3")
	want := run(t, family, dir, ample, 1)
	s := open(t, family, dir)
	late := task{Member: family.member(0), Of: grundy.Value}.unknown(errOverrun)
	check(t, s.folder.save(late.Result, nil))
	if got := results(t, s); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestInterruptedGameIsNotSaved(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	s := open(t, codes(t, "0.0?"), t.TempDir())
	o := options(Limits{Memory: 1 << 30})
	o.Progress = func(t Tally) {
		if t.Done == 5 { // by then 0.04, which is unsolved, is in hand
			stop()
		}
	}
	tally, err := s.Run(ctx, o)
	saved := results(t, s)
	if !errors.Is(err, context.Canceled) || tally.Unknown > 0 || len(saved) != tally.Done {
		t.Errorf("got %+v, %v and %d results", tally, err, len(saved))
	}
}

func TestShardsStartTogether(t *testing.T) {
	const shards = 6
	dir, family := filepath.Join(t.TempDir(), "new"), twoMoves(t, "a=1..2 b=1..4")
	var group sync.WaitGroup
	for i := range shards {
		group.Go(func() {
			s, err := Open(family, "", Shard{i + 1, shards}, dir)
			if err == nil {
				_, err = s.Run(t.Context(), options(ample))
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	run(t, family, dir, ample, 0)
}

func TestOtherFoldersAreRefused(t *testing.T) {
	dir, family := t.TempDir(), twoMoves(t, "a=1 b=2")
	run(t, family, dir, ample, 1)
	refused := func(f *Family, of grundy.Quantity, want string) {
		t.Helper()
		before := contents(t, dir)
		if _, err := Open(f, of, Shard{}, dir); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		if !maps.Equal(before, contents(t, dir)) {
			t.Errorf("the folder has changed on %q", want)
		}
	}
	refused(ofSource(t, twoMovesSource+"misere = True", "a=1 b=2"), "", "other rules")
	refused(codes(t, "0.7"), "", "other rules")
	refused(twoMoves(t, "a=1"), "", "other parameters (a, b)")
	refused(family, grundy.Outcome, "of the value, not of the outcome")
	manifest := filepath.Join(dir, manifestFile)
	check(t, os.WriteFile(manifest, []byte(`{"format": "grundy sweep", "version": 2, "rules": []}`), 0o666))
	refused(family, "", "needs a later grundy")
	check(t, os.Truncate(manifest, 9))
	refused(family, "", "damaged")
	check(t, os.Remove(manifest))
	refused(family, "", "is not empty")
}

func TestWorkerIsReplaced(t *testing.T) {
	w := &worker{command: []string{os.Args[0], "faulty worker"}, threads: 1, grace: time.Millisecond}
	defer w.stop()
	study := func(code string, timeout time.Duration) Result {
		found, err := w.study(t.Context(), task{Member: Member{Code: code}, Limits: Limits{Timeout: timeout}})
		check(t, err)
		return found.Result
	}
	if r := study("0.2", time.Millisecond); r.Failed || !strings.Contains(r.Progress, "was killed") {
		t.Errorf("the game that hangs gave %+v", r)
	}
	w.grace = grace
	if r := study("0.1", 0); !r.Failed || r.Reason != "the search crashed: panic: a bug" {
		t.Errorf("the game that crashes gave %+v", r)
	}
	study("0.3", 0)
	check(t, w.process.Process.Kill())
	if r := study("0.4", 0); r.Evidence != grundy.Checked {
		t.Errorf("the game after a kill gave %+v", r)
	}
}

func TestStoredVersionOne(t *testing.T) {
	dir := t.TempDir()
	check(t, os.CopyFS(dir, os.DirFS("testdata/version1")))
	r := run(t, twoMoves(t, "a=1 b=2"), dir, ample, 0)[0]
	if r.Evidence != grundy.Proved || r.Period != 3 || r.Limits.Timeout != 20*time.Second {
		t.Errorf("got %+v", r)
	}
}
