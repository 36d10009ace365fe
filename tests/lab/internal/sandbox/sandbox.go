// Package sandbox runs daemons in network, mount, PID, IPC, UTS and cgroup namespaces of their own.
//
// Process 1 of those namespaces is this same program. It furnishes them and then supervises the
// daemons. When it dies the kernel ends every other process there, and the mounts and interfaces
// go with them.
package sandbox

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/slipway-dev/slipway/tests/lab/internal/host"
	"github.com/slipway-dev/slipway/tests/lab/internal/network"
	"github.com/slipway-dev/slipway/tests/lab/internal/progress"
)

// InitCommand is the first argument with which the program must call Init.
const InitCommand = "init"

const lifecycleTimeout = time.Minute

// ErrNotRunning means that there is no process 1 to talk to.
var ErrNotRunning = errors.New("the lab is not running; `make lab` starts it")

// Sandbox is one set of namespaces, running or not.
type Sandbox struct {
	// Dir holds all of its files.
	Dir string
}

// Spec says which machine the daemons are on, and adjusts what they see of the host's files.
type Spec struct {
	Machine network.Machine
	// Overlays are directories whose changes stay in the sandbox, as those of /etc do.
	Overlays []string
	// Binds maps a directory of the host to the one that takes its place.
	Binds map[string]string
	// Masks are files to cover with an empty one.
	Masks []string
}

// Path returns a path in the sandbox's directory. It is valid both inside and outside.
func (s Sandbox) Path(elements ...string) string {
	return filepath.Join(append([]string{s.Dir}, elements...)...)
}

// Log returns the path of a daemon's log.
func (s Sandbox) Log(daemon string) string {
	return s.Path("log", daemon+".log")
}

// Self returns the path of the sandbox's copy of this program, which outlives any checkout.
func (s Sandbox) Self() string {
	return s.Path("lab")
}

// Ensure starts the sandbox unless it is running. What a dead one left behind is removed first.
func (s Sandbox) Ensure(ctx context.Context, spec Spec) error {
	if _, err := s.PID(ctx); !errors.Is(err, ErrNotRunning) {
		return errors.Join(err, s.copySelf())
	}
	if err := checkVisible(s.Dir); err != nil {
		return err
	}
	if err := s.Destroy(ctx); err != nil {
		return err
	}
	if err := s.prepare(spec); err != nil {
		return err
	}
	if err := s.start(ctx); err != nil {
		return errors.Join(err, s.Destroy(context.WithoutCancel(ctx)))
	}
	return nil
}

func (s Sandbox) prepare(spec Spec) error {
	if err := os.MkdirAll(s.Path("log"), 0o755); err != nil {
		return err
	}
	if err := s.copySelf(); err != nil {
		return err
	}
	groups, err := planCgroups(s.Dir)
	if err != nil {
		return err
	}
	// The record comes first, so that Destroy finds every group even after a crash.
	if err := s.writeRecord(record{Spec: spec, Cgroups: groups}); err != nil {
		return err
	}
	return groups.create()
}

func (s Sandbox) copySelf() error {
	return host.CopyFile("/proc/self/exe", s.Self(), 0o755)
}

func (s Sandbox) start(ctx context.Context) error {
	log, err := os.Create(s.Log(InitCommand))
	if err != nil {
		return err
	}
	defer func() { _ = log.Close() }()
	hostNetwork, err := os.Open("/proc/thread-self/ns/net")
	if err != nil {
		return err
	}
	defer func() { _ = hostNetwork.Close() }()

	cmd := exec.CommandContext(context.WithoutCancel(ctx), s.Self(), InitCommand, stageConfine, s.Dir)
	cmd.Dir, cmd.Env = "/", []string{"PATH=" + host.SystemPath, "HOME=/run"}
	cmd.Stdout, cmd.Stderr, cmd.ExtraFiles = log, log, []*os.File{hostNetwork}
	cmd.SysProcAttr = &syscall.SysProcAttr{
		Setsid:     true,
		Cloneflags: unix.CLONE_NEWNET | unix.CLONE_NEWNS | unix.CLONE_NEWPID | unix.CLONE_NEWIPC | unix.CLONE_NEWUTS,
	}
	if err := cmd.Start(); err != nil {
		return fmt.Errorf("needs the right to create namespaces: %w", err)
	}
	if err := s.awaitSupervisor(ctx, cmd); err != nil {
		_ = cmd.Process.Kill() // it has usually exited already
		return err
	}
	return nil
}

// awaitSupervisor returns once process 1 answers, or with its last words if it exits.
func (s Sandbox) awaitSupervisor(ctx context.Context, init *exec.Cmd) error {
	alive, exited := context.WithCancel(ctx)
	defer exited()
	go func() {
		_ = init.Wait() // the log says why
		exited()
	}()
	err := progress.Await(alive, "the namespaces", lifecycleTimeout, func(ctx context.Context) error {
		_, err := s.Daemons(ctx)
		return err
	})
	if lastWords, _ := os.ReadFile(s.Log(InitCommand)); err != nil && len(lastWords) > 0 {
		return errors.New(strings.TrimPrefix(host.LastLines(string(lastWords), 1), "lab: "))
	}
	return err
}

// Destroy ends every process of the sandbox, and removes its guests, its cgroups and its directory.
func (s Sandbox) Destroy(ctx context.Context) error {
	if err := s.destroyGuests(ctx); err != nil {
		return err
	}
	if err := s.killInit(ctx); err != nil && !errors.Is(err, ErrNotRunning) {
		return err
	}
	saved, err := s.readRecord()
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return err
	}
	// A group can be removed only once it is empty, so this also waits for the last process.
	err = progress.Await(ctx, "the lab's processes to end", lifecycleTimeout, func(context.Context) error {
		return saved.Cgroups.remove()
	})
	if err != nil {
		return err
	}
	return os.RemoveAll(s.Dir)
}

func (s Sandbox) killInit(ctx context.Context) error {
	pid, err := s.PID(ctx)
	if err != nil {
		return err
	}
	return unix.Kill(pid, unix.SIGKILL)
}

// record tells process 1 how to furnish the sandbox, and Destroy what to remove.
type record struct {
	Spec    Spec
	Cgroups cgroups
}

const recordFile = "sandbox.json"

func (s Sandbox) writeRecord(r record) error {
	data, err := json.Marshal(r)
	if err != nil {
		return err
	}
	return os.WriteFile(s.Path(recordFile), data, 0o600)
}

func (s Sandbox) readRecord() (record, error) {
	var r record
	data, err := os.ReadFile(s.Path(recordFile))
	if err != nil {
		return r, err
	}
	err = json.Unmarshal(data, &r)
	return r, err
}
