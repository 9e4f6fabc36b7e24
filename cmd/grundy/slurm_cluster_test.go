//go:build linux

package main

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// requireSlurm names the variable by which CI turns a skip into a failure.
const requireSlurm = "GRUNDY_REQUIRE_SLURM"

// patience bounds each wait for Slurm. Most take a second, even on a busy machine.
const patience = time.Minute

// slurmConf describes one node on loopback. Its verbs are the folder, the host and two ports.
// The scheduler runs every second and without delay, where a real one would save its strength.
// A requeued job may start only when its credential has expired, by default after two minutes.
const slurmConf = `ClusterName=test
SlurmctldHost=%[2]s(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
SlurmctldPort=%[3]d
SlurmdPort=%[4]d
AuthType=auth/munge
AuthInfo=socket=%[1]s/munge.sock,cred_expire=5
CredType=cred/munge
ProctrackType=proctrack/pgid
TaskPlugin=task/none
JobAcctGatherType=jobacct_gather/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,batch_sched_delay=0
StateSaveLocation=%[1]s/state
SlurmdSpoolDir=%[1]s/spool
SlurmctldPidFile=%[1]s/slurmctld.pid
SlurmdPidFile=%[1]s/slurmd.pid
SlurmdParameters=config_overrides
KillWait=2
NodeName=n1 NodeHostname=%[2]s NodeAddr=127.0.0.1 CPUs=2 State=UNKNOWN
PartitionName=all Nodes=n1 Default=YES State=UP
`

// A cluster is a Slurm of the test's own, which shares nothing with any that the machine belongs to.
type cluster struct {
	t   *testing.T
	dir string
	env []string
}

// startCluster starts munge and Slurm, and stops them and their jobs when the test ends.
func startCluster(t *testing.T) *cluster {
	host, err := slurmHost()
	if err != nil && os.Getenv(requireSlurm) != "" {
		t.Fatalf("%s is set, but %v", requireSlurm, err)
	}
	if err != nil {
		t.Skip(err)
	}
	c := &cluster{t: t, dir: t.TempDir()}
	conf := filepath.Join(c.dir, "slurm.conf")
	c.env = []string{"PATH=" + os.Getenv("PATH"), "SLURM_CONF=" + conf}
	ports := freePorts(t, 2)
	writeFile(t, conf, fmt.Sprintf(slurmConf, c.dir, host, ports[0], ports[1]))
	c.run("mkdir", "state", "spool")
	c.run("mungekey", "--create", "--keyfile=munge.key")

	c.start("munged", "--foreground", "--force", "--socket="+c.dir+"/munge.sock", "--key-file="+c.dir+"/munge.key",
		"--pid-file="+c.dir+"/munged.pid", "--seed-file="+c.dir+"/munged.seed")
	await(t, "munge to listen", func() bool { return exists(c.dir + "/munge.sock") })
	c.start("slurmctld", "-D")
	c.start("slurmd", "-D", "-N", "n1")
	await(t, "the node to be idle", func() bool {
		state, _ := c.command("sinfo", "--noheader", "--format=%T").Output()
		return string(state) == "idle\n"
	})
	t.Cleanup(func() { // a job would outlive the daemons
		c.run("scancel", "--partition=all")
		await(t, "the jobs to be cancelled", c.isEmpty)
	})
	return c
}

// slurmHost returns the short name of this machine, or why it cannot run a Slurm on loopback.
func slurmHost() (string, error) {
	for _, program := range []string{"munged", "mungekey", "slurmctld", "slurmd", "sbatch"} {
		if _, err := exec.LookPath(program); err != nil {
			return "", fmt.Errorf("%s is not on the PATH; Debian has it in slurmctld, slurmd, slurm-client or munge", program)
		}
	}
	if os.Geteuid() != 0 {
		return "", fmt.Errorf("only root can start Slurm, and this is user %d", os.Geteuid())
	}
	host, err := os.Hostname()
	if err != nil {
		return "", err
	}
	// The daemons listen at the address of the host's name, whatever else they are told.
	addresses, err := net.LookupIP(host)
	if err != nil {
		return "", err
	}
	for _, address := range addresses {
		if address.To4() != nil && !address.Equal(net.IPv4(127, 0, 0, 1)) {
			return "", fmt.Errorf("the daemons would listen at %s, the address of %s, and not at 127.0.0.1", address, host)
		}
	}
	short, _, _ := strings.Cut(host, ".")
	return short, nil
}

func freePorts(t *testing.T, count int) []int {
	var ports []int
	for range count {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		defer listener.Close() // only at the end, so that the ports differ
		ports = append(ports, listener.Addr().(*net.TCPAddr).Port)
	}
	return ports
}

func (c *cluster) command(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Dir, cmd.Env = c.dir, c.env
	return cmd
}

// run returns the output of a command that must succeed.
func (c *cluster) run(name string, args ...string) string {
	c.t.Helper()
	return strings.TrimSpace(stdoutOf(c.t, c.command(name, args...)))
}

// start runs a daemon until the test ends, and shows its log if the test fails.
func (c *cluster) start(name string, args ...string) {
	var log strings.Builder
	cmd := c.command(name, args...)
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = &log, &log, time.Second
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL} // even if the test is killed
	if err := cmd.Start(); err != nil {
		c.t.Fatal(err)
	}
	c.t.Cleanup(func() {
		syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
		cmd.Wait()
		if c.t.Failed() {
			c.t.Logf("%s:\n%s", name, &log)
		}
	})
}

// field returns one of the things that Slurm knows of a job, such as its JobState.
func (c *cluster) field(job, name string) string {
	for word := range strings.FieldsSeq(c.run("scontrol", "show", "job", job)) {
		if value, ok := strings.CutPrefix(word, name+"="); ok {
			return value
		}
	}
	return ""
}

// isEmpty reports whether every job has ended.
func (c *cluster) isEmpty() bool { return c.run("squeue", "--noheader") == "" }

func await(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited %v for %s", patience, what)
		}
	}
}

func stdoutOf(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s", cmd, err, &stderr)
	}
	return string(out)
}

func writeFile(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}
