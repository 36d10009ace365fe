// Package libvirtcluster tells Cluster API on which Hypervisors a cluster's machines can run.
package libvirtcluster

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
	"github.com/slipway-dev/slipway/internal/clusterapi"
	"github.com/slipway-dev/slipway/internal/placement"
	"github.com/slipway-dev/slipway/internal/reconcile"
	"github.com/slipway-dev/slipway/webhooks"
)

// maxFailureDomains is the most that a Cluster's status holds.
const maxFailureDomains = 100

// +kubebuilder:rbac:groups=slipway.dev,resources=libvirtclusters,verbs=get;list;watch;patch
// +kubebuilder:rbac:groups=slipway.dev,resources=libvirtclusters/status,verbs=patch

// Setup adds the controller to mgr.
func Setup(mgr ctrl.Manager, c *reconcile.Client) error {
	b := reconcile.ForLocal(mgr, &v1alpha1.LibvirtCluster{})
	r := &reconciler{Clusters: clusterapi.WatchClusters(mgr, b, &v1alpha1.LibvirtCluster{}), client: c}
	return b.Watches(&v1alpha1.Hypervisor{}, handler.EnqueueRequestsFromMapFunc(r.selecting), builder.WithPredicates(placement.HypervisorChanged)).
		Complete(reconcile.Loop(mgr, webhooks.LibvirtCluster, r))
}

type reconciler struct {
	*clusterapi.Clusters
	client *reconcile.Client
}

// Converge implements reconcile.Handler.
func (r *reconciler) Converge(ctx context.Context, cluster *v1alpha1.LibvirtCluster) (reconcile.Outcome, error) {
	var hosts v1alpha1.HypervisorList
	if err := r.client.List(ctx, &hosts, client.UnsafeDisableDeepCopy); err != nil {
		return reconcile.Outcome{}, err
	}
	selector, err := metav1.LabelSelectorAsSelector(cluster.Spec.HypervisorSelector)
	if err != nil {
		return reconcile.Outcome{}, err
	}
	domains := failureDomains(hosts.Items, selector, cluster.Namespace)
	if cluster.Status.FailureDomains = domains; len(domains) == 0 && cluster.Spec.HypervisorSelector != nil {
		return reconcile.Outcome{}, reconcile.Waiting(placement.ReasonMissing,
			"waiting for a libvirt Hypervisor that hypervisorSelector matches, and that allows namespace %s", cluster.Namespace)
	}
	cluster.Status.Initialization.Provisioned = true
	return reconcile.Outcome{Message: fmt.Sprintf("machines can be made; failure domains: %d", len(domains))}, nil
}

func failureDomains(hosts []v1alpha1.Hypervisor, selector labels.Selector, namespace string) (domains []v1alpha1.FailureDomain) {
	for _, host := range hosts {
		if host.Spec.Driver() == v1alpha1.HypervisorLibvirt && selector.Matches(labels.Set(host.Labels)) && placement.Allows(host.Spec.Namespaces, namespace) {
			open := host.Status.IsReady() && !host.Spec.Cordoned && !reconcile.IsDeleting(&host)
			domains = append(domains, v1alpha1.FailureDomain{Name: host.Name, ControlPlane: open})
		}
	}
	slices.SortFunc(domains, func(a, b v1alpha1.FailureDomain) int { return cmp.Compare(a.Name, b.Name) })
	return domains[:min(len(domains), maxFailureDomains)]
}

// Teardown implements reconcile.Handler. No machine needs its LibvirtCluster.
func (r *reconciler) Teardown(context.Context, *v1alpha1.LibvirtCluster) error { return nil }

func (r *reconciler) selecting(ctx context.Context, _ client.Object) []ctrl.Request {
	return reconcile.RequestsFor(ctx, r.client, func(cluster *v1alpha1.LibvirtCluster) bool { return cluster.Spec.HypervisorSelector != nil })
}
