package proxmox

import (
	"context"
	"errors"
	"slices"
	"strconv"

	"github.com/slipway-dev/slipway/internal/hypervisor"
	"github.com/slipway-dev/slipway/internal/reconcile"
)

// errMoved says that a VM has left the node on which an inventory has it.
var errMoved = hypervisor.InProgress("finish moving or removing a VM")

func (v *vm) owns(g *guest) bool {
	_, noted := v.owner.notedSize(g)
	return noted || v.owner.isOn(g)
}

// recall returns the owner's VM if it is still where this process last saw it.
func (v *vm) recall(ctx context.Context) (*guest, error) {
	at, known := v.locations.Get(v.owner.ID)
	if !known {
		return nil, nil
	}
	g, err := v.read(ctx, at)
	if err != nil && !isNodeOffline(err) {
		return nil, err
	}
	if g == nil || !v.owns(g) {
		return nil, nil
	}
	return g, nil
}

// search returns the owner's VMs in inv. There is one, unless a node was lost in the middle of a clone.
func (v *vm) search(ctx context.Context, inv *inventory, unmarked []resource) (found []*guest, err error) {
	candidates := slices.Concat(inv.withTag(v.owner.tag()), unmarked)
	// Someone may have taken the tag off.
	last, _ := v.locations.Get(v.owner.ID)
	for _, vmid := range []int{v.spec.Seen.VMID, last.vmid} {
		if seen := inv.guests[vmid]; seen.Type == "qemu" && !slices.Contains(candidates, seen) {
			candidates = slices.Insert(candidates, 0, seen)
		}
	}
	var unknown error
	for _, candidate := range candidates {
		switch g, err := v.read(ctx, location{candidate.Node, candidate.VMID}); {
		case isNodeOffline(err):
			unknown = err
		case err != nil:
			return nil, err
		case g == nil:
			unknown = errMoved
		case v.owns(g):
			found = append(found, g)
		}
	}
	if len(found) == 0 {
		return nil, unknown
	}
	v.locations.Set(v.owner.ID, found[0].location, memorySpan)
	return found, nil
}

// unmarkedClones returns the clones that may be anyone's, split by whether their nodes answer.
func (v *vm) unmarkedClones(inv *inventory) (readable, unreadable []resource) {
	others := v.plannedVMIDs(v.owner.ID)
	for _, clone := range inv.withTag(imageTag) {
		switch {
		case clone.VMID >= FirstTemplateVMID || others[clone.VMID]:
		case v.isDown(clone.Node):
			unreadable = append(unreadable, clone)
		default:
			readable = append(readable, clone)
		}
	}
	return readable, unreadable
}

// searchNow is search in a new inventory, among unmarked clones too.
func (v *vm) searchNow(ctx context.Context) (*inventory, []*guest, error) {
	inv, err := v.currentInventory(ctx)
	if err != nil {
		return nil, nil, err
	}
	clones, _ := v.unmarkedClones(inv)
	found, err := v.search(ctx, inv, clones)
	return inv, found, err
}

// searchSettled is searchNow, but finds nothing only when no clone that may be the owner's is under
// way: until it ends, a clone has no mark. active must have been listed first.
func (v *vm) searchSettled(ctx context.Context, active []upid) (*inventory, []*guest, error) {
	inv, found, err := v.searchNow(ctx)
	if len(found) > 0 || err != nil {
		return inv, found, err
	}
	waited, err := v.outlast(ctx, active, "finish a clone", func(task upid) bool {
		return task.kind() == cloneTask && scalar(task.subject()).int() >= FirstTemplateVMID && v.isStray(task)
	})
	if waited {
		inv, found, err = v.searchNow(ctx)
	}
	if len(found) > 0 || err != nil {
		return inv, found, err
	}
	if cloner := v.plan().cloner; cloner != "" && v.isDown(cloner) {
		return nil, nil, nodeOffline(cloner)
	}
	return inv, nil, v.confirmAbsent(ctx, inv)
}

// confirmAbsent rules out that a permission on the one VM hides it from the inventory.
func (v *vm) confirmAbsent(ctx context.Context, inv *inventory) error {
	vmid := v.spec.Seen.VMID
	if _, listed := inv.guests[vmid]; listed || vmid == 0 {
		return nil
	}
	if free, err := v.isFree(ctx, vmid); free || err != nil {
		return err
	}
	return reconcile.Waiting(ReasonPermissionDenied, "VM %d exists, but the credentials may not see whose it is; grant VM.Audit on /vms/%[1]d", vmid)
}

// isFree asks about a VMID whoever owns it.
func (s *server) isFree(ctx context.Context, vmid int) (bool, error) {
	err := s.get(ctx, "/cluster/nextid?vmid="+strconv.Itoa(vmid), nil)
	if says(err, "already exists") {
		return false, nil
	}
	return err == nil, err
}

// reread proves again that g is the owner's, as the last call before a change.
func (v *vm) reread(ctx context.Context, g *guest) error {
	again, err := v.read(ctx, g.location)
	if err != nil {
		return err
	}
	if again == nil || !v.owns(again) {
		return errMoved
	}
	*g = *again
	return nil
}

// steady waits until no task works on g, and no lock but the spec's own is on it.
func (v *vm) steady(ctx context.Context, g *guest, active []upid) error {
	waited, err := v.outlast(ctx, active, "finish a task on the VM", func(task upid) bool { return task.changes(g.vmid) })
	if waited {
		err = v.reread(ctx, g)
	}
	switch lock := g.get("lock"); {
	case err != nil || lock == "" || lock == v.spec.Options.Lock:
		return err
	default:
		return reconcile.Waiting(ReasonLocked, "waiting for Proxmox to lift the %s lock of VM %d; if no task holds it, run qm unlock %[2]d on node %s",
			lock, g.vmid, g.node)
	}
}

func isMoved(err error) bool { return errors.Is(err, errMoved) }
