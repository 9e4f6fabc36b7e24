//go:build linux

package main

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// additive is a family whose games take some 40 ms each. A shard of 20 then lasts
// many times longer than it takes to notice its first result and to stop it.
const additive = `def moves(n, a, b):
    return [(n - s, a, b) for s in (a, b, a + b) if s <= n]
`

// TestSlurm runs a sweep as a job array on a real Slurm, and requeues a task in mid-work.
func TestSlurm(t *testing.T) {
	t.Parallel()
	c := startCluster(t)
	const rules, remote = `-it's "$(exit 1)" 100%A.star`, "-on\n#SBATCH --array=7 %j\\"
	home := t.TempDir()
	writeFile(t, filepath.Join(home, rules), additive)
	sweep := func(dir string, flags ...string) string {
		cmd := exec.Command("grundy", "sweep", "--timeout=5m", "--format=json", "--output="+dir)
		cmd.Args = append(append(cmd.Args, flags...), "--", rules, "a=1..40", "b=61")
		cmd.Dir = home
		return stdoutOf(t, cmd)
	}
	want := sweep("local")
	all, share := savedResults(t, home, "local"), gamesOf(t, sweep("local", "--shard=1/2"))
	finished := func() map[string]os.FileInfo {
		saved := savedResults(t, home, remote)
		maps.DeleteFunc(saved, func(game string, _ os.FileInfo) bool { return !slices.Contains(share, game) })
		return saved
	}

	writeFile(t, filepath.Join(c.dir, "array.sbatch"), sweep(remote, "--slurm=2"))
	if exists(filepath.Join(home, remote)) {
		t.Fatal("--slurm started the sweep")
	}
	job := c.run("sbatch", "--parsable", "array.sbatch") // in another directory than the sweep's
	task := job + "_1"
	await(t, "the task's first result", func() bool { return len(finished()) > 0 })
	c.run("scontrol", "requeuehold", task)
	await(t, "the task to be killed", func() bool { return c.field(task, "JobState") == "PENDING" })
	early := finished()
	t.Logf("the task was killed after %d of its %d games", len(early), len(share))
	if len(early) == len(share) {
		t.Fatal("the task was not cut short")
	}
	c.run("scontrol", "release", task)
	await(t, "the array to end", c.isEmpty)

	for i, restarts := range []string{"1", "0"} {
		id := fmt.Sprint(job, "_", i+1)
		state, got := c.field(id, "JobState"), c.field(id, "Restarts")
		log, _ := os.ReadFile(filepath.Join(c.dir, "grundy-sweep-"+id+".log"))
		if state != "COMPLETED" || got != restarts || !strings.Contains(string(log), `"rows"`) {
			t.Errorf("task %s is %s after %s restarts, want %s; its log:\n%s", id, state, got, restarts, log)
		}
	}
	saved := savedResults(t, home, remote)
	if len(saved) != len(all) {
		t.Errorf("the array did %d of %d games", len(saved), len(all))
	}
	got := sweep(remote)
	if got != want || !strings.Contains(got, `"games":"40","proved":"40"`) {
		t.Errorf("the array's table:\n%.2000s\nthe local one:\n%.2000s", got, want)
	}
	requireKept(t, "the requeued task", early, saved)
	requireKept(t, "gathering", saved, savedResults(t, home, remote))
}

// savedResults returns the file of each game that has a result in a folder.
func savedResults(t *testing.T, home, dir string) map[string]os.FileInfo {
	const ending = ".result.json"
	folder := os.DirFS(filepath.Join(home, dir))
	paths, _ := fs.Glob(folder, "games/*/*"+ending)
	saved := map[string]os.FileInfo{}
	for _, path := range paths {
		info, err := fs.Stat(folder, path)
		if err != nil {
			t.Fatal(err)
		}
		saved[strings.TrimSuffix(info.Name(), ending)] = info
	}
	return saved
}

// gamesOf returns the games of a table in JSON, as their files are named.
func gamesOf(t *testing.T, text string) []string {
	var table struct{ Rows []struct{ A, B string } }
	if err := json.Unmarshal([]byte(text), &table); err != nil {
		t.Fatal(err)
	}
	var games []string
	for _, row := range table.Rows {
		games = append(games, "a="+row.A+",b="+row.B)
	}
	return games
}

func requireKept(t *testing.T, step string, before, after map[string]os.FileInfo) {
	for game, file := range before {
		if !os.SameFile(file, after[game]) {
			t.Errorf("%s did %s again", step, game)
		}
	}
}
