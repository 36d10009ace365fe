package cluster

import (
	"context"
	"os"
	"path/filepath"

	"github.com/slipway-dev/slipway/tests/lab/internal/host"
	"github.com/slipway-dev/slipway/tests/lab/internal/network"
	"github.com/slipway-dev/slipway/tests/lab/internal/sandbox"
)

// awaitKubeadm does for the kubelet what kubeadm's systemd unit would.
const awaitKubeadm = `flags=/var/lib/kubelet/kubeadm-flags.env
until [ -s $flags ]; do sleep 0.1; done
. $flags
exec "$@" $KUBELET_KUBEADM_ARGS`

// Worker is a machine for a tenant that runs on the host's own kernel, and so many times faster than an emulated VM.
type Worker struct {
	Lab     sandbox.Sandbox
	Machine network.Machine
	// Kubernetes is the directory of a release.
	Kubernetes string
}

// Up starts containerd, and a kubelet that waits for `kubeadm join`.
func (w Worker) Up(ctx context.Context) error {
	// kube-proxy's pod would make /lib/modules on a host that has none.
	box, err := w.Lab.EnsureGuest(ctx, sandbox.Spec{Machine: w.Machine, Overlays: []string{"/usr/lib"}})
	if err != nil {
		return err
	}
	node := nodeDir(box.Path("node"))
	if err := node.configure("/etc/cni/net.d"); err != nil {
		return err
	}
	err = box.Start(ctx, node.containerd(), sandbox.Daemon{Name: kubeletDaemon, Command: []string{
		"sh", "-c", awaitKubeadm, kubeletDaemon, filepath.Join(w.Kubernetes, kubeletDaemon),
		"--bootstrap-kubeconfig=/etc/kubernetes/bootstrap-kubelet.conf",
		"--config=/var/lib/kubelet/config.yaml",
		node.kubeletFlag(),
		"--kubeconfig=/etc/kubernetes/kubelet.conf",
	}})
	if err != nil {
		return err
	}
	return box.AwaitReady(ctx, node.containerd().Name, func(ctx context.Context) error {
		ask, err := box.Command(ctx, "ctr", "version")
		if err != nil {
			return err
		}
		return host.Run(ask)
	})
}

// Run runs a command on the machine, as root.
func (w Worker) Run(ctx context.Context, command []string) error {
	cmd, err := w.Lab.Guest(w.Machine.Name).Command(ctx, command...)
	if err != nil {
		return err
	}
	cmd.Env = []string{"PATH=" + w.Kubernetes + ":" + host.SystemPath, "HOME=/run"}
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	return cmd.Run()
}
