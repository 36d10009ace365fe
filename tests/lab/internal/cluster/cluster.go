// Package cluster runs the lab's management cluster: one node, with DNS, a registry, volumes and load balancers.
package cluster

import (
	"context"
	"net"
	"os/exec"
	"path/filepath"

	"golang.org/x/sync/errgroup"
	"k8s.io/client-go/kubernetes"

	"github.com/slipway-dev/slipway/tests/lab/internal/catalog"
	"github.com/slipway-dev/slipway/tests/lab/internal/host"
	"github.com/slipway-dev/slipway/tests/lab/internal/network"
	"github.com/slipway-dev/slipway/tests/lab/internal/progress"
	"github.com/slipway-dev/slipway/tests/lab/internal/registry"
	"github.com/slipway-dev/slipway/tests/lab/internal/sandbox"
)

// Cluster is the management cluster of a sandbox.
type Cluster struct {
	Sandbox sandbox.Sandbox
	// User gets the kubeconfig and the audit log.
	User host.User
}

// Parts are what a cluster is made from.
type Parts struct {
	// Kubernetes is the directory of a release, and Etcd the path of that binary.
	Kubernetes, Etcd string
	Images           []catalog.Image
}

// Up starts whatever is not running, and returns once pods can resolve names.
func (c Cluster) Up(ctx context.Context, parts Parts) error {
	if err := c.configure(ctx, parts); err != nil {
		return err
	}
	if err := c.node().configure(c.path("cni")); err != nil {
		return err
	}
	if err := c.Sandbox.Start(ctx, c.foundation(parts)...); err != nil {
		return err
	}
	group, groupCtx := errgroup.WithContext(ctx)
	group.Go(func() error { return c.fillRegistry(groupCtx, parts.Images) })
	group.Go(func() error { return c.Sandbox.AwaitReady(groupCtx, apiServerDaemon, c.apiServerReady) })
	if err := group.Wait(); err != nil {
		return err
	}
	progress.Printf("the API server and the registry are up")

	if err := c.Sandbox.Start(ctx, c.clients(parts)...); err != nil {
		return err
	}
	if err := c.applyAddons(ctx, parts); err != nil {
		return err
	}
	if err := c.Sandbox.AwaitReady(ctx, kubeletDaemon, c.dnsAnswers); err != nil {
		return err
	}
	progress.Printf("the node runs pods and DNS answers")
	return nil
}

// Registry returns a client of the cluster's registry.
func (c Cluster) Registry() registry.Client {
	return registry.NewClient(c.Sandbox.Dial)
}

func (c Cluster) fillRegistry(ctx context.Context, images []catalog.Image) error {
	err := c.Sandbox.AwaitReady(ctx, RegistryDaemon, func(ctx context.Context) error {
		conn, err := c.Sandbox.Dial(ctx, "tcp", network.Registry)
		if err != nil {
			return err
		}
		return conn.Close()
	})
	if err != nil {
		return err
	}
	client := c.Registry()
	for _, image := range images {
		if err := client.Push(ctx, image.Reference, image.Image); err != nil {
			return err
		}
	}
	return nil
}

func (c Cluster) apiServerReady(ctx context.Context) error {
	config, err := c.RESTConfig()
	if err != nil {
		return err
	}
	client, err := kubernetes.NewForConfig(config)
	if err != nil {
		return err
	}
	return client.Discovery().RESTClient().Get().AbsPath("/readyz").Do(ctx).Error()
}

func (c Cluster) applyAddons(ctx context.Context, parts Parts) error {
	return c.Sandbox.Run(ctx, exec.CommandContext(ctx, filepath.Join(parts.Kubernetes, "kubectl"),
		"--kubeconfig", c.Kubeconfig(), "--cache-dir", c.path("kubectl-cache"),
		"apply", "--server-side", "--force-conflicts", "--filename", c.path("addons.yaml")))
}

// dnsAnswers proves in one question the kubelet, containerd, the registry, the pod network and kube-proxy.
func (c Cluster) dnsAnswers(ctx context.Context) error {
	resolver := net.Resolver{PreferGo: true, Dial: func(ctx context.Context, _, _ string) (net.Conn, error) {
		// Over TCP a premature question is refused at once. Over UDP it would have to time out.
		return c.Sandbox.Dial(ctx, "tcp", net.JoinHostPort(network.DNSIP, "53"))
	}}
	_, err := resolver.LookupNetIP(ctx, "ip4", "kubernetes.default.svc.cluster.local.")
	return err
}
