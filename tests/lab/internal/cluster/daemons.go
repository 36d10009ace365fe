package cluster

import (
	"path/filepath"

	"github.com/slipway-dev/slipway/tests/lab/internal/network"
	"github.com/slipway-dev/slipway/tests/lab/internal/sandbox"
)

// The daemons that are the lab's own program. Each name is also the command that runs it.
const (
	RegistryDaemon    = "registry"
	ControllersDaemon = "controllers"
	ProxmoxDaemon     = "proxmox"
)

const (
	apiServerDaemon = "kube-apiserver"
	kubeletDaemon   = "kubelet"
	adminKubeconfig = "super-admin.conf"
)

// foundation returns the daemons that need no API server to start.
func (c Cluster) foundation(parts Parts) []sandbox.Daemon {
	return []sandbox.Daemon{
		{Name: RegistryDaemon, Command: []string{c.Sandbox.Self(), RegistryDaemon}},
		// The API server's certificate has the node's address, and every namespace has its CA.
		{Name: ProxmoxDaemon, Command: []string{c.Sandbox.Self(), ProxmoxDaemon, c.path("pki/apiserver.crt"), c.path("pki/apiserver.key")}},
		c.node().containerd(),
		// The data dies with the lab, so it need not survive a power cut.
		{Name: "etcd", Command: []string{parts.Etcd, "--data-dir=/var/lib/etcd", "--unsafe-no-fsync", "--log-level=warn"}},
		parts.component(apiServerDaemon,
			"--advertise-address="+network.NodeIP,
			"--allow-privileged",
			"--audit-log-path="+c.AuditLog(),
			"--audit-policy-file="+c.path("audit-policy.yaml"),
			"--authorization-mode=Node,RBAC",
			"--client-ca-file="+c.path("pki/ca.crt"),
			"--enable-admission-plugins=NodeRestriction",
			"--etcd-servers=http://127.0.0.1:2379",
			"--kubelet-client-certificate="+c.path("pki/apiserver-kubelet-client.crt"),
			"--kubelet-client-key="+c.path("pki/apiserver-kubelet-client.key"),
			"--kubelet-preferred-address-types=InternalIP",
			"--proxy-client-cert-file="+c.path("pki/front-proxy-client.crt"),
			"--proxy-client-key-file="+c.path("pki/front-proxy-client.key"),
			"--requestheader-allowed-names=front-proxy-client",
			"--requestheader-client-ca-file="+c.path("pki/front-proxy-ca.crt"),
			"--requestheader-extra-headers-prefix=X-Remote-Extra-",
			"--requestheader-group-headers=X-Remote-Group",
			"--requestheader-username-headers=X-Remote-User",
			"--service-account-issuer=https://kubernetes.default.svc.cluster.local",
			"--service-account-key-file="+c.path("pki/sa.pub"),
			"--service-account-signing-key-file="+c.path("pki/sa.key"),
			"--service-cluster-ip-range="+network.ServiceCIDR,
			"--tls-cert-file="+c.path("pki/apiserver.crt"),
			"--tls-private-key-file="+c.path("pki/apiserver.key"),
		),
	}
}

// clients returns the daemons that would back off if they started before the API server.
func (c Cluster) clients(parts Parts) []sandbox.Daemon {
	return []sandbox.Daemon{
		parts.component("kube-controller-manager",
			"--cluster-signing-cert-file="+c.path("pki/ca.crt"),
			"--cluster-signing-key-file="+c.path("pki/ca.key"),
			"--flex-volume-plugin-dir=/var/lib/kubelet/volume-plugins",
			"--kube-api-burst=400",
			"--kube-api-qps=200",
			"--kubeconfig="+c.path("controller-manager.conf"),
			"--leader-elect=false",
			// A node that is only short of CPU keeps its pods.
			"--node-monitor-grace-period=10m",
			"--root-ca-file="+c.path("pki/ca.crt"),
			"--service-account-private-key-file="+c.path("pki/sa.key"),
			"--use-service-account-credentials",
		),
		parts.component("kube-scheduler",
			"--kubeconfig="+c.path("scheduler.conf"),
			"--leader-elect=false",
		),
		parts.component(kubeletDaemon,
			"--config="+c.path("kubelet.yaml"),
			c.node().kubeletFlag(),
			"--kubeconfig="+c.path("kubelet.conf"),
			"--node-ip="+network.NodeIP,
		),
		parts.component("kube-proxy",
			"--cluster-cidr="+network.PodCIDR,
			// The size of the conntrack table belongs to the whole machine; 0 leaves it alone.
			"--conntrack-max-per-core=0",
			"--iptables-min-sync-period=10ms",
			"--kubeconfig="+c.path(adminKubeconfig),
			"--oom-score-adj=0",
			"--proxy-mode=iptables",
		),
		{Name: ControllersDaemon, Command: []string{c.Sandbox.Self(), ControllersDaemon, c.path(adminKubeconfig)}},
	}
}

func (p Parts) component(name string, flags ...string) sandbox.Daemon {
	return sandbox.Daemon{Name: name, Command: append([]string{filepath.Join(p.Kubernetes, name)}, flags...)}
}
