package proxmox

import (
	"context"
	"iter"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
	"github.com/slipway-dev/slipway/internal/reconcile"
)

const (
	// FirstVMID is the lowest that Proxmox allows.
	FirstVMID = 100
	// FirstTemplateVMID begins the range of image templates, which so take no VMID that a user asks for.
	FirstTemplateVMID = 900_000_000
	lastVMID          = 999_999_999

	// Proxmox's own search ends here, and so does that for a VMID which matches an expression.
	vmidSearchSpan = 1_000_000
	// planSpan outlasts the delay with which a started VM shows in the inventory.
	planSpan = 2 * time.Minute
)

// plan reserves a site and a VMID, which Proxmox does not, so that machines made together spread out.
type plan struct {
	site
	memory int64
	vmid   int
	// poolTags are those that the VM will have.
	poolTags []string
	// cloner is the node that was asked for the clone.
	cloner string
	// lanes are those that the machine has to pass.
	lanes   []string
	expires time.Time
}

// plan returns the owner's plan, which may be empty, and keeps it in force.
func (v *vm) plan() plan {
	v.mu.Lock()
	defer v.mu.Unlock()
	current, planned := v.plans[v.owner.ID]
	if planned {
		v.keep(current)
	}
	return current
}

func (v *vm) keep(p plan) {
	p.expires = time.Now().Add(planSpan)
	v.plans[v.owner.ID] = p
}

func (v *vm) amendPlan(amend func(*plan)) {
	v.mu.Lock()
	defer v.mu.Unlock()
	current := v.plans[v.owner.ID]
	amend(&current)
	v.keep(current)
}

func (v *vm) dropPlan() {
	v.mu.Lock()
	defer v.mu.Unlock()
	delete(v.plans, v.owner.ID)
}

// place chooses the VM's site, and stays with an earlier choice while that is fit.
func (v *vm) place(inv *inventory, reserve bool) (site, error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	maps.DeleteFunc(v.plans, func(_ string, p plan) bool { return time.Now().After(p.expires) })
	reserved := map[string]int64{}
	for owner, p := range v.plans {
		if owner != v.owner.ID && inv.guests[p.vmid].Status != running {
			reserved[p.node] += p.memory
		}
	}
	earlier := v.plans[v.owner.ID].node
	chosen, objection := assess(inv, v.spec, earlier, reserved[earlier], v.isDown(earlier))
	if objection != nil || !v.spec.allows(earlier) {
		var err error
		if chosen, err = chooseSite(inv, v.spec, reserved, v.siblings(inv), v.isDown); err != nil {
			delete(v.plans, v.owner.ID)
			return site{}, err
		}
	}
	if reserve {
		v.keep(plan{site: chosen, memory: v.spec.memoryBytes(), poolTags: v.owner.poolTags(v.spec.Pool), lanes: []string{v.imageLane(chosen), chosen.lane()}})
	}
	return chosen, nil
}

// siblings counts, by node, the other VMs of the pool, made or planned. The caller holds the lock.
func (v *vm) siblings(inv *inventory) map[string]int {
	onNode := map[string]int{}
	for _, tag := range v.owner.poolTags(v.spec.Pool) {
		for _, sibling := range inv.withTag(tag) {
			onNode[sibling.Node]++
		}
		for owner, p := range v.plans {
			if listed := len(inv.tagged[TagPrefix+owner]) > 0; !listed && owner != v.owner.ID && slices.Contains(p.poolTags, tag) {
				onNode[p.node]++
			}
		}
	}
	return onNode
}

// lane is the queue of the clones on a storage. Several at once time out on its lock.
func (s site) lane() string {
	if s.storage.isShared() {
		return "storage/" + s.storage.Storage
	}
	return "storage/" + s.storage.Storage + "/" + s.node
}

// plannedVMIDs returns the VMIDs that this process has chosen for all owners but one.
func (s *server) plannedVMIDs(except string) map[int]bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.plannedLocked(except)
}

func (s *server) plannedLocked(except string) map[int]bool {
	planned := map[int]bool{}
	for owner, p := range s.plans {
		if owner != except {
			planned[p.vmid] = true
		}
	}
	return planned
}

// vmids yields the VMIDs that the spec allows and inv does not list. next is Proxmox's own suggestion.
func (s Spec) vmids(inv *inventory, next int) iter.Seq[int] {
	first, last := next, min(next+vmidSearchSpan, FirstTemplateVMID-1)
	switch {
	case s.VMID != 0:
		first, last, s.Placement.vmids = s.VMID, s.VMID, nil
	case s.Placement.firstVMID != 0:
		first, last = s.Placement.firstVMID, min(s.Placement.lastVMID, s.Placement.firstVMID+vmidSearchSpan)
	}
	return func(yield func(int) bool) {
		for vmid := first; vmid <= last; vmid++ {
			_, taken := inv.guests[vmid]
			if !taken && (s.Placement.vmids == nil || s.Placement.vmids.MatchString(strconv.Itoa(vmid))) && !yield(vmid) {
				return
			}
		}
	}
}

// chooseVMID returns a VMID that is free now and that claim accepts. Only the clone decides who gets it.
func (v *vm) chooseVMID(ctx context.Context, inv *inventory, claim func(vmid int) bool) (int, error) {
	var next scalar
	if v.spec.VMID == 0 && v.spec.Placement.firstVMID == 0 {
		if err := v.get(ctx, "/cluster/nextid", &next); err != nil {
			return 0, err
		}
	}
	for vmid := range v.spec.vmids(inv, int(next.int())) {
		if !claim(vmid) {
			continue
		}
		if vmid == int(next.int()) {
			return vmid, nil
		}
		if free, err := v.isFree(ctx, vmid); free || err != nil {
			return vmid, err
		}
	}
	if v.spec.VMID != 0 {
		return 0, reconcile.Stalled(ReasonVMIDUnavailable, "spec.vmID %d is another VM's; use a free one, or leave it out", v.spec.VMID)
	}
	return 0, reconcile.Stalled(ReasonVMIDUnavailable, "no free VMID matches annotations %s and %s; widen them",
		v1alpha1.ProxmoxVMIDRangeAnnotation, v1alpha1.ProxmoxVMIDRegexAnnotation)
}

// reserveVMID adds a VMID to the owner's plan, unless another plan has it.
func (v *vm) reserveVMID(vmid int) (reserved bool) {
	v.amendPlan(func(p *plan) {
		if reserved = !v.plannedLocked(v.owner.ID)[vmid]; reserved {
			p.vmid = vmid
		}
	})
	return reserved
}
