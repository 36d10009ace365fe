// Package template reports on the kinds that Cluster API makes other objects from. They make nothing themselves.
package template

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
	"github.com/slipway-dev/slipway/internal/clusterapi"
	"github.com/slipway-dev/slipway/internal/reconcile"
)

// Setup adds the controller of a template kind to mgr. A template is Ready if it passes its rules.
// describe, which may be nil, fills in the rest of its status.
func Setup[T v1alpha1.Object](mgr ctrl.Manager, rules reconcile.Rules[T], kind T, describe func(T)) error {
	b := reconcile.ForLocal(mgr, kind)
	return b.Complete(reconcile.Loop(mgr, rules, &reconciler[T]{clusterapi.WatchClusters(mgr, b, kind), describe}))
}

type reconciler[T v1alpha1.Object] struct {
	*clusterapi.Clusters
	describe func(T)
}

// Converge implements reconcile.Handler.
func (r *reconciler[T]) Converge(_ context.Context, template T) (reconcile.Outcome, error) {
	if r.describe != nil {
		r.describe(template)
	}
	return reconcile.Outcome{Message: "the template is valid"}, nil
}

// Teardown implements reconcile.Handler.
func (r *reconciler[T]) Teardown(context.Context, T) error { return nil }
