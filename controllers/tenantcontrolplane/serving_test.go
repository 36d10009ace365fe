package tenantcontrolplane_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
	"github.com/slipway-dev/slipway/internal/controlplane"
	"github.com/slipway-dev/slipway/internal/reconcile"
)

func inSystem(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: metav1.NamespaceSystem, Name: name}
}

// The steps share one real API server, because it takes seconds to start.
func TestARunningTenant(t *testing.T) {
	h := newHarness(t)
	tenant := h.tenant("demo")
	tenant.Spec.Addons = v1alpha1.AddonsSpec{CoreDNS: &v1alpha1.Addon{}, KubeProxy: &v1alpha1.KubeProxy{}, Flannel: &v1alpha1.Addon{}}
	h.provision(tenant)
	h.runAPIServer(tenant)
	h.setReadyPods(tenant, 2)
	env.AwaitReason(t, tenant, "Ready")
	admin, ctx := h.admin(tenant), t.Context()

	t.Run("reports what runs", func(t *testing.T) {
		status := tenant.Status
		assert.Equal(t, v1alpha1.KubernetesVersion{Version: "v1.34.3", Status: v1alpha1.PhaseReady}, status.Kubernetes.Version)
		assert.True(t, status.Addons.CoreDNS.Enabled && status.Addons.KubeProxy.Enabled && status.Addons.Flannel.Enabled)
		assert.NotEmpty(t, status.KubeadmPhase.BootstrapToken.Checksum)

		slice := &discoveryv1.EndpointSlice{}
		require.NoError(t, admin.Get(ctx, client.ObjectKey{Namespace: "default", Name: "kubernetes"}, slice))
		assert.Equal(t, status.ControlPlaneEndpoint, slice.Endpoints[0].Addresses[0]+":6443")
	})

	t.Run("encrypts its Secrets in the store", func(t *testing.T) {
		require.NoError(t, admin.Create(ctx, &corev1.Secret{ObjectMeta: inSystem("password"), StringData: map[string]string{"a": "swordfish"}}))
		stored, err := h.etcd.Root.Get(ctx, "/"+tenant.Status.ID+"/secrets/kube-system/password")
		require.NoError(t, err)
		require.Len(t, stored.Kvs, 1)
		assert.Contains(t, string(stored.Kvs[0].Value), "k8s:enc:secretbox:")
		assert.NotContains(t, string(stored.Kvs[0].Value), "swordfish")
	})

	t.Run("is not written to by a restarted operator", func(t *testing.T) {
		h.settle(tenant, "Ready")
		h.operator.Stop()
		dns := &appsv1.Deployment{ObjectMeta: inSystem("coredns")}
		eventuallyExists(t, admin, dns)
		version, became := dns.ResourceVersion, tenant.Status.Conditions[0].LastTransitionTime

		h.startOperator()
		h.settle(tenant, "Ready")
		assert.Equal(t, int64(1), h.operator.Writes(), "only the new observedGeneration")
		assert.Equal(t, became, tenant.Status.Conditions[0].LastTransitionTime)
		eventuallyExists(t, admin, dns)
		assert.Equal(t, version, dns.ResourceVersion)
	})

	t.Run("gets back what its administrator deleted", func(t *testing.T) {
		info := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: metav1.NamespacePublic, Name: "cluster-info"}}
		require.NoError(t, admin.Delete(ctx, info))
		require.NoError(t, admin.Delete(ctx, controlplane.AdminBinding()))
		h.poke(tenant)
		eventuallyExists(t, admin, info)
		assert.Contains(t, info.Data["kubeconfig"], tenant.Status.ControlPlaneEndpoint)
	})

	t.Run("loses an add-on's objects with it, and keeps its administrator's own", func(t *testing.T) {
		env.Edit(t, tenant, func() { tenant.Spec.Addons.CoreDNS = nil })
		env.AwaitReason(t, tenant, "Ready")
		assert.False(t, tenant.Status.Addons.CoreDNS.Enabled)
		assert.ErrorContains(t, admin.Get(ctx, client.ObjectKey{Namespace: "kube-system", Name: "coredns"}, &appsv1.Deployment{}), "not found")

		own := &corev1.ConfigMap{ObjectMeta: inSystem("coredns"), Data: map[string]string{"Corefile": "mine"}}
		require.NoError(t, admin.Create(ctx, own))
		env.Edit(t, tenant, func() { tenant.Spec.Addons.CoreDNS = &v1alpha1.Addon{} })
		assert.Contains(t, env.AwaitReason(t, tenant, reconcile.ReasonNotOwned), "spec.addons.coreDNS")
		env.Edit(t, tenant, func() { tenant.Spec.Addons.CoreDNS = nil })
		env.AwaitReason(t, tenant, "Ready")
		eventuallyExists(t, admin, own)
		assert.Equal(t, "mine", own.Data["Corefile"])
	})

	t.Run("upgrades kube-proxy after the API servers", func(t *testing.T) {
		proxyImage := func() string {
			proxy := &appsv1.DaemonSet{ObjectMeta: inSystem("kube-proxy")}
			eventuallyExists(t, admin, proxy)
			return proxy.Spec.Template.Spec.Containers[0].Image
		}
		env.Edit(t, tenant, func() { tenant.Spec.Kubernetes.Version = "v1.35.0" })
		env.AwaitReason(t, tenant, "Ready")
		assert.Equal(t, v1alpha1.KubernetesVersion{Version: "v1.34.3", Status: v1alpha1.PhaseUpgrading}, tenant.Status.Kubernetes.Version)
		assert.Equal(t, "registry.k8s.io/kube-proxy:v1.34.3", proxyImage())

		h.setReadyPods(tenant, 2)
		h.settle(tenant, "Ready")
		assert.Equal(t, "registry.k8s.io/kube-proxy:v1.35.0", proxyImage())
	})

	t.Run("is not Ready without a ready pod", func(t *testing.T) {
		h.setReadyPods(tenant, 0)
		env.AwaitReason(t, tenant, "WaitingForPods")
		assert.Equal(t, v1alpha1.PhaseNotReady, tenant.Status.Kubernetes.Version.Status)
		h.setReadyPods(tenant, 2)
		env.AwaitReason(t, tenant, "Ready")
	})

	t.Run("is not Ready at the address of a node that has gone", func(t *testing.T) {
		node := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: "a"}, Status: corev1.NodeStatus{
			Conditions: []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue}},
			Addresses:  []corev1.NodeAddress{{Type: corev1.NodeInternalIP, Address: "192.0.2.99"}},
		}}
		h.create(node)
		env.Edit(t, tenant, func() { tenant.Spec.ControlPlane.Service.ServiceType = corev1.ServiceTypeNodePort })
		env.AwaitReason(t, tenant, "Ready")
		h.delete(node)
		h.poke(tenant)
		assert.Contains(t, env.AwaitReason(t, tenant, "AddressGone"), "192.0.2.99")
	})

	t.Run("sleeps at zero replicas, and keeps its data", func(t *testing.T) {
		env.Edit(t, tenant, func() { tenant.Spec.ControlPlane.Deployment.Replicas = new(int32(0)) })
		env.AwaitReason(t, tenant, "Sleeping")
		assert.Equal(t, v1alpha1.PhaseSleeping, tenant.Status.Kubernetes.Version.Status)
		assert.Zero(t, *h.deployment(tenant).Spec.Replicas)
		assert.Positive(t, h.keys(tenant))
	})
}
