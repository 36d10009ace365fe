package machine

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
	hypervisors "github.com/slipway-dev/slipway/controllers/hypervisor"
	"github.com/slipway-dev/slipway/internal/hypervisor"
	"github.com/slipway-dev/slipway/internal/hypervisor/hypervisortest"
	"github.com/slipway-dev/slipway/internal/placement"
	"github.com/slipway-dev/slipway/internal/reconcile"
	"github.com/slipway-dev/slipway/tests/testenv"
)

// fleet is a namespace, and libvirt Hypervisors that want a password which it never sees.
type fleet struct {
	*testing.T
	hypervisortest.Memory[v1alpha1.LibvirtVM]
	namespace   string
	credentials *corev1.Secret
	password    atomic.Value
	operator    *testenv.Operator

	// failures holds, by URI, what a host answers to machines.
	failures        sync.Map
	calls, censuses atomic.Int64
	ids             sync.Map
}

func newFleet(t *testing.T) *fleet {
	f := &fleet{T: t, namespace: env.Namespace(t)}
	f.credentials = &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: testenv.OperatorNamespace, Name: f.namespace}}
	f.credentials.Data = map[string][]byte{"password": []byte("platform-secret")}
	f.password.Store("platform-secret")
	f.Gate = func(spec v1alpha1.LibvirtVM, credentials hypervisor.Credentials) error {
		if !strings.Contains(spec.URI, f.namespace) {
			return errEarlierTest
		}
		f.calls.Add(1)
		if failure, failing := f.failures.Load(spec.URI); failing {
			return failure.(error)
		}
		return f.login(credentials)
	}
	data := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: f.namespace, Name: "data"}, Data: map[string][]byte{"userData": []byte(userData)}}
	require.NoError(t, errors.Join(env.Create(t.Context(), f.credentials), env.Create(t.Context(), data)))
	return f.start()
}

func (f *fleet) start() *fleet {
	f.operator = env.Start(f.T, func(ctx context.Context, mgr ctrl.Manager, c *reconcile.Client) error {
		ledger, err := placement.NewLedger(ctx, mgr, c)
		return errors.Join(err, SetupLibvirt(mgr, c, ledger, f), hypervisors.Setup(mgr, c, ledger, hypervisors.Probers{v1alpha1.HypervisorLibvirt: f}))
	})
	return f
}

func (f *fleet) login(credentials hypervisor.Credentials) error {
	if string(credentials["password"]) != f.password.Load() {
		return reconcile.Stalled(hypervisor.ReasonInvalidCredentials, "wrong password")
	}
	return nil
}

func (f *fleet) Probe(_ context.Context, _ v1alpha1.HypervisorSpec, credentials hypervisor.Credentials) (hypervisor.Report, error) {
	return hypervisor.Report{Version: "9.0.0", CPUs: 8, MemoryBytes: 16 << 30}, f.login(credentials)
}

func (f *fleet) VM(spec v1alpha1.LibvirtVM, owner hypervisor.Owner, credentials hypervisor.Credentials) (hypervisor.VM, error) {
	f.ids.Store(owner.ID, nil)
	vm, err := f.Memory.VM(spec, owner, credentials)
	return polledVM{vm, f, spec.URI + reconcile.Checksum(credentials)}, err
}

type polledVM struct {
	hypervisor.VM
	fleet *fleet
	host  string
}

func (v polledVM) Host() string { return v.host }

func (v polledVM) Census(context.Context) (map[string]string, error) {
	census := map[string]string{}
	for id := range v.fleet.ids.Range {
		census[id.(string)] = fmt.Sprint(v.fleet.Guest(id.(string)))
	}
	v.fleet.censuses.Add(1)
	return census, nil
}

func (f *fleet) host(name string, edit func(*v1alpha1.HypervisorSpec)) *v1alpha1.Hypervisor {
	name = f.namespace + "-" + name
	host := &v1alpha1.Hypervisor{
		ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{"fleet": f.namespace}},
		Spec: v1alpha1.HypervisorSpec{
			Libvirt:              &v1alpha1.LibvirtHypervisor{URI: "qemu+ssh://ops@" + name + ".test/system"},
			CredentialsSecretRef: &v1alpha1.LocalReference{Name: f.credentials.Name},
			Namespaces:           []string{f.namespace}, Pools: []string{"default"}, Images: []string{"image"}, Networks: []string{"default"},
		},
	}
	if edit != nil {
		edit(&host.Spec)
	}
	require.NoError(f, env.Create(f.Context(), host))
	env.AwaitReason(f.T, host, "Ready")
	return host
}

func (f *fleet) machine(name string) *v1alpha1.LibvirtMachine {
	machine := &v1alpha1.LibvirtMachine{
		ObjectMeta: metav1.ObjectMeta{Namespace: f.namespace, Name: name, Labels: map[string]string{v1alpha1.KindLabel: "NodePool", v1alpha1.NameLabel: "workers"}},
		Spec: v1alpha1.LibvirtMachineSpec{CloudInit: &v1alpha1.LibvirtCloudInit{UserDataSecret: "data"}, LibvirtVM: v1alpha1.LibvirtVM{
			Placement:    v1alpha1.Placement{HypervisorSelector: &metav1.LabelSelector{MatchLabels: map[string]string{"fleet": f.namespace}}},
			DomainMemory: 1024, DomainVcpu: 1, Volume: v1alpha1.LibvirtVolume{BaseVolumeID: "image"},
		}},
	}
	require.NoError(f, env.Create(f.Context(), machine))
	return machine
}

func (f *fleet) running(name string) *v1alpha1.LibvirtMachine {
	machine := f.machine(name)
	env.AwaitReason(f.T, machine, "Ready")
	return machine
}

func (f *fleet) awaitMachines(host *v1alpha1.Hypervisor, count int64) {
	testenv.Eventually(f.T, func(c *assert.CollectT) {
		env.Refresh(f.T, host)
		assert.Equal(c, count, host.Status.Allocated.Machines)
	})
}

func oneMachine(spec *v1alpha1.HypervisorSpec) { spec.Quota.Machines = new(int64(1)) }

func TestRacingMachinesSpreadAndStayWithinQuota(t *testing.T) {
	f := newFleet(t)
	limit := func(spec *v1alpha1.HypervisorSpec) { spec.Quota.Machines = new(int64(3)) }
	hosts := []*v1alpha1.Hypervisor{f.host("a", limit), f.host("b", limit)}
	f.operator.Stop()
	for i := range 10 {
		f.machine(fmt.Sprint("vm-", i))
	}
	f.start()
	testenv.Eventually(t, func(c *assert.CollectT) {
		var machines v1alpha1.LibvirtMachineList
		require.NoError(c, env.List(t.Context(), &machines, client.InNamespace(f.namespace)))
		outcomes := map[string]int{}
		for _, machine := range machines.Items {
			ready := meta.FindStatusCondition(machine.Status.Conditions, v1alpha1.ConditionReady)
			require.NotNil(c, ready)
			outcomes[ready.Reason+machine.Status.Hypervisor]++
		}
		assert.Equal(c, map[string]int{"Ready" + hosts[0].Name: 3, "Ready" + hosts[1].Name: 3, placement.ReasonQuotaExceeded: 4}, outcomes)
	})
	f.awaitMachines(hosts[0], 3)
	assert.Equal(t, "3Gi", new(hosts[0].Status.Namespaces[f.namespace].Memory).String())
	assert.Equal(t, "16Gi", hosts[0].Status.Capacity.Memory.String())
}

func TestHypervisorKeepsItsCredentialsAndOutlivesItsMachines(t *testing.T) {
	f := newFleet(t)
	machine := f.machine("vm")
	env.AwaitReason(t, machine, placement.ReasonMissing)
	host := f.host("a", nil)
	env.AwaitReason(t, machine, "Ready")
	var secrets corev1.SecretList
	require.NoError(t, env.List(t.Context(), &secrets, client.InNamespace(f.namespace)))
	for _, secret := range secrets.Items {
		assert.NotContains(t, fmt.Sprintf("%s", secret.Data), "platform-secret")
	}

	f.password.Store("rotated")
	env.Edit(t, f.credentials, func() { f.credentials.Data["password"] = []byte("rotated") })
	env.Edit(t, host, func() { host.Spec.Namespaces = []string{"other"} })
	require.NoError(t, env.Delete(t.Context(), host))
	assert.Contains(t, env.AwaitReason(t, host, "InUse"), f.namespace+"/vm")
	require.True(t, f.Guest(machine.Status.ID).Running)

	require.NoError(t, env.Delete(t.Context(), machine))
	env.AwaitGone(t, machine)
	env.AwaitGone(t, host)
	assert.Zero(t, f.Guest(machine.Status.ID))
}

func TestChoiceSkipsAHostThatLacksSomethingAndNeverChanges(t *testing.T) {
	f := newFleet(t)
	a, b := f.host("a", nil), f.host("b", nil)
	f.failures.Store(a.Spec.Libvirt.URI, reconcile.Stalled(hypervisor.ReasonImageUnavailable, "no image"))
	machine := f.running("vm")
	require.Equal(t, b.Name, machine.Status.Hypervisor)

	// As after a restore of the namespace alone.
	f.failures.Clear()
	f.operator.Stop()
	env.Edit(t, b, func() { b.Spec.Cordoned = true })
	require.NoError(t, env.Delete(t.Context(), &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: testenv.OperatorNamespace, Name: "vm-" + machine.Status.ID}}))
	env.Refresh(t, machine)
	machine.Status = v1alpha1.LibvirtMachineStatus{}
	require.NoError(t, env.Status().Update(t.Context(), machine))
	f.start()
	env.AwaitReason(t, machine, "Ready")
	assert.Equal(t, b.Name, machine.Status.Hypervisor)
	f.awaitMachines(b, 1)
}

func TestRetainedVMCountsAndARestoredIdentityGrantsNothing(t *testing.T) {
	f := newFleet(t)
	host := f.host("a", oneMachine)
	first := f.running("first")
	env.Edit(t, first, func() { first.Spec.DeletionPolicy = v1alpha1.DeletionPolicyRetain })
	require.NoError(t, env.Delete(t.Context(), first))
	env.AwaitGone(t, first)

	second := &v1alpha1.LibvirtMachine{ObjectMeta: metav1.ObjectMeta{Name: "second"}}
	require.NoError(t, env.Create(t.Context(), &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Namespace: f.namespace, Name: reconcile.IdentitySecretName(second), Labels: reconcile.Labels(second)},
		StringData: map[string]string{"identity-token": f.namespace, pinKey: host.Name},
	}))
	second = f.machine("second")
	env.AwaitReason(t, second, placement.ReasonQuotaExceeded)
	assert.Zero(t, f.Guest(second.Status.ID))

	require.NoError(t, errors.Join(env.Delete(t.Context(), second), env.Delete(t.Context(), host)))
	env.AwaitGone(t, host)
}

func TestRestoredMachineMustHaveTheSpecThatItsVMWasCountedBy(t *testing.T) {
	f := newFleet(t)
	host := f.host("a", nil)
	first := f.running("first")
	identity := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: f.namespace, Name: reconcile.IdentitySecretName(first)}}
	env.Refresh(t, identity)
	f.operator.Stop()
	env.Edit(t, first, func() { first.Finalizers = nil })
	env.Edit(t, identity, func() { identity.Finalizers, identity.OwnerReferences = nil, nil })
	require.NoError(t, env.Delete(t.Context(), first))

	smaller := f.machine("first")
	env.Edit(t, smaller, func() { smaller.Spec.DomainMemory /= 2 })
	f.start()
	assert.Contains(t, env.AwaitReason(t, smaller, placement.ReasonNotAllowed), "restore the spec")
	env.Edit(t, smaller, func() { smaller.Spec.DomainMemory *= 2 })
	env.AwaitReason(t, smaller, "Ready")
	assert.Equal(t, first.Status.ID, smaller.Status.ID)
	f.awaitMachines(host, 1)
}

func TestIdleMachinesCostOneCensusAndAreWokenByIt(t *testing.T) {
	f := newFleet(t)
	host := f.host("a", nil)
	machines := []*v1alpha1.LibvirtMachine{f.running("one"), f.running("two")}
	f.awaitMachines(host, 2)
	testenv.Eventually(t, func(c *assert.CollectT) {
		calls, writes, censuses := f.calls.Load(), f.operator.Writes(), f.censuses.Load()
		testenv.Eventually(t, func(c *assert.CollectT) { assert.Greater(c, f.censuses.Load(), censuses+3) })
		assert.Equal(c, []int64{calls, writes}, []int64{f.calls.Load(), f.operator.Writes()})
	})
	for _, running := range []bool{false, true} {
		f.Edit(machines[0].Status.ID, func(g *hypervisortest.Guest) { g.Running = running })
		env.AwaitReason(t, machines[0], map[bool]string{false: reasonNotRunning, true: "Ready"}[running])
	}
	require.NoError(t, env.Delete(t.Context(), f.credentials))
	env.AwaitReason(t, machines[1], reasonSecretMissing)
}
