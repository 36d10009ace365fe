package nodepool

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
	"github.com/slipway-dev/slipway/internal/bootstrap"
	"github.com/slipway-dev/slipway/tests/testenv"
)

func bootstrapSecretOf(m client.Object) *corev1.Secret {
	return &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: m.GetNamespace(), Name: bootstrapSecretName(m.GetName())}}
}

func TestMachinesBootBeforeTheTenantAnswersAndJoinAfter(t *testing.T) {
	f := newSoleFixture(t, 2)
	f.down.Store(true)
	machines := f.boot()
	f.awaitMessage("to answer")
	assert.Empty(t, f.tokens())

	operator.Stop()
	f.down.Store(false)
	f.start()
	for _, m := range machines {
		token := f.awaitToken(m)
		assert.Contains(t, string(f.guest(m).UserData), string(token.Data["token-id"])+"."+string(token.Data["token-secret"]))
		assert.False(t, bootstrap.Expiry(token).After(time.Now().Add(tokenLifetime)))
	}
	assert.Len(t, f.tokens(), 2)

	f.join(machines[0], corev1.ConditionTrue)
	f.join(machines[1], corev1.ConditionFalse)
	f.awaitMessage("1 of 2 Nodes are Ready; Node " + machines[1].Name + " is not Ready")
	f.setNodeReady(machines[1], corev1.ConditionTrue)
	f.await("Ready")
	for _, m := range machines {
		env.AwaitGone(t, bootstrapSecretOf(m))
		testenv.Eventually(t, func(c *assert.CollectT) {
			env.Refresh(t, m)
			assert.False(c, m.Status.SeedPresent)
		})
		assert.Nil(t, f.guest(m).UserData)
	}
	assert.Empty(t, f.tokens())
	assert.Len(t, f.machines(), 2)

	f.awaitPass()
	writes := operator.Writes()
	f.awaitPass()
	f.awaitPass()
	assert.Equal(t, writes, operator.Writes(), "an idle pass writes nothing")

	f.setDown(true)
	// A pass that was under way has counted the Nodes before it lost the tenant.
	testenv.Eventually(t, func(c *assert.CollectT) {
		env.Refresh(t, f.pool)
		assert.Zero(c, f.pool.Status.ReadyReplicas)
	})
	f.await(reasonWaitingForTenant)
}

func TestNoMachineIsMadeForATenantThatItCouldNotJoin(t *testing.T) {
	f := newFixture(t, 1)
	f.create(f.pool)
	f.await(reasonTenantMissing)
	stored := &unstructured.Unstructured{}
	stored.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind("NodePool"))
	require.NoError(t, env.Get(t.Context(), client.ObjectKeyFromObject(f.pool), stored))
	assert.Contains(t, stored.Object["status"], "readyReplicas", "kubectl would show a blank for zero")

	f.tenant.Spec.ControlPlane.Service.ServiceType = corev1.ServiceTypeClusterIP
	f.create(f.tenant)
	assert.Contains(t, f.await(reasonTenantNotExposed), "serviceType")

	env.Edit(t, f.tenant, func() { f.tenant.Spec.ControlPlane.Service.ServiceType = corev1.ServiceTypeNodePort })
	f.await(reasonWaitingForTenant)
	assert.Empty(t, f.machines())

	f.provisionTenant()
	f.awaitMachines(1)
}

func TestTokenIsRenewedUntilTheDeadline(t *testing.T) {
	f := newFixture(t, 1)
	f.pool.Spec.Repair.Disabled = true
	m := f.boot()[0]
	token := f.awaitToken(m)
	env.Edit(t, token, func() { bootstrap.SetExpiry(token, time.Now().Add(time.Minute)) })
	f.poke()
	testenv.Eventually(t, func(c *assert.CollectT) {
		assert.Greater(c, time.Until(bootstrap.Expiry(f.awaitToken(m))), renewBefore)
	})

	// As the tenant's token cleaner would, had the operator been away.
	f.delete(token)
	f.poke()
	assert.Equal(t, token.Name, f.awaitToken(m).Name)

	f.annotate(m, joinDeadlineAnnotation, time.Now().Add(-time.Second).Format(time.RFC3339))
	assert.Contains(t, f.await(reasonJoinTimedOut), m.Name)
	assert.Empty(t, f.tokens())
}

func TestMendedTemplateReplacesMachinesThatNeverStarted(t *testing.T) {
	f := newFixture(t, 1)
	f.pool.Spec.Libvirt.Volume.BaseVolumeID = "missing"
	f.create(f.tenant, f.pool)
	f.provisionTenant()
	assert.Contains(t, f.await(reasonMachineStalled), "no such image")

	env.Edit(t, f.pool, func() { f.pool.Spec.Libvirt.Volume.BaseVolumeID = "image" })
	old := f.awaitMachines(1)[0]
	f.join(old, corev1.ConditionTrue)
	f.await("Ready")

	scale := &autoscalingv1.Scale{}
	require.NoError(t, env.SubResource("scale").Get(t.Context(), f.pool, scale))
	assert.EqualValues(t, 1, scale.Status.Replicas)
	scale.Spec.Replicas, scale.ResourceVersion = 2, ""
	require.NoError(t, env.SubResource("scale").Update(t.Context(), f.pool, client.WithSubResourceBody(scale)))
	f.awaitMachines(2)
}
