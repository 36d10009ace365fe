package sandbox

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"runtime"
	"strconv"

	"golang.org/x/sys/unix"

	"github.com/slipway-dev/slipway/tests/lab/internal/host"
)

// Dial connects to an IP address in the sandbox's network.
func (s Sandbox) Dial(ctx context.Context, network, address string) (conn net.Conn, err error) {
	err = s.inNetwork(ctx, func() error {
		conn, err = new(net.Dialer).DialContext(ctx, network, address)
		return err
	})
	return conn, err
}

// Output runs cmd in the sandbox's network, among the host's files and processes.
func (s Sandbox) Output(ctx context.Context, cmd *exec.Cmd) (output string, err error) {
	// No proxy can be reached from there.
	cmd.Env = append(cmd.Environ(), "NO_PROXY=*")
	err = s.inNetwork(ctx, func() error {
		output, err = host.Output(cmd)
		return err
	})
	return output, err
}

// Run is Output for a program whose output does not matter.
func (s Sandbox) Run(ctx context.Context, cmd *exec.Cmd) error {
	_, err := s.Output(ctx, cmd)
	return err
}

// Command returns a command that sees the sandbox's files, name and processes as well as its network.
func (s Sandbox) Command(ctx context.Context, command ...string) (*exec.Cmd, error) {
	pid, err := s.PID(ctx)
	if err != nil {
		return nil, err
	}
	// A Go program has threads, and so cannot join a mount namespace by itself.
	return exec.CommandContext(ctx, "nsenter", append([]string{"--target", strconv.Itoa(pid), "--net", "--mount", "--uts", "--pid", "--"}, command...)...), nil
}

// Enter moves the calling goroutine for good into the sandbox's network, and gives it resolvConf as
// its /etc/resolv.conf. A program that it then executes inherits both.
func (s Sandbox) Enter(ctx context.Context, resolvConf string) error {
	namespace, err := s.networkNamespace(ctx)
	if err != nil {
		return err
	}
	if err := joinNetwork(namespace); err != nil {
		return err
	}
	if err := unix.Unshare(unix.CLONE_NEWNS); err != nil {
		return fmt.Errorf("create a mount namespace: %w", err)
	}
	if err := mount("", "/", "", unix.MS_REC|unix.MS_SLAVE, ""); err != nil {
		return err
	}
	return mount(resolvConf, "/etc/resolv.conf", "", unix.MS_BIND, "")
}

// ListenOnHost lets a daemon accept connections from the host's own network.
func ListenOnHost(ctx context.Context, address string) (listener net.Listener, err error) {
	err = inNamespace(fmt.Sprintf("/proc/1/fd/%d", hostNetworkFD), func() error {
		listener, err = new(net.ListenConfig).Listen(ctx, "tcp", address)
		return err
	})
	return listener, err
}

func (s Sandbox) inNetwork(ctx context.Context, do func() error) error {
	namespace, err := s.networkNamespace(ctx)
	if err != nil {
		return err
	}
	return inNamespace(namespace, do)
}

func (s Sandbox) networkNamespace(ctx context.Context) (string, error) {
	pid, err := s.PID(ctx)
	return fmt.Sprintf("/proc/%d/ns/net", pid), err
}

// inNamespace calls do on a thread of its own, which the runtime discards afterwards.
func inNamespace(namespace string, do func() error) error {
	result := make(chan error)
	go func() {
		if err := joinNetwork(namespace); err != nil {
			result <- err
			return
		}
		result <- do()
	}()
	return <-result
}

// joinNetwork ties the calling goroutine to its thread, and moves that thread into a network namespace.
func joinNetwork(namespace string) error {
	file, err := os.Open(namespace)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	runtime.LockOSThread()
	if err := unix.Setns(int(file.Fd()), unix.CLONE_NEWNET); err != nil {
		return fmt.Errorf("join the network namespace %s: %w", namespace, err)
	}
	return nil
}
