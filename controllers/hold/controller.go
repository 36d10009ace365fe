// Package hold lets go of the Secrets that outlive their namespace for the sake of a teardown.
package hold

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	ctrlreconcile "sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
	"github.com/slipway-dev/slipway/internal/reconcile"
)

// Setup adds the controller to mgr. It is separate from each kind's teardown because the owner has
// to go first, and may go by having its finalizer pulled: neither must leave a namespace stuck.
func Setup(ctx context.Context, mgr ctrl.Manager, c *reconcile.Client) error {
	if err := reconcile.IndexIdentities(ctx, mgr); err != nil {
		return err
	}
	r := &reconciler{client: c}
	b := ctrl.NewControllerManagedBy(mgr).Named("hold").
		For(&corev1.Secret{}, builder.WithPredicates(predicate.NewPredicateFuncs(awaitsRelease)))
	for _, kind := range reconcile.Kinds() {
		if _, isTenant := kind.(*v1alpha1.TenantControlPlane); isTenant || c.Shard == "" {
			b = b.Watches(kind, handler.EnqueueRequestsFromMapFunc(r.secretsOf), builder.WithPredicates(reconcile.Deletions))
		}
	}
	return b.Complete(ctrlreconcile.AsReconciler(c, r))
}

type reconciler struct {
	client *reconcile.Client
}

func awaitsRelease(secret client.Object) bool {
	return reconcile.IsDeleting(secret) && controllerutil.ContainsFinalizer(secret, v1alpha1.HoldFinalizer)
}

func (r *reconciler) Reconcile(ctx context.Context, secret *corev1.Secret) (ctrl.Result, error) {
	if !awaitsRelease(secret) {
		return ctrl.Result{}, nil
	}
	if owned, err := r.hasOwner(ctx, secret); owned || err != nil {
		return ctrl.Result{}, err
	}
	patch := client.MergeFromWithOptions(secret.DeepCopy(), client.MergeFromWithOptimisticLock{})
	controllerutil.RemoveFinalizer(secret, v1alpha1.HoldFinalizer)
	return ctrl.Result{}, client.IgnoreNotFound(r.client.Patch(ctx, secret, patch))
}

func (r *reconciler) hasOwner(ctx context.Context, secret *corev1.Secret) (bool, error) {
	owner, known := reconcile.Kinds()[secret.Labels[v1alpha1.KindLabel]]
	if !known {
		return false, nil
	}
	// A tenant leaves a shard's cache before its Secrets do.
	err := r.client.Everything().Get(ctx, client.ObjectKey{Namespace: secret.Namespace, Name: secret.Labels[v1alpha1.NameLabel]}, owner)
	if apierrors.IsNotFound(err) {
		return false, nil
	}
	return err == nil && reconcile.Owns(owner, secret), err
}

func (r *reconciler) secretsOf(ctx context.Context, owner client.Object) []ctrl.Request {
	var secrets corev1.SecretList
	err := r.client.List(ctx, &secrets, client.InNamespace(owner.GetNamespace()),
		client.MatchingLabels(reconcile.Labels(owner.(v1alpha1.Object))))
	if err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "Cannot list held Secrets", "owner", client.ObjectKeyFromObject(owner))
	}
	var requests []ctrl.Request
	for _, secret := range secrets.Items {
		if awaitsRelease(&secret) {
			requests = append(requests, ctrl.Request{NamespacedName: client.ObjectKeyFromObject(&secret)})
		}
	}
	return requests
}
