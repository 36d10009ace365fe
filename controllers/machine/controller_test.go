package machine

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
	"github.com/slipway-dev/slipway/internal/hypervisor"
	"github.com/slipway-dev/slipway/internal/hypervisor/hypervisortest"
	"github.com/slipway-dev/slipway/internal/placement"
	"github.com/slipway-dev/slipway/internal/reconcile"
	"github.com/slipway-dev/slipway/tests/testenv"
)

var env *testenv.Env

func TestMain(m *testing.M) {
	pollInterval = 50 * time.Millisecond
	testenv.Run(m, &env)
}

// errEarlierTest is what a host answers about a machine that an earlier test left.
var errEarlierTest = reconcile.Postponed(time.Hour)

const userData = "#cloud-config\nruncmd: [date]\n"

// fixture is a namespace with a machine's Secrets, an operator, and a host that wants a password.
type fixture struct {
	*testing.T
	host     *hypervisortest.Memory[v1alpha1.LibvirtVM]
	operator *testenv.Operator
	machine  *v1alpha1.LibvirtMachine

	credentials, userData *corev1.Secret
	password              atomic.Value
	// failure is what the host answers instead of working, and calls counts what it was asked.
	failure atomic.Pointer[error]
	calls   atomic.Int64
}

func newFixture(t *testing.T) *fixture {
	namespace := env.Namespace(t)
	named := func(name string) metav1.ObjectMeta { return metav1.ObjectMeta{Namespace: namespace, Name: name} }
	f := &fixture{
		T:           t,
		credentials: &corev1.Secret{ObjectMeta: named("kvm"), Data: map[string][]byte{"password": []byte("first")}},
		userData:    &corev1.Secret{ObjectMeta: named("data"), Data: map[string][]byte{"userData": []byte(userData)}},
		machine: &v1alpha1.LibvirtMachine{ObjectMeta: named("vm"), Spec: v1alpha1.LibvirtMachineSpec{
			LibvirtVM: v1alpha1.LibvirtVM{
				URI: "qemu+ssh://ops@" + namespace + ".test/system", CredentialsSecretRef: &v1alpha1.LocalReference{Name: "kvm"},
				DomainMemory: 512, DomainVcpu: 1, Volume: v1alpha1.LibvirtVolume{BaseVolumeID: "image"},
			},
			CloudInit: &v1alpha1.LibvirtCloudInit{UserDataSecret: "data"},
		}},
	}
	f.password.Store("first")
	uri := f.machine.Spec.URI
	f.host = &hypervisortest.Memory[v1alpha1.LibvirtVM]{Gate: func(spec v1alpha1.LibvirtVM, credentials hypervisor.Credentials) error {
		if spec.URI != uri {
			return errEarlierTest
		}
		f.calls.Add(1)
		if failure := f.failure.Load(); failure != nil {
			return *failure
		}
		if string(credentials["password"]) != f.password.Load() {
			return reconcile.Stalled(hypervisor.ReasonInvalidCredentials, "wrong password")
		}
		return nil
	}}
	return f
}

func (f *fixture) start() *fixture {
	f.operator = env.Start(f.T, func(ctx context.Context, mgr ctrl.Manager, c *reconcile.Client) error {
		ledger, err := placement.NewLedger(ctx, mgr, c)
		require.NoError(f, err)
		return SetupLibvirt(mgr, c, ledger, f.host)
	})
	return f
}

func (f *fixture) apply() *fixture {
	require.NoError(f, errors.Join(env.Create(f.Context(), f.credentials), env.Create(f.Context(), f.userData), env.Create(f.Context(), f.machine)))
	return f
}

func runningMachine(t *testing.T) *fixture {
	f := newFixture(t).start().apply()
	f.await("Ready")
	return f
}

func (f *fixture) annotate(key string) {
	env.Edit(f.T, f.machine, func() { metav1.SetMetaDataAnnotation(&f.machine.ObjectMeta, key, time.Now().String()) })
}

// await asks for a pass, and waits for its outcome.
func (f *fixture) await(reason string) string {
	f.Helper()
	f.annotate("poke")
	return env.AwaitReason(f.T, f.machine, reason)
}

// awaitCall waits until a new pass has asked the host.
func (f *fixture) awaitCall() {
	before := f.calls.Load()
	f.annotate("poke")
	testenv.Eventually(f.T, func(c *assert.CollectT) { assert.Greater(c, f.calls.Load(), before) })
}

func (f *fixture) fail(err error)              { f.failure.Store(&err) }
func (f *fixture) guest() hypervisortest.Guest { return f.host.Guest(f.machine.Status.ID) }
func (f *fixture) delete()                     { require.NoError(f, env.Delete(f.Context(), f.machine)) }

func TestLife(t *testing.T) {
	f := runningMachine(t)
	status := f.machine.Status
	assert.Equal(t, hypervisortest.Guest{Disk: true, Defined: true, Running: true, UserData: []byte(userData)}, f.guest())
	assert.Equal(t, "vm-"+status.ID, status.InstanceID)
	assert.Equal(t, status.ID, strings.NewReplacer("libvirt://", "", "-", "").Replace(f.machine.Spec.ProviderID))
	assert.Equal(t, "Running", status.InstanceState)
	assert.Equal(t, []corev1.NodeAddress{{Type: corev1.NodeInternalIP, Address: "192.0.2.10"}}, status.Addresses)
	assert.True(t, status.IsCreated() && status.SeedPresent)

	require.NoError(t, env.Delete(t.Context(), f.userData))
	f.annotate(v1alpha1.BootstrappedAnnotation)
	testenv.Eventually(t, func(c *assert.CollectT) {
		env.Refresh(t, f.machine)
		assert.False(c, f.machine.Status.SeedPresent)
	})
	assert.Nil(t, f.guest().UserData)

	writes := f.operator.Writes()
	f.awaitCall()
	f.awaitCall()
	f.fail(reconcile.Postponed(time.Hour))
	f.awaitCall()
	f.awaitCall()
	assert.Equal(t, writes, f.operator.Writes(), "neither an idle pass nor a postponed one writes")

	f.failure.Store(nil)
	f.delete()
	env.AwaitGone(t, f.machine)
	assert.Zero(t, f.guest())
}

func TestWhatIsMissingClearsByItself(t *testing.T) {
	f := newFixture(t).start()
	require.NoError(t, env.Create(t.Context(), f.machine))
	assert.Contains(t, f.await(reasonSecretMissing), "Secret kvm")

	f.userData.Data["userData"] = nil
	require.NoError(t, errors.Join(env.Create(t.Context(), f.credentials), env.Create(t.Context(), f.userData)))
	assert.Contains(t, f.await(reasonInvalidUserData), "key userData of Secret data")

	f.fail(reconcile.Stalled(hypervisor.ReasonImageUnavailable, "no image"))
	env.Edit(t, f.userData, func() { f.userData.Data = map[string][]byte{"userData": []byte(userData)} })
	f.await(hypervisor.ReasonImageUnavailable)
	assert.Empty(t, f.machine.Status.ID, "the spec can still be corrected")
	assert.False(t, f.machine.Status.IsCreated())

	f.failure.Store(nil)
	f.await("Ready")
}

func TestSSHAccessNeedsTheUsersKeysAndIgnitionItsJSON(t *testing.T) {
	f := newFixture(t)
	f.machine.Spec.CloudInit.SSHAccess = true
	assert.Contains(t, f.start().apply().await(reasonInvalidUserData), "key authorized_keys")

	env.Edit(t, f.machine, func() {
		f.machine.Spec.CloudInit, f.machine.Spec.Ignition = nil, &v1alpha1.LibvirtIgnition{UserDataSecret: "data"}
	})
	assert.Contains(t, f.await(reasonInvalidUserData), "ignition.version")
	const config = `{"ignition":{"version":"3.3.0"}}`
	env.Edit(t, f.userData, func() { f.userData.Data["userData"] = []byte("\ufeff" + config + "\r\n") })
	f.await("Ready")
	assert.JSONEq(t, config, string(f.guest().UserData))
}

func TestMachineThatNeverReachedItsHostGoesAtOnce(t *testing.T) {
	f := newFixture(t)
	f.fail(reconcile.Waiting(hypervisor.ReasonUnreachable, "no answer"))
	f.start().apply().await(hypervisor.ReasonUnreachable)
	f.delete()
	env.AwaitGone(t, f.machine)
}

func TestRestartResumesAHalfMadeVM(t *testing.T) {
	f := newFixture(t)
	f.host.Async = true
	f.start().apply().await(hypervisor.ReasonInProgress)
	f.operator.Stop()
	id := f.machine.Status.ID
	f.host.Async = false
	f.start().await("Ready")
	assert.Equal(t, id, f.machine.Status.ID)
	assert.True(t, f.guest().Running)
}

func TestVMIsNeitherRestartedNorRemade(t *testing.T) {
	f := runningMachine(t)
	f.host.Edit(f.machine.Status.ID, func(g *hypervisortest.Guest) { g.Running = false })
	assert.Contains(t, f.await(reasonNotRunning), "Shutoff")
	assert.Empty(t, f.machine.Status.Addresses)

	f.host.Edit(f.machine.Status.ID, func(g *hypervisortest.Guest) { *g = hypervisortest.Guest{} })
	f.await(reasonVMLost)
	assert.Zero(t, f.guest())
}

func TestLostStatusFindsTheSameVM(t *testing.T) {
	f := runningMachine(t)
	before := f.machine.Status.InstanceID
	f.operator.Stop()
	require.NoError(t, env.Delete(t.Context(), f.userData))
	env.Refresh(t, f.machine)
	f.machine.Status = v1alpha1.LibvirtMachineStatus{}
	require.NoError(t, env.Status().Update(t.Context(), f.machine))
	f.start().await("Ready")
	assert.Equal(t, before, f.machine.Status.InstanceID)
}

func TestDeletionWaitsForTheHostAndOutlivesTheSecrets(t *testing.T) {
	f := runningMachine(t)
	f.password.Store("second")
	f.await(hypervisor.ReasonInvalidCredentials)
	env.Edit(t, f.credentials, func() { f.credentials.Data["password"] = []byte("second") })
	f.await("Ready")

	f.fail(reconcile.Waiting(hypervisor.ReasonUnreachable, "no answer"))
	require.NoError(t, env.DeleteAllOf(t.Context(), &corev1.Secret{}, client.InNamespace(f.machine.Namespace)))
	f.delete()
	assert.Contains(t, f.await(hypervisor.ReasonUnreachable), "Retain")
	assert.True(t, f.guest().Running)

	f.failure.Store(nil)
	_ = env.Patch(t.Context(), f.machine.DeepCopy(), client.RawPatch("application/merge-patch+json", []byte(`{"metadata":{"annotations":null}}`)))
	env.AwaitGone(t, f.machine)
	assert.Zero(t, f.guest())
}

func TestRetainLeavesTheVM(t *testing.T) {
	f := runningMachine(t)
	env.Edit(t, f.machine, func() { f.machine.Spec.DeletionPolicy = v1alpha1.DeletionPolicyRetain })
	f.delete()
	env.AwaitGone(t, f.machine)
	assert.True(t, f.guest().Running)
	env.Refresh(t, &corev1.Secret{ObjectMeta: metav1.ObjectMeta{
		Namespace: testenv.OperatorNamespace, Name: reconcile.RetainedSecretName(f.machine.Status.ID),
	}})
}
