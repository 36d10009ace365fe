package tenantshard

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
	"github.com/slipway-dev/slipway/internal/reconcile"
)

// orphans has the main operator take over the identity Secret of a shard's tenant that is no more.
// If the shard has gone too, nothing else would lift its hold, and its namespace would stay.
type orphans struct{ client *reconcile.Client }

func setupOrphans(mgr ctrl.Manager, c *reconcile.Client) error {
	sharded := predicate.NewPredicateFuncs(func(obj client.Object) bool { return obj.(*v1alpha1.TenantControlPlane).Sharding().Type != "" })
	return ctrl.NewControllerManagedBy(mgr).Named("shard-orphans").
		Watches(&v1alpha1.TenantControlPlane{}, &handler.EnqueueRequestForObject{}, builder.WithPredicates(reconcile.Deletions, sharded)).
		WatchesRawSource(reconcile.AtStart).
		Complete(orphans{c})
}

func (o orphans) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	ctx, cancel := context.WithTimeout(ctx, stepTimeout)
	defer cancel()
	if request == reconcile.FirstPass {
		return ctrl.Result{}, o.takeOverAll(ctx)
	}
	tenant, identity := &v1alpha1.TenantControlPlane{}, &corev1.Secret{}
	tenant.Name = request.Name
	if err := o.client.Live.Get(ctx, client.ObjectKey{Namespace: request.Namespace, Name: reconcile.IdentitySecretName(tenant)}, identity); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, o.takeOverIfOrphaned(ctx, identity)
}

// takeOverAll looks for the tenants that went while no operator ran.
func (o orphans) takeOverAll(ctx context.Context) error {
	secrets, err := o.client.ListSecretMetadata(ctx, client.HasLabels{v1alpha1.ShardLabel})
	if err != nil {
		return fmt.Errorf("listing the shards' Secrets: %w", err)
	}
	for _, secret := range secrets {
		if err := o.takeOverIfOrphaned(ctx, &secret); err != nil {
			return err
		}
	}
	return nil
}

func (o orphans) takeOverIfOrphaned(ctx context.Context, secret client.Object) error {
	tenant := &v1alpha1.TenantControlPlane{}
	name, ofTenant := reconcile.LabelledOwner(secret, tenant)
	if !ofTenant || !controllerutil.ContainsFinalizer(secret, v1alpha1.HoldFinalizer) {
		return nil
	}
	// A new tenant of the same name does not own it, and waits for it to go.
	err := o.client.Get(ctx, client.ObjectKey{Namespace: secret.GetNamespace(), Name: name}, tenant)
	if client.IgnoreNotFound(err) != nil || err == nil && reconcile.Owns(tenant, secret) {
		return err
	}
	identity := &corev1.Secret{}
	identity.Namespace, identity.Name = secret.GetNamespace(), secret.GetName()
	// Without Slipway's other labels it never reaches the cache.
	return client.IgnoreNotFound(o.client.Relabel(ctx, identity, client.DisableReadYourWritesConsistency))
}
