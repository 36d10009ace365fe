package slipwaycontrolplane

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
	"github.com/slipway-dev/slipway/controllers/template"
	"github.com/slipway-dev/slipway/internal/clusterapi"
	"github.com/slipway-dev/slipway/internal/reconcile"
	"github.com/slipway-dev/slipway/webhooks"
)

// +kubebuilder:rbac:groups=slipway.dev,resources=slipwaycontrolplanes;slipwaycontrolplanetemplates,verbs=get;list;watch;patch
// +kubebuilder:rbac:groups=slipway.dev,resources=slipwaycontrolplanes/status;slipwaycontrolplanetemplates/status,verbs=patch

// Setup adds the controllers of SlipwayControlPlanes and their templates to mgr.
func Setup(mgr ctrl.Manager, c *reconcile.Client) error {
	kind := &v1alpha1.SlipwayControlPlane{}
	b, specChanged := reconcile.ForLocal(mgr, kind), builder.WithPredicates(predicate.GenerationChangedPredicate{})
	planes := &controller{Clusters: clusterapi.WatchClusters(mgr, b, kind), client: c}
	return errors.Join(
		b.Watches(&v1alpha1.TenantControlPlane{}, reconcile.EnqueueLabelled(kind)).
			Watches(kind, &handler.EnqueueRequestForObject{}, builder.WithPredicates(predicate.LabelChangedPredicate{})).
			Owns(&corev1.Secret{}).
			Watches(&v1alpha1.NodePool{}, handler.EnqueueRequestsFromMapFunc(planes.inScopeOf), specChanged).
			Watches(&v1alpha1.DataStore{}, handler.EnqueueRequestsFromMapFunc(planes.inScopeOf), specChanged).
			Complete(reconcile.Loop(mgr, webhooks.SlipwayControlPlane, planes)),
		template.Setup(mgr, webhooks.SlipwayControlPlaneTemplate, &v1alpha1.SlipwayControlPlaneTemplate{}, nil),
	)
}

// inScopeOf returns the control planes of obj's namespace, or all of them if it has none.
func (c *controller) inScopeOf(ctx context.Context, obj client.Object) []ctrl.Request {
	return reconcile.RequestsFor[*v1alpha1.SlipwayControlPlane](ctx, c.client, nil, client.InNamespace(obj.GetNamespace()))
}
