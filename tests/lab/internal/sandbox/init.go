package sandbox

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"

	"golang.org/x/sys/unix"
)

// Process 1 runs in two stages, because a cgroup namespace is rooted where its creator stands and
// because only exec carries a namespace over to every thread.
const (
	stageConfine   = "confine"
	stageSupervise = "supervise"
)

// hostNetworkFD is where process 1 holds the host's network namespace.
const hostNetworkFD = 3

// Init is the main function of process 1. It returns only on failure.
func Init(ctx context.Context, args []string) error {
	if len(args) != 2 || os.Getpid() != 1 {
		return errors.New("only the lab itself runs " + InitCommand)
	}
	stage, s := args[0], Sandbox{Dir: args[1]}
	saved, err := s.readRecord()
	if err != nil {
		return err
	}
	if stage == stageConfine {
		return s.confine(saved.Cgroups)
	}
	unix.CloseOnExec(hostNetworkFD)
	if err := s.furnish(ctx, saved); err != nil {
		return err
	}
	return s.supervise(ctx)
}

func (s Sandbox) confine(groups cgroups) error {
	if err := groups.join(); err != nil {
		return err
	}
	runtime.LockOSThread()
	if err := unix.Unshare(unix.CLONE_NEWCGROUP); err != nil {
		return fmt.Errorf("needs cgroup namespaces: %w", err)
	}
	return unix.Exec(s.Self(), []string{s.Self(), InitCommand, stageSupervise, s.Dir}, os.Environ())
}

func (s Sandbox) furnish(ctx context.Context, saved record) error {
	if err := unix.Sethostname([]byte(saved.Spec.Machine.Name)); err != nil {
		return err
	}
	if err := s.furnishFiles(saved); err != nil {
		return err
	}
	return furnishNetwork(ctx, saved.Spec.Machine)
}
