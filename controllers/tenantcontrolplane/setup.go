package tenantcontrolplane

import (
	"context"
	"slices"

	cmv1 "github.com/cert-manager/cert-manager/pkg/apis/certmanager/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/source"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
	datastorecontroller "github.com/slipway-dev/slipway/controllers/datastore"
	"github.com/slipway-dev/slipway/controllers/tenantshard"
	"github.com/slipway-dev/slipway/internal/background"
	"github.com/slipway-dev/slipway/internal/clusterapi"
	"github.com/slipway-dev/slipway/internal/destination"
	"github.com/slipway-dev/slipway/internal/reconcile"
	"github.com/slipway-dev/slipway/internal/workload"
	"github.com/slipway-dev/slipway/webhooks"
)

// Setup adds the controller to mgr, which must have the DataStore controller's index.
func (c *Controller) Setup(mgr ctrl.Manager) error {
	c.healthChanged = make(chan event.GenericEvent, 1024)
	c.migrations = background.New[migrationState](copiesPerStore)
	if err := mgr.Add(c.migrations); err != nil {
		return err
	}
	c.rotationJobs = background.New[struct{}](rotationJobsPerStore)
	if err := mgr.Add(c.rotationJobs); err != nil {
		return err
	}
	c.destinations = destination.NewFinder(c.Client, c.Lookup)
	c.routes = reconcile.NewOptional(mgr, &gatewayv1.TLSRoute{}, "Gateway API v1.5 or later", reconcile.EnqueueOwner(mgr, &v1alpha1.TenantControlPlane{}))
	c.certificates = reconcile.NewOptional(mgr, &cmv1.Certificate{}, "cert-manager", reconcile.EnqueueOwner(mgr, &v1alpha1.TenantControlPlane{}))
	if err := c.setupRestores(mgr); err != nil {
		return err
	}
	c.handovers = background.New[bool](stillnessWatches)
	if err := mgr.Add(c.handovers); err != nil {
		return err
	}
	b := reconcile.For(mgr, &v1alpha1.TenantControlPlane{})
	c.clusters = clusterapi.WatchClusters(mgr, b, &v1alpha1.TenantControlPlane{})
	if err := c.watchSleep(mgr, b); err != nil {
		return err
	}
	// Secrets go by label, because a provided or restored one has no owner.
	b.Watches(&corev1.Secret{}, reconcile.EnqueueLabelled(&v1alpha1.TenantControlPlane{})).
		Owns(&corev1.ConfigMap{}).
		Owns(&corev1.Service{}).
		Owns(&networkingv1.Ingress{}).
		Owns(&networkingv1.NetworkPolicy{}).
		WatchesRawSource(c.routes).
		WatchesRawSource(c.certificates).
		Owns(&policyv1.PodDisruptionBudget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).
		Owns(&appsv1.Deployment{}, builder.WithPredicates(predicate.Funcs{UpdateFunc: workload.DeploymentChanged})).
		Watches(&v1alpha1.DataStore{}, handler.EnqueueRequestsFromMapFunc(c.tenantsOn), builder.WithPredicates(predicate.Funcs{UpdateFunc: storeChanged})).
		Watches(&v1alpha1.TenantControlPlane{}, handler.Funcs{UpdateFunc: enqueueIfQuotaChanged, DeleteFunc: c.onDeletion}).
		Watches(&v1alpha1.NodePool{}, handler.Funcs{DeleteFunc: enqueueTenantOfPool}).
		WatchesRawSource(source.Channel(c.healthChanged, &handler.EnqueueRequestForObject{}))
	gate := &tenantshard.Gate{Client: c.Client, Serve: reconcile.Loop(mgr, webhooks.TenantControlPlane, c), Release: c.release, Silence: c.ShardSilence}
	return gate.Complete(mgr, b)
}

type queue = workqueue.TypedRateLimitingInterface[ctrl.Request]

func storeChanged(e event.UpdateEvent) bool {
	old, updated := e.ObjectOld.(*v1alpha1.DataStore), e.ObjectNew.(*v1alpha1.DataStore)
	return old.Generation != updated.Generation || old.Status.IsReady() != updated.Status.IsReady() || old.Status.Checksum != updated.Status.Checksum ||
		datastorecontroller.IsDown(old) != datastorecontroller.IsDown(updated)
}

func (c *Controller) tenantsOn(ctx context.Context, store client.Object) []ctrl.Request {
	return reconcile.RequestsFor[*v1alpha1.TenantControlPlane](ctx, c.Client, nil, client.MatchingFields{datastorecontroller.TenantIndex: store.GetName()})
}

func enqueueTenantOfPool(_ context.Context, e event.DeleteEvent, q queue) {
	pool := e.Object.(*v1alpha1.NodePool)
	q.Add(ctrl.Request{NamespacedName: client.ObjectKey{Namespace: pool.Namespace, Name: pool.Spec.ControlPlaneRef.Name}})
}

func (c *Controller) onDeletion(_ context.Context, e event.DeleteEvent, _ queue) {
	c.handovers.Stop(e.Object.GetUID())
	c.forget(e.Object)
}

// waker returns a function that asks for a pass over tenant.
func (c *Controller) waker(tenant client.Object) func() {
	wake := event.GenericEvent{Object: reconcile.Empty(tenant)}
	return func() { c.healthChanged <- wake }
}

// release stops the jobs of a tenant that another operator is to serve, and reports whether all have ended.
func (c *Controller) release(tenant client.Object) bool {
	uid := tenant.GetUID()
	if slices.Contains([]bool{c.migrations.Stop(uid), c.restores.Stop(uid), c.rotationJobs.Stop(uid), c.handovers.Stop(uid)}, false) {
		return false
	}
	c.forget(tenant)
	return true
}

// forget drops what is held in memory for a tenant that no longer runs.
func (c *Controller) forget(tenant client.Object) {
	c.Tenants.Forget(client.ObjectKeyFromObject(tenant))
	c.rotationJobs.Stop(tenant.GetUID())
	c.furnished.forget(tenant.GetUID())
	c.manifested.forget(tenant.GetUID())
	c.addressed.forget(tenant.GetUID())
	c.rehearsed.forget(tenant.GetUID())
	c.fenced.forget(tenant.GetUID())
	c.idleClocks.Delete(tenant.GetUID())
}
