package sandbox

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/vishvananda/netlink"

	"github.com/slipway-dev/slipway/tests/lab/internal/host"
	"github.com/slipway-dev/slipway/tests/lab/internal/network"
)

// virtualRanges hold addresses that belong to no interface: kube-proxy rewrites them.
var virtualRanges = []string{network.ServiceCIDR, network.LoadBalancerCIDR}

func furnishNetwork(ctx context.Context, machine network.Machine) error {
	for _, setting := range []string{"ipv4/ip_forward", "bridge/bridge-nf-call-iptables"} {
		if err := os.WriteFile(filepath.Join("/proc/sys/net", setting), []byte("1"), 0); err != nil {
			return err
		}
	}
	if err := chooseIptables(ctx); err != nil {
		return err
	}
	if machine.Gateway != "" {
		return addGuestLink(machine)
	}
	if err := addNodeLink(); err != nil {
		return fmt.Errorf("needs a veth interface: %w", err)
	}
	for _, rule := range rejectionRules() {
		if err := host.Run(exec.CommandContext(ctx, "iptables", rule...)); err != nil {
			return err
		}
	}
	return nil
}

// addNodeLink gives the node its address. Both ends of the veth stay in the sandbox and there is no
// default route, so nothing can leave.
func addNodeLink() error {
	node := &netlink.Veth{LinkAttrs: netlink.NewLinkAttrs(), PeerName: "lab1"}
	node.Name = "lab0"
	address, err := addLink(node, network.Node)
	if err != nil {
		return err
	}
	if err := netlink.LinkSetUp(device(node.PeerName)); err != nil {
		return err
	}
	// connect() wants a route before iptables gets to rewrite the address.
	for _, cidr := range virtualRanges {
		destination, err := netlink.ParseIPNet(cidr)
		if err != nil {
			return err
		}
		route := &netlink.Route{LinkIndex: node.Index, Dst: destination, Src: address.IP, Scope: netlink.SCOPE_LINK}
		if err := netlink.RouteAdd(route); err != nil {
			return err
		}
	}
	return nil
}

// addLink brings up the loopback, and link with the machine's address.
func addLink(link netlink.Link, machine network.Machine) (*netlink.Addr, error) {
	address, err := netlink.ParseAddr(machine.CIDR())
	if err != nil {
		return nil, err
	}
	if err := netlink.LinkAdd(link); err != nil {
		return nil, err
	}
	return address, errors.Join(netlink.LinkSetUp(device("lo")), netlink.LinkSetUp(link), netlink.AddrAdd(link, address))
}

func device(name string) netlink.Link {
	return &netlink.Device{LinkAttrs: netlink.LinkAttrs{Name: name}}
}

// chooseIptables points the sandbox's iptables at a back end that this kernel fully supports.
func chooseIptables(ctx context.Context) error {
	for _, backend := range []string{"nft", "legacy"} {
		binary := "/usr/sbin/xtables-" + backend + "-multi"
		// Without nft_compat, the nftables back end fails on the first rule that has an extension.
		probe := exec.CommandContext(ctx, binary, "iptables", "--table", "nat", "--append", "OUTPUT",
			"--match", "comment", "--comment", "lab")
		if probe.Run() == nil {
			return linkIptables(binary)
		}
	}
	return errors.New("needs a kernel with iptables, either nft_compat or legacy")
}

func linkIptables(binary string) error {
	for _, family := range []string{"iptables", "ip6tables"} {
		for _, verb := range []string{"", "-save", "-restore"} {
			if err := host.Symlink(binary, "/etc/alternatives/"+family+verb); err != nil {
				return err
			}
		}
	}
	return nil
}

// rejectionRules refuse an address that kube-proxy has yet to learn at once, instead of letting it
// time out in ARP.
func rejectionRules() [][]string {
	var rules [][]string
	for _, cidr := range virtualRanges {
		for _, chain := range []string{"OUTPUT", "FORWARD"} {
			rules = append(rules, []string{
				"--append", chain, "--destination", cidr, "--protocol", "tcp", "--jump", "REJECT", "--reject-with", "tcp-reset",
			})
		}
	}
	return rules
}
