package placement

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
	"github.com/slipway-dev/slipway/internal/hypervisor"
	"github.com/slipway-dev/slipway/internal/reconcile"
)

// The reasons for which a machine has no Hypervisor.
const (
	ReasonMissing       = "HypervisorMissing"
	ReasonNotAllowed    = "HypervisorNotAllowed"
	ReasonUnavailable   = "HypervisorUnavailable"
	ReasonQuotaExceeded = "QuotaExceeded"
)

// Request is a machine that needs a Hypervisor.
type Request struct {
	v1alpha1.Placement
	Demand
	Namespace string
	// Group is the NodePool whose machines should be apart, or empty.
	Group string
	// Domain, if set, is the only one of the Placement's Hypervisors that may be chosen.
	Domain string
	// Pin is the Hypervisor that was chosen before, or empty. It is then the only candidate, and
	// need not be fit for new machines.
	Pin string
}

// choose returns the request's Hypervisor: of the candidates that may take it, the one with the fewest
// machines of its group, and then with the least of its memory given out.
func (r Request) choose(candidates []*v1alpha1.Hypervisor, claims []Claim) (*v1alpha1.Hypervisor, error) {
	var fit []standing
	var refusals []*reconcile.Blocked
	for _, s := range r.standings(candidates, claims) {
		if refusal := cmp.Or(r.forbidden(s.host), r.unavailable(s.host), r.overQuota(s)); refusal != nil {
			refusals = append(refusals, refusal)
		} else {
			fit = append(fit, s)
		}
	}
	if len(fit) == 0 {
		return nil, summarize(refusals)
	}
	return slices.MinFunc(fit, func(a, b standing) int {
		return cmp.Or(cmp.Compare(a.siblings, b.siblings), cmp.Compare(a.load(), b.load()))
	}).host, nil
}

// candidates returns the Hypervisors that the request names or selects, by name.
func (r Request) candidates(hypervisors []v1alpha1.Hypervisor) (found []*v1alpha1.Hypervisor, _ error) {
	name := r.Pin
	if name == "" && r.HypervisorRef != nil {
		name = r.HypervisorRef.Name
	}
	selector, err := metav1.LabelSelectorAsSelector(r.HypervisorSelector)
	if err != nil {
		return nil, err
	}
	for i, host := range hypervisors {
		selected := host.Spec.Driver() == r.Driver && selector.Matches(labels.Set(host.Labels)) && (r.Domain == "" || host.Name == r.Domain)
		if host.Name == name || name == "" && selected {
			found = append(found, &hypervisors[i])
		}
	}
	switch {
	case len(found) > 0:
		slices.SortFunc(found, func(a, b *v1alpha1.Hypervisor) int { return cmp.Compare(a.Name, b.Name) })
		return found, nil
	case name != "":
		return nil, Missing(name)
	case r.Domain != "":
		return nil, reconcile.Waiting(ReasonMissing, "waiting for failure domain %s to be a %s Hypervisor that hypervisorSelector matches", r.Domain, r.Driver)
	}
	return nil, reconcile.Waiting(ReasonMissing, "waiting for a %s Hypervisor that hypervisorSelector matches", r.Driver)
}

// Missing is the wait for a Hypervisor that does not exist.
func Missing(name string) error {
	return reconcile.Waiting(ReasonMissing, "waiting for Hypervisor %s, which does not exist", name)
}

// standing is how a Hypervisor would stand with the request on it.
type standing struct {
	host           *v1alpha1.Hypervisor
	all, namespace v1alpha1.HypervisorUsage
	siblings       int
}

func (r Request) standings(candidates []*v1alpha1.Hypervisor, claims []Claim) []standing {
	alone := Add(v1alpha1.HypervisorUsage{}, r.Size)
	standings, byName := make([]standing, len(candidates)), map[string]*standing{}
	for i, host := range candidates {
		standings[i], byName[host.Name] = standing{host: host, all: alone, namespace: alone}, &standings[i]
	}
	for _, claim := range claims {
		s := byName[claim.Hypervisor]
		if s == nil {
			continue
		}
		s.all = Add(s.all, claim.Size)
		if claim.Namespace == r.Namespace {
			s.namespace = Add(s.namespace, claim.Size)
			if r.Group != "" && claim.Group == r.Group {
				s.siblings++
			}
		}
	}
	return standings
}

func (s standing) load() float64 {
	capacity := cmp.Or(s.host.Status.Capacity, &v1alpha1.HypervisorCapacity{})
	return float64(s.all.Memory.Value()) / float64(max(capacity.Memory.Value(), 1))
}

func (r Request) forbidden(host *v1alpha1.Hypervisor) *reconcile.Blocked {
	spec := &host.Spec
	if spec.Driver() != r.Driver {
		return reconcile.Stalled(ReasonNotAllowed, "Hypervisor %s runs %s; name one that runs %s", host.Name, spec.Driver(), r.Driver)
	}
	for _, list := range []struct {
		noun    string
		allowed v1alpha1.Patterns
		named   []string
	}{
		{"namespace", spec.Namespaces, []string{r.Namespace}},
		{"pool", spec.Pools, r.Pools},
		{"image", spec.Images, r.Images},
		{"network", spec.Networks, r.Networks},
	} {
		for _, name := range list.named {
			if !Allows(list.allowed, name) {
				return reconcile.Stalled(ReasonNotAllowed, "Hypervisor %s does not allow %s %q; have it added to its spec.%[2]ss", host.Name, list.noun, hypervisor.PublicURL(name))
			}
		}
	}
	// No namespace has an underscore in its name, so none can take another's volume name, or an image's.
	for _, name := range r.Volumes {
		if !strings.HasPrefix(name, r.Namespace+"_") {
			return reconcile.Stalled(ReasonNotAllowed, "the pools of Hypervisor %s are shared; change volumeName %q to %q, or leave it out", host.Name, name, r.Namespace+"_"+name)
		}
	}
	return nil
}

func (r Request) unavailable(host *v1alpha1.Hypervisor) *reconcile.Blocked {
	switch {
	case r.Pin != "":
		return nil
	case reconcile.IsDeleting(host):
		return reconcile.Waiting(ReasonUnavailable, "Hypervisor %s is being deleted", host.Name)
	case host.Spec.Cordoned:
		return reconcile.Waiting(ReasonUnavailable, "Hypervisor %s is cordoned", host.Name)
	case !host.Status.IsReady():
		return reconcile.Waiting(ReasonUnavailable, "Hypervisor %s is not Ready: %s", host.Name, host.Status.ReadyMessage())
	}
	return nil
}

func (r Request) overQuota(s standing) *reconcile.Blocked {
	var limit string
	switch quota, used := QuotaOf(&s.host.Spec, r.Namespace), s.namespace; {
	case quota.Machines != nil && used.Machines > *quota.Machines:
		limit = fmt.Sprintf("machines: %d", *quota.Machines)
	case quota.VCPUs != nil && used.VCPUs > *quota.VCPUs:
		limit = fmt.Sprintf("vcpus: %d", *quota.VCPUs)
	case quota.Memory != nil && used.Memory.Cmp(*quota.Memory) > 0:
		limit = "memory: " + quota.Memory.String()
	case quota.Disk != nil && used.Disk.Cmp(*quota.Disk) > 0:
		limit = "disk: " + quota.Disk.String()
	default:
		return nil
	}
	return reconcile.Stalled(ReasonQuotaExceeded, "this machine would take namespace %s over its quota on Hypervisor %s (%s); "+
		"delete another machine, or have the quota raised", r.Namespace, s.host.Name, limit)
}

// summarize leads with the refusal that is likeliest to pass.
func summarize(refusals []*reconcile.Blocked) error {
	order := []string{ReasonUnavailable, ReasonQuotaExceeded, ReasonNotAllowed}
	slices.SortStableFunc(refusals, func(a, b *reconcile.Blocked) int {
		return cmp.Compare(slices.Index(order, a.Reason), slices.Index(order, b.Reason))
	})
	var err error = refusals[0]
	for _, other := range refusals[1:min(len(refusals), 4)] {
		err = fmt.Errorf("%w. %s", err, other.Error())
	}
	return err
}
