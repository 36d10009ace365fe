package webhooks

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
)

func TestNodePoolFaultsNameTheirField(t *testing.T) {
	sample := readSample[v1alpha1.NodePool](t, "nodepool.yaml")
	require.NoError(t, NodePool.Check(sample))
	for says, edit := range map[string]func(*v1alpha1.NodePool){
		"at most 57":                func(p *v1alpha1.NodePool) { p.Name = strings.Repeat("a", 58) },
		"metadata.name":             func(p *v1alpha1.NodePool) { p.Name = "a.b" },
		"spec.controlPlaneRef.name": func(p *v1alpha1.NodePool) { p.Spec.ControlPlaneRef.Name = "other/demo" },
		"spec.libvirt: Required":    func(p *v1alpha1.NodePool) { p.Spec.Libvirt = nil },
		"spec.libvirt.uri":          func(p *v1alpha1.NodePool) { p.Spec.Libvirt.URI = "qemu:///system" },
	} {
		pool := sample.DeepCopy()
		edit(pool)
		assert.ErrorContains(t, NodePool.Check(pool), says)
	}
}

func TestNodePoolWithMachinesKeepsItsTenant(t *testing.T) {
	old := readSample[v1alpha1.NodePool](t, "nodepool.yaml")
	moved := old.DeepCopy()
	moved.Spec.ControlPlaneRef.Name = "other"
	_, err := NodePool.ValidateUpdate(t.Context(), old, moved)
	require.NoError(t, err)

	old.Status.Replicas = 1
	_, err = NodePool.ValidateUpdate(t.Context(), old, moved)
	assert.ErrorContains(t, err, "spec.controlPlaneRef.name")
}

func TestWorkersStartWithTheirHostUnlessToldNotTo(t *testing.T) {
	onLibvirt, onProxmox := poolWith(t, `{}`), readSample[v1alpha1.NodePool](t, "proxmox-nodepool.yaml")
	manual := poolWith(t, `libvirt: {autostart: false}`)
	for _, pool := range []*v1alpha1.NodePool{onLibvirt, onProxmox, manual} {
		require.NoError(t, NodePool.Default(t.Context(), pool))
	}
	assert.True(t, *onLibvirt.Spec.Libvirt.Autostart)
	assert.True(t, *onProxmox.Spec.Proxmox.Options.OnBoot)
	assert.False(t, *manual.Spec.Libvirt.Autostart)
}

func poolWith(t *testing.T, spec string) *v1alpha1.NodePool {
	pool := readSample[v1alpha1.NodePool](t, "nodepool.yaml")
	require.NoError(t, yaml.UnmarshalStrict([]byte(spec), &pool.Spec))
	return pool
}

func TestNodePoolSettingsFaults(t *testing.T) {
	for spec, says := range map[string]string{
		`version: "1.34"`: `spec.version: Invalid value: "1.34"`,
		`{version: v1.34.3, followControlPlane: true}`:                                                "remove one of the two",
		`rollout: {maxSurge: 0%, maxUnavailable: 0}`:                                                  "raise one of them",
		`rollout: {maxSurge: -1}`:                                                                     "spec.rollout.maxSurge",
		`repair: {maxUnhealthy: half}`:                                                                "spec.repair.maxUnhealthy",
		`repair: {joinTimeout: 3h}`:                                                                   "at most",
		`repair: {notReadyTimeout: 0s}`:                                                               "spec.repair.disabled",
		`nodeLabels: {"a b": c}`:                                                                      "spec.nodeLabels[a b]",
		`nodeLabels: {slipway.dev/node-pool: other}`:                                                  "by itself",
		`nodeTaints: [{key: a, effect: NoSchedule}, {key: a, effect: noschedule}]`:                    "spec.nodeTaints[1].key",
		`nodeTaints: [{key: node.kubernetes.io/unschedulable, effect: NoSchedule}]`:                   "use another key",
		`kubelet: {config: {maxpods: 5}}`:                                                             `unknown field "maxpods"`,
		`kubelet: {config: {maxPods: many}}`:                                                          "maxPods",
		`kubelet: {config: {authorization: {mode: AlwaysAllow}}}`:                                     "spec.kubelet.config.authorization",
		`kubelet: {extraArgs: {--node-labels: a=b}}`:                                                  "spec.nodeLabels",
		`kubelet: {extraArgs: {v: "2 3"}}`:                                                            "spec.kubelet.extraArgs[v]",
		`cloudInit: {userData: "packages: [jq]"}`:                                                     "#cloud-config",
		`cloudInit: {userData: date, userDataSecret: extra}`:                                          "either",
		`addresses: {ranges: [192.0.2.9-192.0.2.1]}`:                                                  "spec.addresses.ranges[0]",
		`addresses: {ranges: ["2001:db8::/64"]}`:                                                      "IPv4 only",
		`libvirt: {networkInterfaceAddress: 192.0.2.9}`:                                               "spec.addresses.ranges",
		`libvirt: {networkInterfaceAddress: 192.0.2.9/24}`:                                            "an address of its own",
		`libvirt: {networkInterfaceSubnet: {cidr: 192.0.2.0/24}}`:                                     "spec.addresses.ranges: Required",
		`{libvirt: {networkInterfaceSubnet: {cidr: 192.0.2.0/24}}, addresses: {ranges: [192.0.3.9]}}`: "addresses in 192.0.2.0/24",
		`mirror: mirror.example.com`:                                                                  "spec.mirror",
	} {
		assert.ErrorContains(t, NodePool.Check(poolWith(t, spec)), says, spec)
	}
	err := NodePool.Check(poolWith(t, `mirror: "https://me:hunter2@mirror.example.com"`))
	require.ErrorContains(t, err, "spec.mirror")
	assert.NotContains(t, err.Error(), "hunter2")
}

func TestNodePoolTakesInputAsTyped(t *testing.T) {
	typed := poolWith(t, `{version: "1.34.3 ", mirror: "https://mirror.example.com/\n", drainTimeout: 1H 30m,
  rollout: {maxSurge: "2", maxUnavailable: 10 %}, kubelet: {extraArgs: {--v: "2"}}, nodeTaints: [{key: a, effect: noexecute}]}`)
	clean := poolWith(t, `{version: v1.34.3, mirror: "https://mirror.example.com", drainTimeout: 1h30m,
  rollout: {maxSurge: 2, maxUnavailable: 10%}, kubelet: {extraArgs: {v: "2"}}, nodeTaints: [{key: a, effect: NoExecute}]}`)
	require.NoError(t, NodePool.Check(typed))
	require.NoError(t, NodePool.Check(clean))
	assert.Equal(t, clean.Spec, typed.Spec)

	empty := poolWith(t, `kubelet: {config: {}, extraArgs: {}}`)
	require.NoError(t, NodePool.Check(empty))
	assert.Zero(t, empty.Spec.Kubelet)
}

func TestMemoryThatLooksLikeGiBIsWarnedOf(t *testing.T) {
	for mebibytes, want := range map[int32][]string{4: {"spec.libvirt.domainMemory is in MiB, and few guests boot with 4; for 4 GiB give 4096"}, 512: nil} {
		pool := &v1alpha1.NodePool{Spec: v1alpha1.NodePoolSpec{Libvirt: &v1alpha1.LibvirtVM{DomainMemory: mebibytes}}}
		warnings, _ := NodePool.ValidateCreate(t.Context(), pool)
		assert.EqualValues(t, want, warnings)
	}
}
