package tenantcontrolplane

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
	"github.com/slipway-dev/slipway/internal/reconcile"
	"github.com/slipway-dev/slipway/internal/waker"
)

// watchSleep adds the watches that matter only to tenants which may sleep.
func (c *Controller) watchSleep(mgr ctrl.Manager, b *builder.Builder) error {
	sleepers := handler.EnqueueRequestsFromMapFunc(c.sleepersConcerned)
	ofWaker := predicate.NewPredicateFuncs(func(obj client.Object) bool { return obj.GetName() == waker.Name })
	poolChanged := predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		return hasMachines(e.ObjectOld.(*v1alpha1.NodePool)) != hasMachines(e.ObjectNew.(*v1alpha1.NodePool))
	}}
	b.Owns(&rbacv1.Role{}).Owns(&rbacv1.RoleBinding{}).
		Watches(&discoveryv1.EndpointSlice{}, sleepers).
		Watches(&v1alpha1.NodePool{}, sleepers, builder.WithPredicates(poolChanged))
	if c.Client.Shard == "" {
		c.wakerObjects = c.Client
		b.Watches(&corev1.ConfigMap{}, sleepers, builder.WithPredicates(ofWaker))
		return nil
	}
	// The waker is the main operator's. A second informer of a kind in the shard's own cache would
	// let the progress of one vouch for the other, and so a pass miss the shard's last write.
	objects, err := cache.New(mgr.GetConfig(), cache.Options{
		HTTPClient: mgr.GetHTTPClient(), Scheme: mgr.GetScheme(), Mapper: mgr.GetRESTMapper(),
		DefaultNamespaces:    map[string]cache.Config{c.Client.Namespace: {}},
		DefaultLabelSelector: reconcile.Labels(waker.Owner()).AsSelector(),
	})
	if err != nil {
		return err
	}
	c.wakerObjects = objects
	for _, kind := range []client.Object{&corev1.ConfigMap{}, &discoveryv1.EndpointSlice{}} {
		b.WatchesRawSource(source.Kind(objects, kind, sleepers))
	}
	return mgr.Add(objects)
}

// sleepersConcerned maps an object of the waker to all of them, and a pool or a tenant's child to that tenant.
func (c *Controller) sleepersConcerned(ctx context.Context, obj client.Object) []ctrl.Request {
	if _, ofWaker := reconcile.LabelledOwner(obj, waker.Owner()); ofWaker && obj.GetNamespace() == c.Client.Namespace {
		return reconcile.RequestsFor(ctx, c.Client, maySleep)
	}
	key := client.ObjectKey{Namespace: obj.GetNamespace()}
	key.Name, _ = reconcile.LabelledOwner(obj, &v1alpha1.TenantControlPlane{})
	if pool, isPool := obj.(*v1alpha1.NodePool); isPool {
		key.Name = pool.Spec.ControlPlaneRef.Name
	}
	if key.Name == "" {
		return nil
	}
	var tenant v1alpha1.TenantControlPlane
	if err := c.Client.Get(ctx, key, &tenant, client.UnsafeDisableDeepCopy); client.IgnoreNotFound(err) != nil {
		ctrl.LoggerFrom(ctx).Error(err, "Cannot tell whether a tenant may sleep", "tenant", key)
	}
	if !maySleep(&tenant) {
		return nil
	}
	return []ctrl.Request{{NamespacedName: key}}
}

func maySleep(tenant *v1alpha1.TenantControlPlane) bool {
	return tenant.Spec.Sleep != nil || tenant.IsDormant()
}
