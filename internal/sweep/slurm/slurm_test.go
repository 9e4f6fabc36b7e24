package slurm

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

var oddNames = []string{
	"plain", "two words", "it's", `"quoted"`, "$(touch ran)", "`touch ran`", "$HOME", "100%d %A", "-dash", "0.???", "*",
	"a;touch ran", "#hash", "~", "{a,b}", "!!", `back\slash`, `end\`, "tab\t", "dos\r\n", "jeu à 三",
	"line\ntouch ran\n#SBATCH --array=9\n", "it's\n\\n", "\x017",
}

// showCall stands in for grundy. It prints its directory and its arguments, each ended by a zero byte.
const showCall = "#!/bin/sh\nprintf '%s\\0' \"$PWD\" \"$@\"\n"

// newArray returns an array whose program, directory, flag and game all have a name in them.
func newArray(t *testing.T, name string) Array {
	if _, err := exec.LookPath("bash"); err != nil || runtime.GOOS == "windows" {
		t.Skip("the script needs bash and Unix paths")
	}
	dir := filepath.Join(t.TempDir(), name+" dir")
	a := Array{
		Shards: 3, CPUs: 2, Dir: dir, Program: filepath.Join(dir, name),
		Flags: []string{"--output=" + name}, Args: []string{name, "k=1..9"},
	}
	if err := os.Mkdir(dir, 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(a.Program, []byte(showCall), 0o755); err != nil {
		t.Fatal(err)
	}
	return a
}

func bash(t *testing.T, script string, env ...string) *exec.Cmd {
	cmd := exec.Command("bash")
	cmd.Dir, cmd.Stdin, cmd.Env = t.TempDir(), strings.NewReader(script), env
	return cmd
}

// requireCall checks that a command says nothing but that it called grundy for an array, with some more flags.
func requireCall(t *testing.T, cmd *exec.Cmd, a Array, flags ...string) {
	t.Helper()
	out, err := cmd.CombinedOutput()
	want := slices.Concat([]string{a.Dir, "sweep"}, flags, a.Flags, []string{"--"}, a.Args, []string{""})
	if got := strings.Split(string(out), "\x00"); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v\nwant %q\nfrom:\n%s", got, err, want, a.Script())
	}
	if exists(filepath.Join(cmd.Dir, "ran")) || exists(filepath.Join(a.Dir, "ran")) {
		t.Errorf("a name was run as a command:\n%s", a.Script())
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func linesWith(script, prefix string) []string {
	return slices.DeleteFunc(strings.Split(script, "\n"), func(line string) bool {
		return !strings.HasPrefix(line, prefix)
	})
}

func TestNamesStayText(t *testing.T) {
	directives := linesWith(Array{Shards: 3, CPUs: 2}.Script(), "#SBATCH")
	for _, name := range oddNames {
		a := newArray(t, name)
		a.Args = append(a.Args, "", "\xff") // no file can have these names everywhere
		script := a.Script()
		requireCall(t, bash(t, script, "SLURM_ARRAY_TASK_ID=2"), a, "--shard=2/3", "--jobs=2")
		gather := strings.TrimPrefix(linesWith(script, "#   cd ")[0], "#")
		requireCall(t, bash(t, gather), a)
		if got := linesWith(script, "#SBATCH"); !slices.Equal(got, directives) {
			t.Errorf("%q changed the directives to %q", name, got)
		}
	}
}

func TestTaskUsesItsCPUsAndPath(t *testing.T) {
	a := newArray(t, "grundy")
	a.Program = filepath.Join(a.Dir, "only on the login node")
	cmd := bash(t, a.Script(), "SLURM_ARRAY_TASK_ID=3", "SLURM_CPUS_PER_TASK=16", "PATH="+a.Dir)
	requireCall(t, cmd, a, "--shard=3/3", "--jobs=16")
}

func TestScriptStopsEarly(t *testing.T) {
	a := newArray(t, "grundy")
	out, err := bash(t, a.Script()).CombinedOutput()
	if err == nil || !strings.Contains(string(out), "submit this script with sbatch") {
		t.Errorf("outside an array: %q, %v", out, err)
	}
	a.Dir = filepath.Join(a.Dir, "not mounted")
	out, err = bash(t, a.Script(), "SLURM_ARRAY_TASK_ID=1").Output()
	if err == nil || len(out) > 0 {
		t.Errorf("without its directory: %q, %v", out, err)
	}
}
