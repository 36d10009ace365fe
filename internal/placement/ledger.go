package placement

import (
	"context"
	"fmt"
	"slices"
	"sync"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
	"github.com/slipway-dev/slipway/internal/reconcile"
)

// +kubebuilder:rbac:groups=slipway.dev,resources=hypervisors,verbs=get;list;watch
// +kubebuilder:rbac:groups="",resources=configmaps,verbs=get;list;watch
// +kubebuilder:rbac:groups="",namespace=slipway-system,resources=configmaps,verbs=create;patch;delete

// Ledger is the account of all claims. The operator has one, and it decides one request at a time,
// so that no two machines are given the last of a quota.
type Ledger struct {
	client *reconcile.Client

	mu sync.Mutex
	// reserved holds the claims that are granted and not yet stored.
	reserved map[types.UID]Claim
}

const hypervisorIndex = "hypervisor"

// NewLedger returns the ledger that is kept in c's namespace.
func NewLedger(ctx context.Context, mgr ctrl.Manager, c *reconcile.Client) (*Ledger, error) {
	err := mgr.GetFieldIndexer().IndexField(ctx, &corev1.ConfigMap{}, hypervisorIndex, func(configMap client.Object) []string {
		if name := HypervisorOf(configMap); name != "" && configMap.GetNamespace() == c.Namespace {
			return []string{name}
		}
		return nil
	})
	return &Ledger{client: c, reserved: map[types.UID]Claim{}}, err
}

func (l *Ledger) key(id string) client.ObjectKey {
	return client.ObjectKey{Namespace: l.client.Namespace, Name: claimPrefix + id}
}

func (l *Ledger) stored(ctx context.Context, id string) (*corev1.ConfigMap, error) {
	var configMap corev1.ConfigMap
	if err := l.client.Get(ctx, l.key(id), &configMap); err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	return &configMap, nil
}

// Find returns the claim of the machine with this ID, or nil.
func (l *Ledger) Find(ctx context.Context, id string) (*Claim, error) {
	configMap, err := l.stored(ctx, id)
	if configMap == nil {
		return nil, err
	}
	claim, err := decode(configMap)
	return &claim, err
}

// list returns the cache's own objects, which must not be changed.
func (l *Ledger) list(ctx context.Context, hypervisors ...string) (all []corev1.ConfigMap, _ error) {
	for _, name := range hypervisors {
		var stored corev1.ConfigMapList
		if err := l.client.List(ctx, &stored, client.MatchingFields{hypervisorIndex: name}, client.UnsafeDisableDeepCopy); err != nil {
			return nil, err
		}
		all = append(all, stored.Items...)
	}
	return all, nil
}

// On returns the stored claims on one or more Hypervisors.
func (l *Ledger) On(ctx context.Context, hypervisors ...string) ([]Claim, error) {
	stored, err := l.list(ctx, hypervisors...)
	if err != nil {
		return nil, err
	}
	claims := make([]Claim, len(stored))
	for i := range stored {
		if claims[i], err = decode(&stored[i]); err != nil {
			return nil, err
		}
	}
	return claims, nil
}

// withReserved returns the stored claims on these Hypervisors, and every reserved one. The caller holds the lock.
func (l *Ledger) withReserved(ctx context.Context, hypervisors ...string) ([]Claim, error) {
	claims, err := l.On(ctx, hypervisors...)
	claims = slices.DeleteFunc(claims, func(claim Claim) bool {
		_, superseded := l.reserved[claim.UID]
		return superseded
	})
	for _, claim := range l.reserved {
		claims = append(claims, claim)
	}
	return claims, err
}

// Reserve chooses a Hypervisor other than those passed over, and holds machine's place on it until
// Unreserve. earlier is the claim that the machine's ID has already, or nil.
func (l *Ledger) Reserve(ctx context.Context, machine v1alpha1.Machine, request Request, earlier *Claim, passedOver []string) (*v1alpha1.Hypervisor, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.reserved, machine.GetUID())
	var hypervisors v1alpha1.HypervisorList
	if err := l.client.List(ctx, &hypervisors, client.UnsafeDisableDeepCopy); err != nil {
		return nil, err
	}
	admitted := reconcile.Checksum(request.Demand)
	if earlier != nil {
		// A spec that leaves out a disk would not delete it.
		if !earlier.IsFor(machine) && !earlier.Covers(request.Demand) {
			return nil, reconcile.Stalled(ReasonNotAllowed, "this identity's VM on Hypervisor %s has another size, or other disks, images or networks; "+
				"restore the spec that it was made with", earlier.Hypervisor)
		}
		// The VM may exist already, and be larger than the spec now says.
		request.Pin, request.Size = earlier.Hypervisor, request.Size.atLeast(earlier.Size)
	}
	hosts := slices.DeleteFunc(hypervisors.Items, func(host v1alpha1.Hypervisor) bool { return slices.Contains(passedOver, host.Name) })
	candidates, err := request.candidates(hosts)
	if err != nil {
		return nil, err
	}
	claims, err := l.rivals(ctx, candidates)
	if err != nil {
		return nil, err
	}
	host, err := request.choose(candidates, slices.DeleteFunc(claims, func(claim Claim) bool { return earlier != nil && claim == *earlier }))
	if err != nil {
		return nil, err
	}
	l.reserved[machine.GetUID()] = Claim{
		Hypervisor: host.Name, Kind: reconcile.KindOf(machine), Namespace: machine.GetNamespace(), Name: machine.GetName(), UID: machine.GetUID(),
		Group: request.Group, Size: request.Size, Admitted: admitted,
	}
	return host.DeepCopy(), nil
}

// rivals reads only the claims on candidates, so that it costs the same beside any number of other Hypervisors.
func (l *Ledger) rivals(ctx context.Context, candidates []*v1alpha1.Hypervisor) ([]Claim, error) {
	names := make([]string, len(candidates))
	for i, host := range candidates {
		names[i] = host.Name
	}
	return l.withReserved(ctx, names...)
}

// Commit stores machine's reservation as the claim of this ID.
func (l *Ledger) Commit(ctx context.Context, machine v1alpha1.Machine, id string) error {
	l.mu.Lock()
	claim := l.reserved[machine.GetUID()]
	l.mu.Unlock()
	desired, err := claim.encode(l.key(id))
	if err != nil {
		return err
	}
	if _, err = reconcile.Sync(ctx, l.client, desired, nil); err != nil {
		return fmt.Errorf("recording the machine's place on Hypervisor %s: %w", claim.Hypervisor, err)
	}
	return nil
}

// Unreserve ends machine's reservation, whether or not it was committed.
func (l *Ledger) Unreserve(machine v1alpha1.Machine) {
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.reserved, machine.GetUID())
}

// Release removes the claim of an ID, once machine has deleted all that demand describes. The claim
// stays if it was granted for more.
func (l *Ledger) Release(ctx context.Context, machine v1alpha1.Machine, id string, demand Demand) error {
	configMap, err := l.stored(ctx, id)
	if configMap == nil {
		return err
	}
	if claim, err := decode(configMap); err != nil || !claim.IsFor(machine) && !claim.Covers(demand) {
		return err
	}
	return client.IgnoreNotFound(l.client.Delete(ctx, configMap))
}

// Close returns the machines that are still on a Hypervisor which is being deleted. If there are
// none, it forgets the VMs that were left in place there.
func (l *Ledger) Close(ctx context.Context, hypervisor string) (machines []string, _ error) {
	l.mu.Lock()
	claims, err := l.withReserved(ctx, hypervisor)
	l.mu.Unlock()
	if err != nil {
		return nil, err
	}
	for _, claim := range claims {
		machine, known := reconcile.Kinds()[claim.Kind]
		if claim.Hypervisor != hypervisor || !known {
			continue
		}
		key := client.ObjectKey{Namespace: claim.Namespace, Name: claim.Name}
		switch err := l.client.Get(ctx, key, machine); {
		case apierrors.IsNotFound(err):
		case err != nil:
			return nil, err
		case machine.GetUID() == claim.UID:
			machines = append(machines, key.String())
		}
	}
	if len(machines) > 0 {
		slices.Sort(machines)
		return machines, nil
	}
	left, err := l.list(ctx, hypervisor)
	for i := 0; err == nil && i < len(left); i++ {
		err = client.IgnoreNotFound(l.client.Delete(ctx, left[i].DeepCopy()))
	}
	return nil, err
}
