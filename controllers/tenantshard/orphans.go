package tenantshard

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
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
	return ctrl.Result{}, o.takeOver(ctx, request.NamespacedName)
}

// takeOverAll looks for the tenants that went while no operator ran.
func (o orphans) takeOverAll(ctx context.Context) error {
	secrets, err := o.client.ListSecretMetadata(ctx, client.HasLabels{v1alpha1.ShardLabel})
	if err != nil {
		return fmt.Errorf("listing the shards' Secrets: %w", err)
	}
	for _, secret := range secrets {
		if name, ofTenant := reconcile.LabelledOwner(&secret, &v1alpha1.TenantControlPlane{}); ofTenant && controllerutil.ContainsFinalizer(&secret, v1alpha1.HoldFinalizer) {
			if err := o.takeOver(ctx, client.ObjectKey{Namespace: secret.Namespace, Name: name}); err != nil {
				return err
			}
		}
	}
	return nil
}

func (o orphans) takeOver(ctx context.Context, key client.ObjectKey) error {
	tenant, identity := &v1alpha1.TenantControlPlane{}, &corev1.Secret{}
	if err := o.client.Get(ctx, key, tenant); !apierrors.IsNotFound(err) {
		return err
	}
	tenant.Name = key.Name
	identity.Namespace, identity.Name = key.Namespace, reconcile.IdentitySecretName(tenant)
	// A Secret of that name need not be Slipway's, and then never reaches the cache.
	return client.IgnoreNotFound(o.client.Relabel(ctx, identity, client.DisableReadYourWritesConsistency))
}
