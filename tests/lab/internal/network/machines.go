package network

import (
	"fmt"
	"slices"
)

// Machine is a sandbox as the network sees it.
type Machine struct {
	Name, IP string
	// Gateway is also its name server. The lab itself has neither.
	Gateway string
}

// Node is the lab itself.
var Node = Machine{Name: NodeName, IP: NodeIP}

// workers are beside the VMs, below the range of DHCP.
var workers = []Machine{{"worker1", "10.202.0.2", VMGateway}, {"worker2", "10.202.0.3", VMGateway}}

// Worker returns one of the machines that can join a tenant without being a VM.
func Worker(name string) (Machine, error) {
	index := slices.IndexFunc(workers, func(m Machine) bool { return m.Name == name })
	if index < 0 {
		return Machine{}, fmt.Errorf("there is no worker %q; take worker1 or worker2", name)
	}
	return workers[index], nil
}

// CIDR returns the machine's address with the length of its network.
func (m Machine) CIDR() string {
	return m.IP + "/24"
}
