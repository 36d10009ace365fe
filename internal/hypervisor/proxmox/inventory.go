package proxmox

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/slipway-dev/slipway/internal/reconcile"
)

// resource is a node, a storage on a node, or a guest. Its place and tags are current, and the rest
// is as old as Proxmox's last statistics.
type resource struct {
	Type, Node, Status, Storage, Content, Tags string

	VMID                                               int
	Shared, Uptime, MaxCPU, Mem, MaxMem, Disk, MaxDisk scalar
}

func (r resource) isShared() bool { return r.Shared.int() != 0 }

func (r resource) holds(content string) bool {
	return slices.Contains(strings.Split(r.Content, ","), content)
}

// inventory is all that one login sees of a cluster. It does not change once made.
type inventory struct {
	asked time.Time
	nodes map[string]resource
	// storages are by node, in the order of their names.
	storages map[string][]resource
	// guests include containers, which share the VMIDs.
	guests map[int]resource
	// tagged holds the VMIDs that have each tag.
	tagged map[string][]int
	// committed is the memory of each node's running guests.
	committed map[string]int64
	// privileges are those that the login has on every VM.
	privileges privileges
}

func newInventory(resources []resource) *inventory {
	inv := &inventory{
		nodes: map[string]resource{}, storages: map[string][]resource{}, guests: map[int]resource{},
		tagged: map[string][]int{}, committed: map[string]int64{},
	}
	slices.SortFunc(resources, func(a, b resource) int { return cmp.Or(cmp.Compare(a.VMID, b.VMID), cmp.Compare(a.Storage, b.Storage)) })
	for _, r := range resources {
		switch r.Type {
		case "node":
			inv.nodes[r.Node] = r
		case "storage":
			inv.storages[r.Node] = append(inv.storages[r.Node], r)
		case "qemu":
			for tag := range strings.SplitSeq(r.Tags, ";") {
				inv.tagged[tag] = append(inv.tagged[tag], r.VMID)
			}
			fallthrough
		case "lxc":
			inv.guests[r.VMID] = r
			if r.Status == running {
				inv.committed[r.Node] += r.MaxMem.int()
			}
		}
	}
	return inv
}

// withTag returns the VMs that have tag, in the order of their VMIDs.
func (i *inventory) withTag(tag string) (found []resource) {
	for _, vmid := range i.tagged[tag] {
		found = append(found, i.guests[vmid])
	}
	return found
}

// usable returns node's active storages that take this content. A name that is not empty narrows them to one.
func (i *inventory) usable(node, content, name string) (found []resource) {
	for _, storage := range i.storages[node] {
		if storage.Status == "available" && storage.holds(content) && (name == "" || storage.Storage == name) {
			found = append(found, storage)
		}
	}
	return found
}

// freeMemory counts what guests may yet touch as used, and also what is reserved for those to come.
func (i *inventory) freeMemory(node string, reserved int64) int64 {
	return i.nodes[node].MaxMem.int() - max(i.nodes[node].Mem.int(), i.committed[node]) - reserved
}

// recent returns the last inventory while it is fresh enough for any machine, and otherwise nil.
func (s *server) recent() *inventory {
	if last := s.snapshot.Load(); last != nil && time.Since(last.asked) < s.driver.Freshness {
		return last
	}
	return nil
}

func (s *server) recentInventory(ctx context.Context) (*inventory, error) {
	if last := s.recent(); last != nil {
		return last, nil
	}
	return s.inventorySince(ctx, time.Now().Add(-s.driver.Freshness))
}

func (s *server) currentInventory(ctx context.Context) (*inventory, error) {
	return s.inventorySince(ctx, time.Now())
}

// inventorySince lets those who ask together share one answer.
func (s *server) inventorySince(ctx context.Context, since time.Time) (*inventory, error) {
	s.fetching.Lock()
	defer s.fetching.Unlock()
	if last := s.snapshot.Load(); last != nil && last.asked.After(since) {
		return last, nil
	}
	asked := time.Now()
	var resources []resource
	if err := s.get(ctx, "/cluster/resources", &resources); err != nil {
		return nil, err
	}
	// Proxmox leaves out what the login may not see, so without this no absence would mean anything.
	granted, err := s.privilegesOn(ctx, "/vms")
	if err != nil {
		return nil, err
	}
	if err := granted.require("/vms", "VM.Audit"); err != nil {
		return nil, err
	}
	inv := newInventory(resources)
	inv.asked, inv.privileges = asked, granted
	s.snapshot.Store(inv)
	return inv, nil
}

// privileges maps each that is granted on a path to whether it reaches the paths below.
type privileges map[string]scalar

func (s *server) privilegesOn(ctx context.Context, path string) (privileges, error) {
	var byPath map[string]privileges
	err := s.get(ctx, "/access/permissions?path="+url.QueryEscape(path), &byPath)
	return byPath[path], err
}

func (p privileges) require(path string, names ...string) error {
	missing := slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		propagates, granted := p[name]
		return granted && (path != "/vms" || propagates.int() != 0)
	})
	if len(missing) == 0 {
		return nil
	}
	return reconcile.Stalled(ReasonPermissionDenied, "the credentials lack %s on %s; grant that on Proxmox, to the token too if its privileges are separated",
		strings.Join(missing, ", "), path)
}
