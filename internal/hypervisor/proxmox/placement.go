package proxmox

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
	"github.com/slipway-dev/slipway/internal/hypervisor"
	"github.com/slipway-dev/slipway/internal/reconcile"
)

// Placement is what the placement annotations ask for. The zero value allows anything.
type Placement struct {
	nodes, vmids        *regexp.Regexp
	firstVMID, lastVMID int
}

// ParsePlacement reads the placement annotations among an object's.
func ParsePlacement(annotations map[string]string) (p Placement, faults field.ErrorList) {
	parse := func(key string, read func(string) error) {
		if text := strings.TrimSpace(annotations[key]); text != "" {
			if err := read(text); err != nil {
				faults = append(faults, field.Invalid(field.NewPath("metadata", "annotations").Key(key), text, err.Error()))
			}
		}
	}
	parse(v1alpha1.ProxmoxNodeRegexAnnotation, func(text string) (err error) { p.nodes, err = compile(text); return err })
	parse(v1alpha1.ProxmoxVMIDRegexAnnotation, func(text string) (err error) { p.vmids, err = compile(text); return err })
	parse(v1alpha1.ProxmoxVMIDRangeAnnotation, func(text string) error {
		first, last, _ := strings.Cut(text, "-")
		p.firstVMID, _ = strconv.Atoi(strings.TrimSpace(first))
		p.lastVMID, _ = strconv.Atoi(strings.TrimSpace(last))
		if p.firstVMID < FirstVMID || p.lastVMID < p.firstVMID || p.lastVMID >= FirstTemplateVMID {
			return fmt.Errorf("use a range such as 100-150, between %d and %d", FirstVMID, FirstTemplateVMID-1)
		}
		return nil
	})
	return p, faults
}

func compile(expression string) (*regexp.Regexp, error) {
	if len(expression) > 1024 {
		return nil, errors.New("use at most 1024 characters")
	}
	return regexp.Compile(expression)
}

// site is a node, and the storage there for a VM's boot disk.
type site struct {
	node    string
	storage resource
}

// chooseSite returns the site with the fewest siblings and then the most free memory, or says why
// each node is unfit. reserved is, by node, the memory of VMs that the inventory does not show running yet.
func chooseSite(inv *inventory, spec Spec, reserved map[string]int64, siblings map[string]int, isDown func(string) bool) (site, error) {
	var (
		fit    []site
		unfit  []string
		reason string
	)
	for _, node := range slices.Sorted(maps.Keys(inv.nodes)) {
		if !spec.allows(node) {
			continue
		}
		candidate, objection := assess(inv, spec, node, reserved[node], isDown(node))
		if objection == nil {
			fit = append(fit, candidate)
			continue
		}
		unfit = append(unfit, node+" "+objection.Error())
		if reason = cmp.Or(reason, objection.Reason); reason != objection.Reason {
			reason = ReasonUnschedulable
		}
	}
	switch {
	case len(fit) > 0:
		return slices.MaxFunc(fit, func(a, b site) int {
			return cmp.Or(cmp.Compare(siblings[b.node], siblings[a.node]),
				cmp.Compare(inv.freeMemory(a.node, reserved[a.node]), inv.freeMemory(b.node, reserved[b.node])))
		}), nil
	case len(unfit) > 0:
		return site{}, reconcile.Waiting(reason, "no Proxmox node can take the VM: %s", strings.Join(unfit, "; "))
	}
	return site{}, reconcile.Stalled(ReasonUnschedulable, "no Proxmox node matches %s; the nodes are %s",
		spec.nodeChoice(), strings.Join(slices.Sorted(maps.Keys(inv.nodes)), ", "))
}

func (s Spec) allows(node string) bool {
	named := func(name string) bool { return name == "" || strings.EqualFold(name, node) }
	return named(s.Node) && named(s.FailureDomain) && (s.Placement.nodes == nil || s.Placement.nodes.MatchString(node))
}

// nodeChoice names the settings by which allows turns nodes away.
func (s Spec) nodeChoice() string {
	var given []string
	if s.Node != "" {
		given = append(given, fmt.Sprintf("spec.node %q", s.Node))
	}
	if s.FailureDomain != "" {
		given = append(given, fmt.Sprintf("spec.failureDomain %q", s.FailureDomain))
	}
	if s.Placement.nodes != nil {
		given = append(given, fmt.Sprintf("annotation %s %q", v1alpha1.ProxmoxNodeRegexAnnotation, s.Placement.nodes))
	}
	return cmp.Or(strings.Join(given, " and "), "the machine")
}

// assess returns the site on a node, or what completes a sentence about why there is none.
func assess(inv *inventory, spec Spec, node string, reserved int64, down bool) (site, *reconcile.Blocked) {
	if down || inv.nodes[node].Status != "online" {
		return site{}, reconcile.Waiting(hypervisor.ReasonNodeOffline, "is offline")
	}
	if inv.nodes[node].MaxMem.int() == 0 {
		return site{}, reconcile.Waiting(ReasonPermissionDenied, "shows its memory only to credentials with Sys.Audit on /nodes")
	}
	needs := [][2]string{{"images", spec.Storage}, {"iso", spec.Server.SeedStorage}, {"import", ""}}
	for _, disk := range spec.DataDisks {
		needs = append(needs, [2]string{"images", disk.Storage})
	}
	for _, need := range needs {
		if content, name := need[0], need[1]; len(inv.usable(node, content, name)) == 0 {
			return site{}, reconcile.Waiting(hypervisor.ReasonStorageUnavailable, "has no active %s with content type %s that the credentials may see",
				strings.TrimSpace("storage "+name), content)
		}
	}
	storages := slices.DeleteFunc(inv.usable(node, "images", spec.Storage), func(storage resource) bool {
		return spec.Storage == "" && spec.Shared != nil && !spec.Shared.AllowsStorage(storage.Storage)
	})
	if len(storages) == 0 {
		return site{}, reconcile.Waiting(hypervisor.ReasonStorageUnavailable, "has no storage for disks among the Hypervisor's pools")
	}
	if cpus := cmp.Or(spec.Hardware.Sockets, 1) * spec.Hardware.CPU; inv.nodes[node].MaxCPU.int() < int64(cpus) {
		return site{}, reconcile.Waiting(ReasonUnschedulable, "has fewer than %d CPUs", cpus)
	}
	// Whoever names the node may overcommit it.
	if spec.Node == "" && inv.freeMemory(node, reserved) < spec.memoryBytes() {
		return site{}, reconcile.Waiting(ReasonUnschedulable, "has less than %d MiB of free memory", spec.Hardware.Memory)
	}
	return site{node, slices.MaxFunc(storages, func(a, b resource) int {
		return cmp.Compare(a.MaxDisk.int()-a.Disk.int(), b.MaxDisk.int()-b.Disk.int())
	})}, nil
}

func (s Spec) memoryBytes() int64 { return int64(s.Hardware.Memory) * mebibyte }
