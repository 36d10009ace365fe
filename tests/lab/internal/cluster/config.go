package cluster

import (
	"context"
	"embed"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/slipway-dev/slipway/internal/images"
	"github.com/slipway-dev/slipway/tests/lab/internal/controllers"
	"github.com/slipway-dev/slipway/tests/lab/internal/host"
	"github.com/slipway-dev/slipway/tests/lab/internal/network"
	"github.com/slipway-dev/slipway/tests/lab/internal/programs"
	"github.com/slipway-dev/slipway/tests/lab/internal/render"
)

// OperatorNamespace is where the operator is installed, and whose writes are audited.
const OperatorNamespace = "slipway-system"

//go:embed config node
var templates embed.FS

// Kubeconfig returns the path of the administrator's kubeconfig, which works in the lab's network.
func (c Cluster) Kubeconfig() string {
	return c.Sandbox.Path("kubeconfig")
}

// AuditLog returns the path of the log of the operator's writes.
func (c Cluster) AuditLog() string {
	return c.Sandbox.Log("audit")
}

// ResolvConf returns the path of a resolv.conf that uses the cluster's DNS.
func (c Cluster) ResolvConf() string {
	return c.path("resolv.conf")
}

// RESTConfig returns the administrator's access for a process outside the lab's network.
func (c Cluster) RESTConfig() (*rest.Config, error) {
	config, err := clientcmd.BuildConfigFromFlags("", c.Kubeconfig())
	if err != nil {
		return nil, err
	}
	config.Dial = c.Sandbox.Dial
	config.Proxy = func(*http.Request) (*url.URL, error) { return nil, nil }
	return config, nil
}

func (c Cluster) path(name string) string {
	return c.Sandbox.Path("cluster", name)
}

func (c Cluster) node() nodeDir {
	return nodeDir(c.path(""))
}

// configure writes the cluster's files, once. The kubeconfig comes last and marks them complete.
func (c Cluster) configure(ctx context.Context, parts Parts) error {
	if host.Exists(c.Kubeconfig()) {
		return nil
	}
	if err := render.Tree(templates, "config", c.path(""), c.values()); err != nil {
		return err
	}
	for _, phase := range [][]string{{"certs", "all"}, {"kubeconfig", "all", "--kubeconfig-dir", c.path("")}} {
		args := append([]string{"init", "phase"}, append(phase, "--config", c.path("kubeadm.yaml"))...)
		if err := c.Sandbox.Run(ctx, exec.CommandContext(ctx, filepath.Join(parts.Kubernetes, "kubeadm"), args...)); err != nil {
			return err
		}
	}
	// The API server would create the log readable by root alone.
	if err := c.User.WriteFile(c.AuditLog(), nil); err != nil {
		return err
	}
	admin, err := os.ReadFile(c.path(adminKubeconfig))
	if err != nil {
		return err
	}
	return c.User.WriteFile(c.Kubeconfig(), admin)
}

func (c Cluster) values() render.Values {
	return render.Values{
		"CoreDNSImage":      images.CoreDNS,
		"Dir":               c.path(""),
		"DNSIP":             network.DNSIP,
		"NodeIP":            network.NodeIP,
		"NodeName":          network.NodeName,
		"OperatorNamespace": OperatorNamespace,
		"PodCIDR":           network.PodCIDR,
		"Provisioner":       controllers.Provisioner,
		"ServiceCIDR":       network.ServiceCIDR,
		"StorageClass":      "lab",
		"Version":           programs.KubernetesVersion,
	}
}
