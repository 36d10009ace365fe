package machine

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
	hypervisors "github.com/slipway-dev/slipway/controllers/hypervisor"
	"github.com/slipway-dev/slipway/controllers/proxmoxcluster"
	"github.com/slipway-dev/slipway/internal/hypervisor/proxmox"
	"github.com/slipway-dev/slipway/internal/placement"
	"github.com/slipway-dev/slipway/internal/reconcile"
	"github.com/slipway-dev/slipway/tests/pvesim"
	"github.com/slipway-dev/slipway/tests/pvesim/pvetest"
	"github.com/slipway-dev/slipway/tests/testenv"
)

// pveFixture is a simulated Proxmox cluster, an operator, and the objects of one machine on it.
type pveFixture struct {
	*testing.T
	server   *pvetest.Server
	operator *testenv.Operator
	secret   *corev1.Secret
	cluster  *v1alpha1.ProxmoxCluster
	machine  *v1alpha1.ProxmoxMachine
}

func newPVEFixture(t *testing.T) *pveFixture {
	server, namespace := pvetest.Start(t, "pve1", "pve2"), env.Namespace(t)
	named := func(name string) metav1.ObjectMeta { return metav1.ObjectMeta{Namespace: namespace, Name: name} }
	f := &pveFixture{
		T: t, server: server,
		secret: &corev1.Secret{ObjectMeta: named("token"), Data: server.Credentials()},
		cluster: &v1alpha1.ProxmoxCluster{ObjectMeta: named("pve"), Spec: v1alpha1.ProxmoxClusterSpec{
			ServerRef: v1alpha1.ProxmoxServerRef{Endpoint: server.Endpoint, SecretRef: v1alpha1.ProxmoxSecretRef{Name: "token"}},
		}},
		machine: &v1alpha1.ProxmoxMachine{ObjectMeta: named("vm")},
	}
	f.machine.Labels, f.machine.Spec.Image.URL = map[string]string{v1alpha1.ProxmoxClusterLabel: "pve"}, pvesim.ImageURL
	f.operator = env.Start(t, func(ctx context.Context, mgr ctrl.Manager, c *reconcile.Client) error {
		ledger, err := placement.NewLedger(ctx, mgr, c)
		require.NoError(t, err)
		driver := proxmox.NewDriver(pvetest.Dial)
		driver.Freshness = 0
		return errors.Join(SetupProxmox(mgr, c, ledger, driver), proxmoxcluster.Setup(mgr, c, driver),
			hypervisors.Setup(mgr, c, ledger, hypervisors.Probers{v1alpha1.HypervisorProxmox: driver}))
	})
	return f
}

func (f *pveFixture) create(objects ...client.Object) {
	for _, obj := range objects {
		require.NoError(f, env.Create(f.Context(), obj))
	}
}

func (f *pveFixture) remove(objects ...client.Object) {
	for _, obj := range objects {
		require.NoError(f, env.Delete(f.Context(), obj))
		env.AwaitGone(f.T, obj)
	}
}

func (f *pveFixture) await(obj v1alpha1.Object, reason string) string {
	f.Helper()
	env.Edit(f.T, obj, func() { obj.SetAnnotations(map[string]string{"poke": time.Now().String()}) })
	return env.AwaitReason(f.T, obj, reason)
}

func (f *pveFixture) requireNothingLeft() {
	require.Empty(f, pvetest.Read(f.server, (*pvesim.State).Guests))
	require.Empty(f, pvetest.Read(f.server, (*pvesim.State).Volumes))
}

func TestProxmoxMachineComesBeforeAndGoesAfterItsCluster(t *testing.T) {
	f := newPVEFixture(t)
	f.machine.Spec.Options.KVM = new(false)
	f.create(f.machine)
	assert.Contains(t, f.await(f.machine, reasonClusterMissing), "ProxmoxCluster pve")
	f.create(f.cluster)
	f.await(f.cluster, reasonSecretMissing)
	f.await(f.machine, reasonSecretMissing)
	f.create(f.secret)
	f.await(f.cluster, "Ready")
	assert.True(t, f.cluster.Status.Ready)
	assert.Equal(t, []v1alpha1.FailureDomain{{Name: "pve1", ControlPlane: true}, {Name: "pve2", ControlPlane: true}}, f.cluster.Status.FailureDomains)

	f.await(f.machine, "Ready")
	status := f.machine.Status
	assert.Equal(t, []any{true, "running", int32(100), "pve1", "local-lvm"}, []any{status.Ready, status.InstanceStatus, status.VMID, status.Node, status.Storage})
	assert.Equal(t, []corev1.NodeAddress{{Type: corev1.NodeInternalIP, Address: "10.100.0.100"}}, status.Addresses)
	assert.Subset(t, status.Config, v1alpha1.ProxmoxConfig{"cores": intstr.FromInt32(2), "memory": intstr.FromInt32(4096), "kvm": intstr.FromInt32(0)})
	assert.Contains(t, status.Config["scsi0"].StrVal, "size=50G")
	assert.Contains(t, status.Config["net0"].StrVal, "bridge=vmbr0,firewall=1")
	assert.Contains(t, status.Config["smbios1"].StrVal, "uuid="+strings.TrimPrefix(f.machine.Spec.ProviderID, "proxmox://")+",")

	env.Edit(t, f.machine, func() { f.machine.Annotations = map[string]string{v1alpha1.BootstrappedAnnotation: ""} })
	testenv.Eventually(t, func(c *assert.CollectT) { assert.Len(c, pvetest.Read(f.server, (*pvesim.State).Volumes), 1) })
	testenv.Eventually(t, func(c *assert.CollectT) {
		env.Refresh(t, f.machine)
		require.False(c, f.machine.Status.SeedPresent)
	})
	assert.NotContains(t, fmt.Sprint(f.machine.Status.Config), ":iso/", "the settings would take another write")

	f.remove(f.secret, f.cluster, f.machine)
	f.requireNothingLeft()
}

func TestProxmoxMachineStaysWithItsVMWhenTheEndpointChanges(t *testing.T) {
	f := newPVEFixture(t)
	f.create(f.secret, f.cluster, f.machine)
	f.await(f.machine, "Ready")
	keptServer := func() string {
		identity := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: f.machine.Namespace, Name: reconcile.IdentitySecretName(f.machine)}}
		env.Refresh(t, identity)
		return string(identity.Data[serverKey])
	}

	env.Edit(t, f.cluster, func() { f.cluster.Spec.ServerRef.Endpoint = strings.Replace(f.server.Endpoint, "//", "//pve2.", 1) })
	f.await(f.cluster, "Ready")
	f.await(f.machine, "Ready")
	testenv.Eventually(t, func(c *assert.CollectT) { assert.Contains(c, keptServer(), "pve2.example.com") })

	env.Edit(t, f.cluster, func() { f.cluster.Spec.ServerRef.Endpoint = pvetest.Start(t, "elsewhere").Endpoint })
	f.await(f.cluster, "Ready")
	f.remove(f.machine, f.cluster)
	f.requireNothingLeft()
}

func TestProxmoxMachineWhoseVMIsGoneIsNotMadeAgain(t *testing.T) {
	f := newPVEFixture(t)
	f.create(f.secret, f.cluster, f.machine)
	f.await(f.machine, "Ready")
	f.server.Edit(func(s *pvesim.State) { delete(s.VMs, 100) })
	f.await(f.machine, reasonVMLost)
	assert.False(t, f.machine.Status.Ready)
	assert.Equal(t, "UpdateError", f.machine.Status.FailureReason)
	f.remove(f.machine, f.cluster)
	assert.Equal(t, []string{"local-lvm:vm-100-disk-0"}, pvetest.Read(f.server, (*pvesim.State).Volumes), "nothing proves whose the disk is")
}

func TestProxmoxClusterMakesItsSeedStorageIfItMay(t *testing.T) {
	f := newPVEFixture(t)
	f.cluster.Spec.Storage.Path = "/srv/seeds/"
	f.create(f.secret, f.cluster)
	assert.Contains(t, f.await(f.cluster, "StorageUnavailable"), "pvesm add dir local-dir-pve --path /srv/seeds --content iso")
	f.server.Edit(func(s *pvesim.State) {
		s.Accounts[pvesim.TokenID].Grants["/storage"] = pvesim.LeastPrivilege()["/storage/local"]
		s.Node("pve2").Offline = true
	})
	assert.Contains(t, f.await(f.cluster, "Ready"), "offline: pve2")
	f.create(f.machine)
	f.await(f.machine, "Ready")
	assert.Contains(t, f.machine.Status.Config["scsi30"].StrVal, "local-dir-pve:iso/")
	f.remove(f.machine, f.cluster)
	f.requireNothingLeft()
}

func TestProxmoxMachineOnAHypervisorGetsOnlyWhatThatAllows(t *testing.T) {
	f := newPVEFixture(t)
	f.server.Edit(func(s *pvesim.State) {
		s.AddStorage("tenants", pvesim.Storage{Type: "rbd", Shared: true, Content: []string{"images"}})
		s.Storages["tenants"].Size /= 2
	})
	name := f.machine.Namespace
	f.secret.ObjectMeta = metav1.ObjectMeta{Namespace: testenv.OperatorNamespace, Name: name}
	f.secret.Data[proxmox.UserKey], f.secret.Data[proxmox.PasswordKey] = []byte(pvesim.Root), []byte(pvesim.Password)
	host := &v1alpha1.Hypervisor{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: v1alpha1.HypervisorSpec{
		Proxmox: &v1alpha1.ProxmoxHypervisor{Endpoint: f.server.Endpoint}, CredentialsSecretRef: &v1alpha1.LocalReference{Name: name},
		Namespaces: []string{name}, Pools: []string{"tenants"}, Images: []string{"https://images.example.com/*"}, Networks: []string{"vmbr0/7"},
	}}
	f.create(f.secret, host)
	f.await(host, "Ready")
	assert.Equal(t, []string{"9.1.1", "2Ti"}, []string{host.Status.Version, host.Status.Capacity.Memory.String()})

	f.machine.Spec.HypervisorRef, f.machine.Spec.Options.Arch = &v1alpha1.LocalReference{Name: name}, "x86_64"
	f.create(f.machine)
	assert.Contains(t, f.await(f.machine, placement.ReasonNotAllowed), "vmbr0")
	env.Edit(t, f.machine, func() { f.machine.Spec.Hardware.NetworkDevice.Tag = 7 })
	f.await(f.machine, proxmox.ReasonRootRequired)
	env.Edit(t, f.machine, func() { f.machine.Spec.Options.Arch = "" })
	f.await(f.machine, "Ready")
	assert.Equal(t, []string{name, "tenants"}, []string{f.machine.Status.Hypervisor, f.machine.Status.Storage})

	var secrets corev1.SecretList
	require.NoError(t, env.List(t.Context(), &secrets, client.InNamespace(name)))
	for _, secret := range secrets.Items {
		assert.NotContains(t, secret.Data, proxmox.PasswordKey)
	}
	f.remove(f.machine, host)
	f.requireNothingLeft()
}
