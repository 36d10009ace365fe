package tenantcontrolplane_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
	"github.com/slipway-dev/slipway/internal/reconcile"
)

func TestARolloutThatStandsStillNamesThePodThatFails(t *testing.T) {
	h := newHarness(t)
	tenant := h.provision(h.tenant("demo"))
	h.runAPIServer(tenant)
	h.setReadyPods(tenant, 1)
	env.AwaitReason(t, tenant, "Ready")

	pod := &corev1.Pod{ObjectMeta: h.named("demo-new"), Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "kube-apiserver", Image: "example.com/image"}}}}
	pod.Labels = reconcile.Labels(tenant)
	h.create(pod)
	pod.Status.ContainerStatuses = []corev1.ContainerStatus{{Name: "kube-apiserver", RestartCount: 3}}
	require.NoError(t, env.Status().Update(t.Context(), pod))

	require.EventuallyWithT(t, func(c *assert.CollectT) {
		h.poke(tenant)
		require.NoError(c, env.Get(t.Context(), client.ObjectKeyFromObject(tenant), tenant))
		progress := meta.FindStatusCondition(tenant.Status.Conditions, v1alpha1.ConditionReconciling)
		require.NotNil(c, progress)
		assert.Contains(c, progress.Message, "container kube-apiserver of pod demo-new keeps exiting")
	}, time.Minute, time.Second)
	assert.True(t, tenant.Status.IsReady())
}
