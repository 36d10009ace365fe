package tenantcontrolplane_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/discovery"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
	datastorecontroller "github.com/slipway-dev/slipway/controllers/datastore"
	"github.com/slipway-dev/slipway/controllers/tenantcontrolplane"
	"github.com/slipway-dev/slipway/internal/controlplane"
	"github.com/slipway-dev/slipway/internal/datastore/pool"
	"github.com/slipway-dev/slipway/internal/reconcile"
	"github.com/slipway-dev/slipway/internal/tenantapi"
	"github.com/slipway-dev/slipway/tests/testenv"
)

// startShard returns the shard and its cache.
func (h *harness) startShard(name string) (shard *testenv.Operator, cache client.Reader) {
	shard = env.StartShard(h.T, name, func(ctx context.Context, mgr ctrl.Manager, c *reconcile.Client) error {
		stores, tenants := pool.New(c), tenantapi.NewPool(c, h.dial)
		cache = c
		controller := &tenantcontrolplane.Controller{Client: c, Stores: stores, Tenants: tenants, Lookup: lookup}
		return errors.Join(mgr.Add(tenants), datastorecontroller.SetupShard(ctx, mgr, stores), controller.Setup(mgr))
	})
	return shard, cache
}

func inShard(tenant *v1alpha1.TenantControlPlane, shard string) *v1alpha1.TenantControlPlane {
	if tenant.Labels = nil; shard != "" {
		tenant.Labels = map[string]string{v1alpha1.ShardLabel: shard}
	}
	return tenant
}

func (h *harness) askForShard(tenant *v1alpha1.TenantControlPlane, shard string) {
	env.Edit(h.T, tenant, func() { inShard(tenant, shard) })
}

func (h *harness) awaitSharding(tenant *v1alpha1.TenantControlPlane, shard, reason string) {
	h.Helper()
	testenv.Eventually(h.T, func(c *assert.CollectT) {
		require.NoError(c, env.Get(h.Context(), client.ObjectKeyFromObject(tenant), tenant))
		require.Equal(c, []string{shard, reason}, []string{tenant.Status.Shard, tenant.Sharding().Reason}, tenant.Sharding().Message)
	})
}

// shardsOfChildren asks for every kind that the cluster serves, so that it finds one which a move leaves out.
func (h *harness) shardsOfChildren(tenant *v1alpha1.TenantControlPlane) map[string][]string {
	groups, err := discovery.NewDiscoveryClientForConfigOrDie(env.Config).ServerPreferredNamespacedResources()
	require.NoError(h, err)
	shards := map[string][]string{}
	for _, group := range discovery.FilteredBy(discovery.SupportsAllVerbs{Verbs: []string{"list"}}, groups) {
		for _, resource := range group.APIResources {
			list := &metav1.PartialObjectMetadataList{TypeMeta: metav1.TypeMeta{APIVersion: group.GroupVersion, Kind: resource.Kind + "List"}}
			require.NoError(h, env.List(h.Context(), list, client.InNamespace(tenant.Namespace), client.MatchingLabels(reconcile.Labels(tenant))))
			for _, child := range list.Items {
				shard := child.Labels[v1alpha1.ShardLabel]
				shards[shard] = append(shards[shard], resource.Kind+"/"+child.Name)
			}
		}
	}
	return shards
}

func (h *harness) secretData() map[string]map[string][]byte {
	var secrets corev1.SecretList
	require.NoError(h, env.List(h.Context(), &secrets, client.InNamespace(h.namespace)))
	data := map[string]map[string][]byte{}
	for _, secret := range secrets.Items {
		data[secret.Name] = secret.Data
	}
	return data
}

// awaitCached waits until the cache has some objects of each kind in the test's namespace, or none.
func (h *harness) awaitCached(cache client.Reader, some bool, lists ...client.ObjectList) {
	h.Helper()
	testenv.Eventually(h.T, func(c *assert.CollectT) {
		for _, list := range lists {
			require.NoError(c, cache.List(h.Context(), list, client.InNamespace(h.namespace)))
			require.Equal(c, some, meta.LenList(list) > 0, "%T", list)
		}
	})
}

func TestATenantMovesBetweenShardsUnchanged(t *testing.T) {
	h := newHarness(t)
	_, a := h.startShard("a")
	_, b := h.startShard("b")
	ca, err := controlplane.NewRoot(controlplane.CA, time.Now())
	require.NoError(t, err)
	provided := &corev1.Secret{ObjectMeta: h.named("demo-ca"), Data: ca}
	provided.Labels = map[string]string{"slipway.dev/provided": "true"}
	h.create(provided)
	tenant := inShard(h.tenant("demo"), "A")
	tenant.Spec.ControlPlane.Ingress = &v1alpha1.ControlPlaneIngress{Hostname: "nodes.example.com"}
	tenant.Spec.Sleep = &v1alpha1.Sleep{AfterIdle: metav1.Duration{Duration: time.Hour}}
	h.provision(tenant)
	h.settle(tenant, "WaitingForPods")
	require.Equal(t, "a", tenant.Status.Shard)
	h.put(tenant)
	children, data, spec := h.shardsOfChildren(tenant)["a"], h.secretData(), h.deployment(tenant).Spec
	require.Subset(t, children, []string{"Secret/demo-ca", "Deployment/demo", "Ingress/demo"})

	for _, to := range []struct{ shard, reason string }{{"b", v1alpha1.ReasonServed}, {"", ""}, {"a", v1alpha1.ReasonServed}} {
		h.askForShard(tenant, to.shard)
		h.awaitSharding(tenant, to.shard, to.reason)
		h.settle(tenant, "WaitingForPods")
		shards := h.shardsOfChildren(tenant)
		assert.Len(t, shards, 1)
		assert.ElementsMatch(t, children, shards[to.shard])
		assert.Equal(t, data, h.secretData())
		assert.Equal(t, spec, h.deployment(tenant).Spec)
		for shard, cache := range map[string]client.Reader{"": h.cache, "a": a, "b": b} {
			h.awaitCached(cache, shard == to.shard, &corev1.SecretList{}, &corev1.ServiceList{}, &corev1.ConfigMapList{}, &networkingv1.IngressList{})
			h.awaitCached(cache, shard == to.shard || shard == "", &v1alpha1.TenantControlPlaneList{})
		}
	}

	identity := h.secret(identitySecret)
	for _, shard := range []string{"", "b"} {
		h.namespace = env.Namespace(t)
		// The copy has the original's shard in its labels.
		h.create(backup(identity, h.namespace))
		twin := inShard(h.tenant("demo"), shard)
		h.create(twin)
		env.AwaitReason(t, twin, reconcile.ReasonIdentityCopied)
		assert.Empty(t, twin.Status.Shard, "the main operator judges every copy")
		assert.NotContains(t, h.secret(identitySecret).Labels, v1alpha1.ShardLabel)
		h.delete(twin)
		env.AwaitGone(t, twin)
	}
	assert.EqualValues(t, 1, h.keys(tenant), "a copy in another operator's care erases nothing")

	env.Edit(t, tenant, func() { tenant.Spec.DeletionPolicy = v1alpha1.DeletionPolicyRetain })
	h.delete(tenant)
	h.delete(identity)
	env.AwaitGone(t, identity)
	retained := &corev1.Secret{}
	retained.Namespace, retained.Name = testenv.OperatorNamespace, reconcile.RetainedSecretName(tenant.Status.ID)
	env.Refresh(t, retained)
	assert.NotContains(t, string(retained.Data[reconcile.RetainedKey]), v1alpha1.ShardLabel)
}

func TestAShardThatDoesNotRunIsNamedAndLosesNothing(t *testing.T) {
	h := newHarness(t)
	shard, _ := h.startShard("c")
	misspelt, deleted, pulled := h.provision(inShard(h.tenant("misspelt"), "see")), h.provision(inShard(h.tenant("demo"), "c")), h.provision(inShard(h.tenant("pulled"), "c"))
	h.awaitSharding(misspelt, "", v1alpha1.ReasonShardNotRunning)
	assert.Contains(t, misspelt.Sharding().Message, "shard see, which does not run")
	h.put(deleted)

	// A shard keeps the hold on the identity of a tenant that it cannot see, as in the middle of a move.
	h.operator.Stop()
	held, ownerless := h.secret("misspelt-tenantcontrolplane-identity"), backup(h.secret(identitySecret), h.namespace)
	ownerless.Name, ownerless.Labels[v1alpha1.NameLabel], ownerless.Finalizers, ownerless.Data = "ownerless", "none", held.Finalizers, nil
	env.Edit(t, held, func() { held.Labels[v1alpha1.ShardLabel] = "c" })
	h.delete(held)
	h.create(ownerless)
	h.delete(ownerless)
	env.AwaitGone(t, ownerless) // One worker takes them in order.
	env.Refresh(t, held)

	shard.Stop()
	h.shardSilence = 300 * time.Millisecond
	h.startOperator()
	h.awaitSharding(deleted, "c", v1alpha1.ReasonUnattended)
	assert.Equal(t, reconcile.StateStalled, reconcile.Summarize(deleted).State)

	h.delete(deleted)
	testenv.Eventually(t, func(c *assert.CollectT) {
		require.NoError(c, env.Get(t.Context(), client.ObjectKeyFromObject(deleted), deleted))
		require.Contains(c, deleted.Status.ReadyMessage(), "shard c does not run, so the deletion waits; start Deployment slipway-shard-c")
	})
	assert.EqualValues(t, 1, h.keys(deleted))
	h.askForShard(deleted, "")
	env.AwaitGone(t, deleted)
	assert.Zero(t, h.keys(deleted))

	h.awaitSharding(pulled, "c", v1alpha1.ReasonUnattended)
	identity := h.secret("pulled-tenantcontrolplane-identity")
	env.Edit(t, pulled, func() { pulled.Finalizers = nil })
	h.delete(pulled)
	h.delete(identity)
	env.AwaitGone(t, identity)
}

func TestAMoveThatWasCutOffIsFinishedByWhoeverGetsTheTenant(t *testing.T) {
	h := newHarness(t)
	tenant := h.provision(h.tenant("demo"))
	h.settle(tenant, "WaitingForPods")
	h.operator.Stop()
	data := h.secretData()

	// Shard d was given the tenant, labelled some of its children, and went for good.
	env.Refresh(t, tenant)
	tenant.Status.Shard = "d"
	reconcile.SetCondition(tenant, v1alpha1.ConditionSharded, metav1.ConditionUnknown, v1alpha1.ReasonMoving, "")
	require.NoError(t, env.Status().Update(t.Context(), tenant))
	policy := &networkingv1.NetworkPolicy{ObjectMeta: h.named("demo")}
	env.Edit(t, policy, func() { policy.Labels[v1alpha1.ShardLabel] = "d" })
	// No pass looks for this child outside the cache.
	env.Edit(t, tenant, func() { tenant.Spec.ControlPlane.NetworkPolicy.Disabled = true })

	h.shardSilence = 300 * time.Millisecond
	h.startOperator()
	h.awaitSharding(tenant, "", "")
	env.AwaitGone(t, policy)
	assert.Equal(t, data, h.secretData())
}

func TestTheIdentityOfAShardsTenantThatWentUnseenIsTakenOver(t *testing.T) {
	h := newIdleHarness(t)
	leaveIdentity := func(name string) *corev1.Secret {
		gone := h.tenant(name)
		gone.UID = "gone"
		identity := &corev1.Secret{ObjectMeta: h.named(reconcile.IdentitySecretName(gone))}
		identity.Labels, identity.Finalizers = reconcile.Labels(gone), []string{v1alpha1.HoldFinalizer}
		identity.Labels[v1alpha1.ShardLabel], identity.OwnerReferences = "d", []metav1.OwnerReference{reconcile.ControllerReference(gone)}
		h.create(identity)
		h.delete(identity)
		return identity
	}
	alone, inTheWay, successor := leaveIdentity("gone"), leaveIdentity("again"), h.tenant("again")
	h.create(successor)

	h.startOperator()
	env.AwaitGone(t, alone)
	env.AwaitReason(t, successor, "WaitingForPods")
	assert.NotEqual(t, inTheWay.UID, h.secret(inTheWay.Name).UID)
}

// lagging is a cache that has yet to see any tenant come to a store.
type lagging struct{ client.Client }

func (l lagging) List(ctx context.Context, list client.ObjectList, options ...client.ListOption) error {
	if _, ofTenants := list.(*v1alpha1.TenantControlPlaneList); ofTenants {
		return nil
	}
	return l.Client.List(ctx, list, options...)
}

func TestAStoreStaysForATenantThatTheCacheHasNotSeenComeToIt(t *testing.T) {
	h := newIdleHarness(t)
	h.extend = func(_ ctrl.Manager, controller *tenantcontrolplane.Controller) error {
		controller.Client.Client = lagging{controller.Client.Client}
		return nil
	}
	h.startOperator()
	h.provision(h.tenant("demo"))

	h.delete(h.store)
	env.AwaitReason(t, h.store, "InUse")
	assert.Equal(t, []string{h.namespace + "/demo"}, h.store.Status.UsedBy)
}
