// Package tenantshard decides which operator serves a tenant, and moves it between them.
//
// A tenant's label asks, and its status.shard decides. Only the operator that is named there acts on
// the tenant, and only it names the next, once it has stopped. So two never act at once. For a shard
// that has gone, the main operator does the naming.
package tenantshard

import (
	"cmp"
	"context"
	"fmt"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	ctrlreconcile "sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
	"github.com/slipway-dev/slipway/internal/reconcile"
)

const (
	// defaultSilence is three times as long as a leader goes on without renewing its lease.
	defaultSilence = 30 * time.Second
	stepTimeout    = time.Minute
	soon           = 100 * time.Millisecond
)

// Gate stands before the tenants' reconciler, and lets through those that this operator serves.
type Gate struct {
	Client *reconcile.Client
	// Serve is that reconciler.
	Serve ctrlreconcile.Reconciler
	// Release stops this operator's work on a tenant outside its passes, and reports whether all has ended.
	Release func(tenant client.Object) bool
	// Silence is how long a shard's lease must stand still for it to count as gone. Zero means 30 s.
	Silence time.Duration

	roster *roster
	// confirmed holds the key of each tenant that this operator has found its own outside its cache.
	confirmed sync.Map
}

// Complete finishes the tenants' controller.
func (g *Gate) Complete(mgr ctrl.Manager, b *builder.Builder) error {
	g.roster = newRoster(g.Client, cmp.Or(g.Silence, defaultSilence))
	if g.Client.Shard == "" {
		if err := setupOrphans(mgr, g.Client); err != nil {
			return err
		}
	}
	return b.Watches(&v1alpha1.TenantControlPlane{}, &handler.EnqueueRequestForObject{}, builder.WithPredicates(predicate.Funcs{UpdateFunc: shardingChanged})).Complete(g)
}

func shardingChanged(e event.UpdateEvent) bool {
	old, updated := e.ObjectOld.(*v1alpha1.TenantControlPlane), e.ObjectNew.(*v1alpha1.TenantControlPlane)
	return old.WantedShard() != updated.WantedShard() || old.Status.Shard != updated.Status.Shard || old.Sharding().Reason != updated.Sharding().Reason
}

// Reconcile implements reconcile.Reconciler.
func (g *Gate) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	tenant := &v1alpha1.TenantControlPlane{}
	if err := g.Client.Get(ctx, request.NamespacedName, tenant, client.UnsafeDisableDeepCopy); err != nil {
		g.confirmed.Delete(request.NamespacedName)
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	serve, recheck, err := g.route(ctx, tenant)
	switch {
	case apierrors.IsConflict(err):
		return ctrl.Result{RequeueAfter: soon}, nil
	case err != nil:
		return ctrl.Result{}, client.IgnoreNotFound(err)
	case !serve:
		return ctrl.Result{RequeueAfter: recheck}, nil
	}
	result, err := g.Serve.Reconcile(reconcile.Serving(ctx, sync.OnceValue(func() error { return g.gather(ctx, tenant) })), request)
	if err == nil && recheck > 0 {
		result.RequeueAfter = min(cmp.Or(result.RequeueAfter, recheck), recheck)
	}
	return result, err
}

// route reports whether the tenant is to have a pass here, and how soon it has to be looked at again.
func (g *Gate) route(ctx context.Context, tenant *v1alpha1.TenantControlPlane) (serve bool, recheck time.Duration, err error) {
	ctx, cancel := context.WithTimeout(ctx, stepTimeout)
	defer cancel()
	if tenant.Status.Shard != g.Client.Shard {
		// Only the main operator sees the tenants of others.
		return false, g.roster.interval(), g.oversee(ctx, tenant)
	}
	if current, err := g.isCurrent(ctx, tenant); !current {
		return false, soon, err
	}
	wanted := presence{running: true}
	if tenant.WantedShard() != tenant.Status.Shard {
		if wanted, err = g.roster.recent(ctx, tenant.WantedShard()); err != nil {
			return false, 0, err
		}
		recheck = g.roster.interval()
	}
	next := decide(tenant, wanted.running)
	if next.Status.Shard != tenant.Status.Shard {
		if unproven, err := g.bringsUnprovenIdentity(ctx, tenant); unproven || err != nil {
			return true, recheck, err
		}
		return false, soon, g.handOver(ctx, tenant, next)
	}
	if hasStrays(tenant) {
		if err := g.gather(ctx, tenant); err != nil {
			return false, 0, cmp.Or(g.record(ctx, tenant, halted(tenant, err)), err)
		}
	}
	return true, recheck, g.record(ctx, tenant, next)
}

// isCurrent keeps a replica that was cut off as a standby from serving, by its old cache, a tenant
// that was taken from it meanwhile. From then on its lease rules that out.
func (g *Gate) isCurrent(ctx context.Context, tenant *v1alpha1.TenantControlPlane) (bool, error) {
	key := client.ObjectKeyFromObject(tenant)
	if _, known := g.confirmed.Load(key); known {
		return true, nil
	}
	var live v1alpha1.TenantControlPlane
	if err := g.Client.Live.Get(ctx, key, &live); err != nil || live.ResourceVersion != tenant.ResourceVersion {
		return false, err
	}
	g.confirmed.Store(key, true)
	return true, nil
}

// bringsUnprovenIdentity keeps a restored tenant with the main operator until that has found it to be
// no copy. Two shards that were each given a copy at once would both accept theirs.
func (g *Gate) bringsUnprovenIdentity(ctx context.Context, tenant *v1alpha1.TenantControlPlane) (bool, error) {
	if g.Client.Shard != "" || tenant.Status.ID != "" || hasStrays(tenant) {
		return false, nil
	}
	identity, err := reconcile.FindIfOwned[corev1.Secret](ctx, g.Client, tenant, reconcile.IdentitySecretName(tenant))
	return identity != nil, err
}

// handOver does nothing yet if some work on the tenant has still to stop.
func (g *Gate) handOver(ctx context.Context, tenant, next *v1alpha1.TenantControlPlane) error {
	end, ok := g.Client.TakeTurn(client.ObjectKeyFromObject(tenant))
	if !ok {
		return nil
	}
	defer end()
	if !g.Release(tenant) {
		return nil
	}
	return g.record(ctx, tenant, next)
}

// oversee marks a tenant whose shard has gone, and in a later pass moves it if its label asks for that.
// A shard that comes back takes the mark off before it acts, so of the two writes only one succeeds.
func (g *Gate) oversee(ctx context.Context, tenant *v1alpha1.TenantControlPlane) error {
	holder, err := g.roster.recent(ctx, tenant.Status.Shard)
	if err != nil || !holder.gone {
		return err
	}
	if tenant.Sharding().Reason == v1alpha1.ReasonUnattended && tenant.WantedShard() != tenant.Status.Shard {
		wanted, err := g.roster.recent(ctx, tenant.WantedShard())
		if err != nil {
			return err
		}
		if wanted.running {
			// A shard that began a pass before the mark was made has renewed its lease by now.
			if holder, err = g.roster.read(ctx, tenant.Status.Shard); err != nil || !holder.gone {
				return err
			}
			return g.record(ctx, tenant, moved(tenant))
		}
	}
	return g.record(ctx, tenant, unattended(tenant))
}

// record conflicts with any other change to the tenant since it was read.
func (g *Gate) record(ctx context.Context, tenant, next *v1alpha1.TenantControlPlane) error {
	if next.Status.Shard == tenant.Status.Shard && equality.Semantic.DeepEqual(next.Status.Conditions, tenant.Status.Conditions) {
		return nil
	}
	if err := g.Client.Status().Patch(ctx, next.DeepCopy(), client.MergeFromWithOptions(tenant, client.MergeFromWithOptimisticLock{})); err != nil {
		return fmt.Errorf("recording the tenant's shard: %w", err)
	}
	if next.Status.Shard != tenant.Status.Shard {
		ctrl.LoggerFrom(ctx).Info("Moved the tenant", "from", operatorOf(tenant.Status.Shard), "to", operatorOf(next.Status.Shard))
	}
	return nil
}
