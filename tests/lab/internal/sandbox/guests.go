package sandbox

import (
	"context"
	"errors"
	"io/fs"
	"net"
	"os"

	"github.com/vishvananda/netlink"
	"golang.org/x/sys/unix"

	"github.com/slipway-dev/slipway/tests/lab/internal/network"
)

const guestsDir = "guests"

// Guest returns a sandbox that is destroyed with s, and whose only link leads to the bridge of s's VMs.
func (s Sandbox) Guest(name string) Sandbox {
	return Sandbox{Dir: s.Path(guestsDir, name)}
}

// EnsureGuest starts the guest that spec names, unless it is running.
func (s Sandbox) EnsureGuest(ctx context.Context, spec Spec) (Sandbox, error) {
	guest := s.Guest(spec.Machine.Name)
	// The network that a sandbox is started from is its host's.
	return guest, s.inNetwork(ctx, func() error { return guest.Ensure(ctx, spec) })
}

func (s Sandbox) destroyGuests(ctx context.Context) error {
	guests, err := os.ReadDir(s.Path(guestsDir))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for _, guest := range guests {
		err = errors.Join(err, s.Guest(guest.Name()).Destroy(ctx))
	}
	return err
}

// addGuestLink gives a guest what a VM has: a port on the bridge, and a default route to it.
func addGuestLink(machine network.Machine) error {
	link := &netlink.Veth{LinkAttrs: netlink.NewLinkAttrs(), PeerName: machine.Name, PeerNamespace: netlink.NsFd(hostNetworkFD)}
	link.Name = "eth0"
	if _, err := addLink(link, machine); err != nil {
		return err
	}
	outside, err := netlink.NewHandleAt(hostNetworkFD, unix.NETLINK_ROUTE)
	if err != nil {
		return err
	}
	defer outside.Close()
	bridge, err := outside.LinkByName(network.VMBridge)
	if err != nil {
		return err
	}
	port := device(link.PeerName)
	if err := errors.Join(outside.LinkSetMaster(port, bridge), outside.LinkSetUp(port)); err != nil {
		return err
	}
	return netlink.RouteAdd(&netlink.Route{LinkIndex: link.Index, Gw: net.ParseIP(machine.Gateway)})
}
