// Package network holds the lab's address plan. These addresses exist only in its network namespace.
package network

// Addresses and ranges.
const (
	NodeName = "lab"
	NodeIP   = "10.200.0.1"

	LoadBalancerCIDR = "10.201.0.0/24"

	VMBridge  = "virbr-lab"
	VMGateway = "10.202.0.1"
	FirstVMIP = "10.202.0.10"
	LastVMIP  = "10.202.0.250"

	PodCIDR = "10.203.0.0/24"

	ServiceCIDR = "10.204.0.0/16"
	DNSIP       = "10.204.0.10"
)

// Endpoints on the node.
const (
	Registry   = NodeIP + ":5000"
	Proxmox    = NodeIP + ":8006"
	Mirror     = NodeIP + ":5001"
	LibvirtURI = "qemu+tcp://" + NodeIP + "/system"
)
