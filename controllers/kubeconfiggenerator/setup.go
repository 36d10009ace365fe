package kubeconfiggenerator

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
	"github.com/slipway-dev/slipway/internal/reconcile"
	"github.com/slipway-dev/slipway/webhooks"
)

// +kubebuilder:rbac:groups=slipway.dev,resources=kubeconfiggenerators,verbs=get;list;watch;patch
// +kubebuilder:rbac:groups=slipway.dev,resources=kubeconfiggenerators/status,verbs=patch

// Setup adds the controller to mgr.
func Setup(mgr ctrl.Manager, c *reconcile.Client) error {
	generators := &controller{client: c}
	tenantChanged := predicate.Or[client.Object](predicate.GenerationChangedPredicate{}, predicate.LabelChangedPredicate{},
		predicate.AnnotationChangedPredicate{}, predicate.Funcs{UpdateFunc: accessChanged})
	return reconcile.ForLocal(mgr, &v1alpha1.KubeconfigGenerator{}).
		Owns(&corev1.Secret{}).
		Watches(&v1alpha1.TenantControlPlane{}, handler.EnqueueRequestsFromMapFunc(generators.all), builder.WithPredicates(tenantChanged)).
		Complete(reconcile.Loop(mgr, webhooks.KubeconfigGenerator, generators))
}

func accessChanged(e event.UpdateEvent) bool {
	old, updated := e.ObjectOld.(*v1alpha1.TenantControlPlane).Status, e.ObjectNew.(*v1alpha1.TenantControlPlane).Status
	return old.ControlPlaneEndpoint != updated.ControlPlaneEndpoint || old.Certificates.CA.Checksum != updated.Certificates.CA.Checksum
}

func (c *controller) all(ctx context.Context, _ client.Object) []ctrl.Request {
	return reconcile.RequestsFor[*v1alpha1.KubeconfigGenerator](ctx, c.client, nil)
}
