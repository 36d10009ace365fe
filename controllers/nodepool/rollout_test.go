package nodepool

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
	"github.com/slipway-dev/slipway/internal/reconcile"
	"github.com/slipway-dev/slipway/tests/testenv"
)

const upToDate = v1alpha1.ConditionUpToDate

// awaitNewcomer returns a machine that is none of known, once it runs.
func (f *fixture) awaitNewcomer(known ...*v1alpha1.LibvirtMachine) (newcomer *v1alpha1.LibvirtMachine) {
	f.Helper()
	testenv.Eventually(f.T, func(c *assert.CollectT) {
		others := slices.DeleteFunc(f.machines(), func(m *v1alpha1.LibvirtMachine) bool {
			return reconcile.IsDeleting(m) || slices.ContainsFunc(known, func(k *v1alpha1.LibvirtMachine) bool { return k.Name == m.Name })
		})
		require.Len(c, others, 1)
		newcomer = others[0]
		require.True(c, newcomer.Status.IsReady(), newcomer.Status.ReadyMessage())
	})
	return newcomer
}

// assertKept checks that two more passes delete none of machines.
func (f *fixture) assertKept(machines ...*v1alpha1.LibvirtMachine) {
	f.Helper()
	f.awaitPass()
	f.awaitPass()
	for _, m := range machines {
		env.Refresh(f.T, m)
		assert.False(f, reconcile.IsDeleting(m), m.Name)
	}
}

func (f *fixture) edit(change func(*v1alpha1.NodePoolSpec)) {
	env.Edit(f.T, f.pool, func() { change(&f.pool.Spec) })
}

func TestUpgradeWaitsForTheTenantAndRollsOneAtATime(t *testing.T) {
	f := newFixture(t, 2)
	f.tenant.Spec.Kubernetes.Version = "v1.33.4"
	old := f.ready()
	assert.Equal(t, "v1.33.4", f.pool.Status.Version)

	f.edit(func(spec *v1alpha1.NodePoolSpec) { spec.Version, spec.Libvirt.Volume.BaseVolumeID = "v1.34.3", "newer" })
	f.awaitCondition(upToDate, reasonVersionSkew)
	f.setTenantVersion("v1.34.3", "v1.33.4")
	assert.Contains(t, f.awaitCondition(upToDate, reasonWaitingForTenant), "finish its upgrade")
	assert.Len(t, f.machines(), 2)

	f.setTenantVersion("v1.34.3", "v1.34.3")
	first := f.awaitNewcomer(old...)
	assert.Contains(t, string(f.guest(first).UserData), `KUBERNETES_VERSION=\"v1.34.3\"`)
	f.join(first, corev1.ConditionFalse)
	f.assertKept(old...)

	f.setNodeReady(first, corev1.ConditionTrue)
	second := f.awaitNewcomer(old[0], old[1], first)
	assert.Len(t, f.machines(), 3, "the surge waits for the old VM to be gone")
	f.awaitCondition(upToDate, reasonRollingOut)
	assert.True(t, f.pool.Status.IsReady())

	f.join(second, corev1.ConditionTrue)
	f.awaitCondition(upToDate, upToDate)
	f.awaitRemoved(old[0])
	f.awaitRemoved(old[1])
	assert.Equal(t, "v1.34.3", f.pool.Status.Version)
}

func TestPoolKeepsItsVersionEvenWithoutItsStatusUntilToldToFollow(t *testing.T) {
	f := newFixture(t, 1)
	f.tenant.Spec.Kubernetes.Version = "v1.33.4"
	old := f.ready()[0]
	f.setTenantVersion("v1.34.3", "v1.34.3")
	f.assertKept(old)

	env.Refresh(t, f.pool)
	f.pool.Status = v1alpha1.NodePoolStatus{}
	require.NoError(t, env.Status().Update(t.Context(), f.pool))
	f.assertKept(old)
	f.awaitCondition(upToDate, upToDate)
	assert.Equal(t, "v1.33.4", f.pool.Status.Version)

	f.edit(func(spec *v1alpha1.NodePoolSpec) { spec.FollowControlPlane, spec.Rollout.Paused = true, true })
	f.awaitCondition(upToDate, reasonRolloutPaused)
	assert.Len(t, f.machines(), 1)
	f.edit(func(spec *v1alpha1.NodePoolSpec) { spec.Rollout.Paused = false })
	assert.Equal(t, "v1.34.3", f.awaitNewcomer(old).Annotations[versionAnnotation])
}

func TestBadTemplateStallsAndKeepsTheOldNode(t *testing.T) {
	f, old := readyPool(t, 1)
	f.edit(func(spec *v1alpha1.NodePoolSpec) { spec.Libvirt.Volume.BaseVolumeID = "missing" })
	assert.Regexp(t, "^1 of 2 machines are up to date; .*no such image", f.awaitCondition(upToDate, reasonRolloutStalled))

	f.edit(func(spec *v1alpha1.NodePoolSpec) { spec.Libvirt.Volume.BaseVolumeID = "never-joins" })
	mute := f.awaitNewcomer(old...)
	f.awaitToken(mute)
	f.backdate(mute, joinDeadlineAnnotation, time.Second)
	assert.Contains(t, f.awaitCondition(upToDate, reasonRolloutStalled), "did not join")
	f.assertKept(old[0], mute)
	assert.True(t, f.pool.Status.IsReady())

	f.edit(func(spec *v1alpha1.NodePoolSpec) { spec.Libvirt.Volume.BaseVolumeID = "image" })
	f.awaitRemoved(mute)
	f.awaitCondition(upToDate, upToDate)
	f.assertKept(old...)
}

func TestRolloutWithoutSurgeReusesTheAddressAndEndsAHeldDrain(t *testing.T) {
	f := newFixture(t, 1)
	f.pool.Spec.Addresses = &v1alpha1.NodeAddresses{Ranges: []string{"198.51.100.7"}}
	old := f.ready()[0]
	pod := f.runPod(old)

	f.edit(func(spec *v1alpha1.NodePoolSpec) { spec.Kubelet.ExtraArgs = map[string]string{"v": "2"} })
	assert.Contains(t, f.awaitCondition(upToDate, reasonRolloutStalled), "no free address")

	f.edit(func(spec *v1alpha1.NodePoolSpec) { spec.Rollout.MaxUnavailable = new(intstr.FromInt32(1)) })
	assert.Contains(t, f.await(reasonDraining), pod.Name)
	assert.Len(t, f.machines(), 1)

	f.backdate(old, drainStartAnnotation, time.Hour)
	f.awaitRemoved(old)
	successor := f.awaitNewcomer()
	assert.Equal(t, "198.51.100.7", successor.Spec.NetworkInterfaceAddress)
	assert.Contains(t, string(f.guest(successor).UserData), "198.51.100.7")
	f.awaitCondition(upToDate, reasonRollingOut)
	f.join(successor, corev1.ConditionTrue)
	f.awaitCondition(upToDate, upToDate)
}

func TestPoolsThatShareARangeNeverShareAnAddress(t *testing.T) {
	f := newFixture(t, 3)
	f.pool.Spec.Addresses = &v1alpha1.NodeAddresses{Ranges: []string{"198.51.100.1-198.51.100.5"}}
	f.pool.Spec.Libvirt.Volume.BaseVolumeID = "missing"
	other := f.pool.DeepCopy()
	other.Name += "-other"
	f.create(f.tenant, f.pool, other)
	f.provisionTenant()
	testenv.Eventually(t, func(c *assert.CollectT) {
		env.Refresh(t, f.pool)
		env.Refresh(t, other)
		assert.Contains(c, f.pool.Status.ReadyMessage()+other.Status.ReadyMessage(), "no free address")
	})
	var addresses []string
	for _, m := range f.machines() {
		addresses = append(addresses, m.Spec.NetworkInterfaceAddress)
	}
	assert.ElementsMatch(t, []string{"198.51.100.1", "198.51.100.2", "198.51.100.3", "198.51.100.4", "198.51.100.5"}, addresses)
}

func TestChangesThatNeedNoNewVMReachTheRunningOne(t *testing.T) {
	f := newFixture(t, 1)
	f.pool.Spec.NodeLabels = map[string]string{"node-role.kubernetes.io/worker": "", "tier": "old"}
	f.pool.Spec.NodeTaints = []v1alpha1.NodeTaint{{Key: "old", Effect: corev1.TaintEffectNoSchedule}}
	f.pool.Spec.Libvirt.URI = "qemu+ssh://ops@kvm.test/system"
	f.pool.Spec.Libvirt.CredentialsSecretRef = &v1alpha1.LocalReference{Name: "old"}
	for _, name := range []string{"old", "new"} {
		f.create(&corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: f.pool.Namespace, Name: name}, StringData: map[string]string{"password": name}})
	}
	m := f.ready()[0]
	node := nodeOf(m)
	env.Refresh(t, node)
	assert.Contains(t, node.Labels, "node-role.kubernetes.io/worker")
	assert.NotContains(t, node.Spec.Taints, uninitialized)
	testenv.Eventually(t, func(c *assert.CollectT) {
		env.Refresh(t, node)
		env.Refresh(t, m)
		assert.NotEmpty(c, node.Spec.ProviderID)
		assert.Equal(c, m.Spec.ProviderID, node.Spec.ProviderID)
	})
	theirs := corev1.Taint{Key: "theirs", Effect: corev1.TaintEffectNoSchedule}
	env.Edit(t, node, func() {
		node.Labels, node.Spec.Taints = map[string]string{"theirs": "x", v1alpha1.NodePoolLabel: "", "tier": "old"}, append(node.Spec.Taints, theirs)
	})

	f.edit(func(spec *v1alpha1.NodePoolSpec) {
		spec.NodeLabels, spec.NodeTaints[0].Key = map[string]string{"zone": "a"}, "new"
		spec.Libvirt.CredentialsSecretRef.Name, spec.Mirror, spec.Version = "new", "https://mirror.test", "v1.34.3"
	})
	f.awaitCondition(upToDate, upToDate)
	f.assertKept(m)
	assert.Len(t, f.machines(), 1)
	assert.Equal(t, "new", m.Spec.CredentialsSecretRef.Name)
	node = nodeOf(m)
	env.Refresh(t, node)
	assert.Equal(t, map[string]string{"theirs": "x", "zone": "a", v1alpha1.NodePoolLabel: f.pool.Name}, node.Labels)
	assert.Subset(t, node.Spec.Taints, []corev1.Taint{theirs, {Key: "new", Effect: corev1.TaintEffectNoSchedule}})
	assert.NotContains(t, node.Spec.Taints, corev1.Taint{Key: "old", Effect: corev1.TaintEffectNoSchedule})
}

func TestNoMachineIsMadeOrGivenUpWithoutItsCloudInit(t *testing.T) {
	f, old := readyPool(t, 1)
	f.edit(func(spec *v1alpha1.NodePoolSpec) {
		spec.CloudInit.UserDataSecret, spec.Rollout.MaxUnavailable = "extra", new(intstr.FromInt32(1))
	})
	assert.Contains(t, f.awaitCondition(upToDate, reasonRolloutStalled), "waiting for Secret extra")
	f.assertKept(old...)

	f.create(&corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Namespace: f.pool.Namespace, Name: "extra"},
		StringData: map[string]string{"userData": "#cloud-config\r\ntimezone: Europe/Oslo\r\n"},
	})
	f.poke()
	assert.Contains(t, string(f.guest(f.awaitNewcomer(old...)).UserData), "timezone: Europe/Oslo\n")
}
