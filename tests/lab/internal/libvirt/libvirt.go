// Package libvirt runs the lab's libvirtd, with a storage pool and a NAT network.
package libvirt

import (
	"context"
	"embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/slipway-dev/slipway/tests/lab/internal/host"
	"github.com/slipway-dev/slipway/tests/lab/internal/network"
	"github.com/slipway-dev/slipway/tests/lab/internal/progress"
	"github.com/slipway-dev/slipway/tests/lab/internal/render"
	"github.com/slipway-dev/slipway/tests/lab/internal/sandbox"
)

// Daemon is libvirtd's name in the sandbox.
const Daemon = "libvirtd"

const (
	// name is the name of both the pool and the network.
	name      = "lab"
	poolDir   = "/var/lib/libvirt/images"
	configDir = "/etc/libvirt"
)

//go:embed config
var templates embed.FS

// Host is the libvirt host of a sandbox.
type Host struct {
	Sandbox sandbox.Sandbox
}

// SandboxSpec hides the machine's own VMs and networks from libvirtd, and KVM unless it works.
func (h Host) SandboxSpec(kvm bool) sandbox.Spec {
	spec := sandbox.Spec{Machine: network.Node, Binds: map[string]string{configDir: h.Sandbox.Path(configDir)}}
	if !kvm {
		spec.Masks = []string{"/dev/kvm"}
	}
	return spec
}

// Up starts whatever is not running, with a copy of each file of volumes in the pool.
func (h Host) Up(ctx context.Context, volumes ...string) error {
	if err := h.configure(); err != nil {
		return err
	}
	if err := h.fillPool(volumes); err != nil {
		return err
	}
	err := h.Sandbox.Start(ctx,
		sandbox.Daemon{Name: "virtlogd", Command: []string{"virtlogd"}},
		sandbox.Daemon{Name: Daemon, Command: []string{"libvirtd", "--listen"}},
	)
	if err != nil {
		return err
	}
	if err := h.AwaitReady(ctx); err != nil {
		return err
	}
	if err := h.admitPods(ctx); err != nil {
		return err
	}
	progress.Printf("libvirtd is up")
	return nil
}

// AddVolume puts a copy of a file in the pool, unless it has one of that name.
func (h Host) AddVolume(ctx context.Context, volume string) error {
	if err := h.fillPool([]string{volume}); err != nil {
		return err
	}
	return h.AwaitReady(ctx)
}

// AwaitReady waits until the pool and the network can be used.
func (h Host) AwaitReady(ctx context.Context) error {
	return h.Sandbox.AwaitReady(ctx, Daemon, func(ctx context.Context) error {
		active, err := h.virsh(ctx, "pool-refresh "+name+"; net-list --name")
		if err == nil && !slices.Contains(strings.Fields(active), name) {
			return fmt.Errorf("network %s is not active (see %s)", name, h.Sandbox.Log(Daemon))
		}
		return err
	})
}

func (h Host) virsh(ctx context.Context, commands string) (string, error) {
	return h.Sandbox.Output(ctx, exec.CommandContext(ctx, "virsh", "--quiet", "--connect", network.LibvirtURI, commands))
}

// configure defines the pool and the network as libvirt itself stores them, so they start with the
// daemon. It does so once, because libvirt keeps later changes in the same files.
func (h Host) configure() error {
	dir := h.Sandbox.Path(configDir)
	if host.Exists(filepath.Join(dir, "libvirtd.conf")) {
		return nil
	}
	for _, kind := range []string{"qemu/networks", "storage"} {
		if err := host.Symlink("../"+name+".xml", filepath.Join(dir, kind, "autostart", name+".xml")); err != nil {
			return err
		}
	}
	return render.Tree(templates, "config", dir, render.Values{
		"Bridge":  network.VMBridge,
		"FirstIP": network.FirstVMIP,
		"Gateway": network.VMGateway,
		"LastIP":  network.LastVMIP,
		"Name":    name,
		"NodeIP":  network.NodeIP,
		"PoolDir": poolDir,
	})
}

// fillPool never replaces a volume, because running VMs may be backed by it.
func (h Host) fillPool(volumes []string) error {
	dir := h.Sandbox.Path(poolDir)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	for _, volume := range volumes {
		if target := filepath.Join(dir, filepath.Base(volume)); !host.Exists(target) {
			if err := host.CopyFile(volume, target, 0o644); err != nil {
				return err
			}
		}
	}
	return nil
}

// admitPods lets tenants' API servers reach their kubelets. libvirt rejects connections into a NAT
// network, so this rule has to go in ahead of its own.
func (h Host) admitPods(ctx context.Context) error {
	iptables := func(operation string) error {
		cmd, err := h.Sandbox.Command(ctx, "iptables", "--wait", operation, "FORWARD",
			"--source", network.PodCIDR, "--out-interface", network.VMBridge, "--jump", "ACCEPT")
		if err != nil {
			return err
		}
		return host.Run(cmd)
	}
	if iptables("--check") == nil {
		return nil
	}
	return iptables("--insert")
}
