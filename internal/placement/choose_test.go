package placement

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"pgregory.net/rapid"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
	"github.com/slipway-dev/slipway/internal/reconcile"
)

func host(name, memory string) v1alpha1.Hypervisor {
	h := v1alpha1.Hypervisor{Spec: v1alpha1.HypervisorSpec{
		Libvirt: &v1alpha1.LibvirtHypervisor{}, Namespaces: []string{"team-*"}, Pools: []string{"pool"}, Images: []string{"*"}, Networks: []string{"net"},
	}}
	h.Name, h.Status.Capacity = name, &v1alpha1.HypervisorCapacity{Memory: resource.MustParse(memory)}
	reconcile.SetCondition(&h, v1alpha1.ConditionReady, metav1.ConditionTrue, "Ready", "")
	return h
}

func request() Request {
	return Request{
		Placement: v1alpha1.Placement{HypervisorSelector: &metav1.LabelSelector{}}, Namespace: "team-a",
		Demand: Demand{Driver: v1alpha1.HypervisorLibvirt, Size: Size{2, 1 << 30, 10 << 30}, Pools: []string{"pool"}, Images: []string{"image"}, Networks: []string{"net"}},
	}
}

func TestSpreadComesBeforeLoad(t *testing.T) {
	hosts := []v1alpha1.Hypervisor{host("small", "4Gi"), host("large", "64Gi")}
	for group, want := range map[string][]string{"": {"large", "large", "large"}, "workers": {"large", "small", "large"}} {
		r, claims := request(), []Claim{{Hypervisor: "large", Namespace: "team-b", Group: group}}
		r.Group = group
		for _, name := range want {
			chosen, err := place(r, hosts, claims)
			require.NoError(t, err)
			require.Equal(t, name, chosen.Name)
			claims = append(claims, Claim{Hypervisor: name, Namespace: r.Namespace, Group: group, Size: r.Size})
		}
	}
}

func TestRefusalsSayWhatToChange(t *testing.T) {
	for says, c := range map[string]struct {
		edit         func(*v1alpha1.Hypervisor)
		reason       string
		evenIfPinned bool
	}{
		`namespace "team-a"`: {func(h *v1alpha1.Hypervisor) { h.Spec.Namespaces = []string{"team"} }, ReasonNotAllowed, true},
		"spec.pools":         {func(h *v1alpha1.Hypervisor) { h.Spec.Pools = nil }, ReasonNotAllowed, true},
		"spec.images":        {func(h *v1alpha1.Hypervisor) { h.Spec.Images = nil }, ReasonNotAllowed, true},
		"spec.networks":      {func(h *v1alpha1.Hypervisor) { h.Spec.Networks = nil }, ReasonNotAllowed, true},
		"runs proxmox":       {func(h *v1alpha1.Hypervisor) { h.Spec.Proxmox = &v1alpha1.ProxmoxHypervisor{} }, ReasonNotAllowed, true},
		"does not exist":     {func(h *v1alpha1.Hypervisor) { h.Name = "other" }, ReasonMissing, true},
		"vcpus: 1":           {func(h *v1alpha1.Hypervisor) { h.Spec.Quota.VCPUs = new(int64(1)) }, ReasonQuotaExceeded, true},
		"disk: 9Gi":          {func(h *v1alpha1.Hypervisor) { h.Spec.Quota.Disk = new(resource.MustParse("9Gi")) }, ReasonQuotaExceeded, true},
		"cordoned":           {func(h *v1alpha1.Hypervisor) { h.Spec.Cordoned = true }, ReasonUnavailable, false},
		"not Ready":          {func(h *v1alpha1.Hypervisor) { h.Status.Conditions = nil }, ReasonUnavailable, false},
		"being deleted":      {func(h *v1alpha1.Hypervisor) { h.DeletionTimestamp = new(metav1.Now()) }, ReasonUnavailable, false},
	} {
		r, hosts := request(), []v1alpha1.Hypervisor{host("kvm", "8Gi")}
		r.Placement = v1alpha1.Placement{HypervisorRef: &v1alpha1.LocalReference{Name: "kvm"}}
		c.edit(&hosts[0])
		_, err := place(r, hosts, nil)
		require.ErrorContains(t, err, says)
		assert.True(t, reconcile.IsBlocked(err, c.reason), says)
		r.Pin = "kvm"
		_, err = place(r, hosts, nil)
		assert.Equal(t, c.evenIfPinned, err != nil, says)
	}
}

func TestQuotaIsFilledAndNeverOverrun(t *testing.T) {
	hosts := []v1alpha1.Hypervisor{host("kvm", "8Gi")}
	hosts[0].Spec.Quota = v1alpha1.HypervisorQuota{Machines: new(int64(3)), Memory: new(resource.MustParse("10"))}
	hosts[0].Spec.NamespaceQuotas = map[string]v1alpha1.HypervisorQuota{"team-b": {Machines: new(int64(5))}}
	rapid.Check(t, func(t *rapid.T) {
		var claims []Claim
		machinesLeft, memoryLeft := map[string]int{"team-a": 3, "team-b": 5}, map[string]int64{"team-a": 10, "team-b": 10}
		for range 15 {
			r := request()
			r.Namespace, r.Size.MemoryBytes = rapid.SampledFrom([]string{"team-a", "team-b"}).Draw(t, "namespace"), rapid.Int64Range(1, 6).Draw(t, "memory")
			_, err := place(r, hosts, claims)
			require.Equal(t, machinesLeft[r.Namespace] > 0 && memoryLeft[r.Namespace] >= r.Size.MemoryBytes, err == nil)
			if err == nil {
				claims = append(claims, Claim{Hypervisor: "kvm", Namespace: r.Namespace, Size: r.Size})
				machinesLeft[r.Namespace]--
				memoryLeft[r.Namespace] -= r.Size.MemoryBytes
			}
		}
	})
}

func TestPatterns(t *testing.T) {
	patterns := v1alpha1.Patterns{"exact", "node-*.qcow2", "https://*.example.com/images/*"}
	for name, allowed := range map[string]bool{
		"exact": true, "exactly": false, "node-v1.qcow2": true, "node-v1Xqcow2": false, "node-/other.qcow2": false, "node-v1.qcow2.bak": false,
		"https://a.example.com/images/b/c.img": true, "https://other.test/.example.com/images/c": false, "https://other.test?.example.com/images/c": false,
	} {
		assert.Equal(t, allowed, Allows(patterns, name), name)
	}
}

func TestVolumeNamesOnASharedHostBeginWithTheirNamespace(t *testing.T) {
	r, hosts := request(), []v1alpha1.Hypervisor{host("kvm", "8Gi")}
	r.Volumes = []string{"node-v2.qcow2"}
	_, err := place(r, hosts, nil)
	require.ErrorContains(t, err, `"team-a_node-v2.qcow2"`)
	r.Volumes = []string{"team-a_node-v2.qcow2"}
	_, err = place(r, hosts, nil)
	require.NoError(t, err)
}

func TestRefusedImageIsNamedWithoutItsSecrets(t *testing.T) {
	r, hosts := request(), []v1alpha1.Hypervisor{host("kvm", "8Gi")}
	r.Images, hosts[0].Spec.Images = []string{"https://ops:hunter2@example.com/node.qcow2?token=hunter2"}, nil
	_, err := place(r, hosts, nil)
	require.ErrorContains(t, err, `"https://example.com/node.qcow2"`)
	assert.NotContains(t, err.Error(), "hunter2")
}

// place is Ledger.Reserve without the cluster.
func place(r Request, hosts []v1alpha1.Hypervisor, claims []Claim) (*v1alpha1.Hypervisor, error) {
	candidates, err := r.candidates(hosts)
	if err != nil {
		return nil, err
	}
	return r.choose(candidates, claims)
}
