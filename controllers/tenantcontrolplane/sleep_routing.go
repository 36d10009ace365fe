package tenantcontrolplane

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
	"github.com/slipway-dev/slipway/internal/reconcile"
	"github.com/slipway-dev/slipway/internal/sleep"
	"github.com/slipway-dev/slipway/internal/waker"
)

// +kubebuilder:rbac:groups=discovery.k8s.io,resources=endpointslices,verbs=get;list;watch;create;patch;delete
// +kubebuilder:rbac:groups=rbac.authorization.k8s.io,resources=roles;rolebindings,verbs=get;list;watch;create;patch;delete
// The operator can give the waker only rights that it has.
// +kubebuilder:rbac:groups=apps,resources=deployments/scale,verbs=update

// routing is where a tenant's Service leads, and where it could.
type routing struct {
	pods       []waker.Pod
	diversions []*discoveryv1.EndpointSlice
	// wakers are the slices of the waker's own Service, and port is the tenant's there, or zero.
	wakers []*discoveryv1.EndpointSlice
	port   int32
}

func (c *Controller) observeRouting(ctx context.Context, tenant *v1alpha1.TenantControlPlane) (r routing, err error) {
	all, err := slicesOf(ctx, c.Client, tenant.Namespace, tenant.Name)
	if err != nil {
		return r, err
	}
	r.pods = waker.Pods(all)
	r.diversions = slices.DeleteFunc(all, func(slice *discoveryv1.EndpointSlice) bool {
		return !waker.IsDiversion(slice) || !reconcile.Owns(tenant, slice)
	})
	var routes corev1.ConfigMap
	if err := c.wakerObjects.Get(ctx, client.ObjectKey{Namespace: c.Client.Namespace, Name: waker.Name}, &routes); err != nil {
		return r, client.IgnoreNotFound(err)
	}
	if r.port = waker.ReadRoutes(&routes)[client.ObjectKeyFromObject(tenant)]; r.port != 0 {
		r.wakers, err = slicesOf(ctx, c.wakerObjects, c.Client.Namespace, waker.Name)
	}
	return r, err
}

// slicesOf reads from a cache, which has them because Kubernetes gives them their Service's labels.
func slicesOf(ctx context.Context, cached client.Reader, namespace, service string) ([]*discoveryv1.EndpointSlice, error) {
	var list discoveryv1.EndpointSliceList
	if err := cached.List(ctx, &list, client.InNamespace(namespace), client.MatchingLabels{discoveryv1.LabelServiceName: service}); err != nil {
		return nil, fmt.Errorf("listing the EndpointSlices of Service %s: %w", service, err)
	}
	all := make([]*discoveryv1.EndpointSlice, len(list.Items))
	for i := range list.Items {
		all[i] = &list.Items[i]
	}
	slices.SortFunc(all, func(a, b *discoveryv1.EndpointSlice) int { return strings.Compare(a.Name, b.Name) })
	return all, nil
}

// wakerAddresses returns the tenant's port on each of the waker's ready pods.
func (r routing) wakerAddresses() (addresses []string) {
	for _, slice := range r.wakers {
		for _, endpoint := range slice.Endpoints {
			if ptr.Deref(endpoint.Conditions.Ready, true) {
				addresses = append(addresses, net.JoinHostPort(endpoint.Addresses[0], strconv.Itoa(int(r.port))))
			}
		}
	}
	return addresses
}

func (c *Controller) wakerListens(ctx context.Context, r routing) bool {
	addresses := r.wakerAddresses()
	return len(addresses) > 0 && !slices.ContainsFunc(addresses, func(address string) bool { return !c.Tenants.Reaches(ctx, address) })
}

func (c *Controller) wakerTrouble() string {
	return fmt.Sprintf("the waker takes no connection for it; see Deployment %s in namespace %s, and admit its ports from %d up in any NetworkPolicy",
		waker.Name, c.Client.Namespace, waker.FirstPort)
}

// checkWaker is what a probe is to a tenant that is awake.
func (c *Controller) checkWaker(r rest) error {
	if r.state == sleep.Asleep && len(r.wakerAddresses()) == 0 {
		return reconcile.Waiting(v1alpha1.ReasonWakerUnavailable, "the tenant is asleep, and %s; `kubectl slipway wake` works without it", c.wakerTrouble())
	}
	return nil
}

// applyRouting brings the waker's rights, and then the diversion, to the state that the pass decided.
func (c *Controller) applyRouting(ctx context.Context, tenant *v1alpha1.TenantControlPlane, seen *observed) error {
	r := seen.rest
	if err := c.applyWakerRights(ctx, tenant, r.state.Diverts() || tenant.Spec.Sleep != nil && !asleep(tenant)); err != nil {
		return err
	}
	stale := slices.Clone(r.diversions)
	if r.state.Diverts() {
		for _, family := range seen.exposed.Service.Spec.IPFamilies {
			diversion, err := reconcile.Ensure(ctx, c.Client, tenant, waker.Diversion(tenant, family, r.port, r.wakers))
			if err != nil {
				return err
			}
			stale = slices.DeleteFunc(stale, func(slice *discoveryv1.EndpointSlice) bool { return slice.Name == diversion.Name })
		}
	}
	for _, slice := range stale {
		if err := reconcile.Discard[discoveryv1.EndpointSlice](ctx, c.Client, tenant, slice.Name); err != nil {
			return err
		}
	}
	return nil
}

func (c *Controller) applyWakerRights(ctx context.Context, tenant *v1alpha1.TenantControlPlane, wanted bool) error {
	if name := waker.RoleName(tenant); !wanted {
		return cmp.Or(reconcile.Discard[rbacv1.RoleBinding](ctx, c.Client, tenant, name), reconcile.Discard[rbacv1.Role](ctx, c.Client, tenant, name))
	}
	role, err := reconcile.Ensure(ctx, c.Client, tenant, waker.TenantRole(tenant))
	if err == nil {
		_, err = reconcile.Ensure(ctx, c.Client, tenant, waker.Binding(role, c.Client.Namespace))
	}
	return err
}
