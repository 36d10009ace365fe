package datastore

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
	"github.com/slipway-dev/slipway/internal/datastore/datastoretest"
	"github.com/slipway-dev/slipway/internal/datastore/etcd/etcdtest"
	"github.com/slipway-dev/slipway/internal/datastore/managed"
	"github.com/slipway-dev/slipway/internal/datastore/pool"
	"github.com/slipway-dev/slipway/internal/pki"
	"github.com/slipway-dev/slipway/internal/reconcile"
	"github.com/slipway-dev/slipway/tests/testenv"
)

func createManaged(t *testing.T, name string, spec *v1alpha1.ManagedEtcd) managed.Cluster {
	t.Helper()
	store := &v1alpha1.DataStore{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: v1alpha1.DataStoreSpec{Driver: v1alpha1.DriverEtcd, Managed: spec}}
	create(t, store)
	return managed.Cluster{Store: store, Namespace: testenv.OperatorNamespace}
}

func startManaged(t *testing.T, name, data string) (managed.Cluster, *pod) {
	t.Helper()
	cluster := createManaged(t, name, &v1alpha1.ManagedEtcd{Members: 1})
	pod := runPod(t, cluster, data)
	env.AwaitReason(t, cluster.Store, "Ready")
	return cluster, pod
}

func TestManagedDefaults(t *testing.T) {
	startOperator(t, time.Now())
	cluster := createManaged(t, "plain", nil)
	assert.Contains(t, env.AwaitReason(t, cluster.Store, reasonMembersNotReady), "StatefulSet slipway-system/etcd-plain")
	set := child(t, cluster.Name(), &appsv1.StatefulSet{})
	assert.EqualValues(t, 3, *set.Spec.Replicas)
	assert.Equal(t, "etcd-plain-2", child(t, "etcd-plain-2", &corev1.Service{}).Spec.Selector[appsv1.StatefulSetPodNameLabel])

	restricted := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{
		GenerateName: "restricted-", Labels: map[string]string{"pod-security.kubernetes.io/enforce": "restricted"},
	}}
	create(t, restricted)
	member := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: restricted.Name, Name: "member"}, Spec: set.Spec.Template.Spec}
	member.Spec.Volumes = append(member.Spec.Volumes, corev1.Volume{Name: "data"})
	require.NoError(t, env.Create(t.Context(), member, client.DryRunAll))
}

func TestTenantCertificateIsNoMembers(t *testing.T) {
	operator := startOperator(t, time.Now())
	cluster, pod := startManaged(t, "guarded", t.TempDir())
	access := datastoretest.Admit(t, operator.connect(t, cluster.Store), datastoretest.NewClaim())
	assert.Equal(t, []string{"etcd-guarded-0.slipway-system.svc:2379"}, access.Endpoints)

	mounted := child(t, cluster.MemberSecretName(), &corev1.Secret{}).Data
	assert.NotContains(t, mounted, "ca.key")
	askPeer := func(pair pki.Pair) error {
		config := etcdtest.TLS(t, mounted["peer-ca.crt"], pair)
		config.ServerName = "etcd-guarded-0.slipway-system.svc"
		config.GetClientCertificate = func(*tls.CertificateRequestInfo) (*tls.Certificate, error) { return &config.Certificates[0], nil }
		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, "https://"+pod.peering+"/version", nil)
		require.NoError(t, err)
		response, err := (&http.Transport{TLSClientConfig: config, DisableKeepAlives: true}).RoundTrip(request)
		if err != nil {
			return err
		}
		return response.Body.Close()
	}
	require.NoError(t, askPeer(pki.Pair{Cert: mounted["peer.crt"], Key: mounted["peer.key"]}))
	require.Error(t, askPeer(access.Client))

	asTenant := etcdtest.TLS(t, access.CA, access.Client)
	_, err := asTenant.Certificates[0].Leaf.Verify(x509.VerifyOptions{Roots: asTenant.RootCAs})
	require.ErrorContains(t, err, "incompatible key usage", "it cannot serve")
}

func TestRenewalRestartsNothing(t *testing.T) {
	operator := startOperator(t, time.Now().Add(pki.RenewBefore/2-pki.LeafLifetime))
	cluster, pod := startManaged(t, "renewed", t.TempDir())
	before := child(t, cluster.AdminSecretName(), &corev1.Secret{})

	operator.clock.SetTime(time.Now())
	nudge(t, cluster.Store)
	var admin map[string][]byte
	testenv.Eventually(t, func(c *assert.CollectT) {
		admin = child(t, cluster.AdminSecretName(), &corev1.Secret{}).Data
		require.NotEqual(c, before.Data["tls.crt"], admin["tls.crt"])
	})
	pod.syncSecret(t)
	dialer := tls.Dialer{Config: etcdtest.TLS(t, admin["ca.crt"], pki.Pair{Cert: admin["tls.crt"], Key: admin["tls.key"]})}
	connection, err := dialer.DialContext(t.Context(), "tcp", pod.client)
	require.NoError(t, err)
	defer connection.Close()
	assert.WithinDuration(t, time.Now().Add(pki.LeafLifetime), connection.(*tls.Conn).ConnectionState().PeerCertificates[0].NotAfter, time.Hour)
	assert.EqualValues(t, 1, child(t, cluster.Name(), &appsv1.StatefulSet{}).Generation)
}

func TestNewOperatorWritesNothing(t *testing.T) {
	first := startOperator(t, time.Now())
	cluster, _ := startManaged(t, "steady", t.TempDir())
	first.Stop()

	second := startOperator(t, time.Now())
	env.Edit(t, cluster.Store, func() { cluster.Store.Spec.DeletionProtection = true })
	env.AwaitReason(t, cluster.Store, "Ready")
	assert.EqualValues(t, 1, second.Writes(), "the status, for the new generation")

	set := child(t, cluster.Name(), &appsv1.StatefulSet{})
	env.Edit(t, set, func() { set.Spec.Template.Spec.Containers[0].Image = "registry.k8s.io/etcd:older" })
	env.Edit(t, cluster.Store, func() { cluster.Store.Spec.Managed.Quota = new(resource.MustParse("1Gi")) })
	testenv.Eventually(t, func(c *assert.CollectT) {
		env.Refresh(t, set)
		require.Contains(c, set.Spec.Template.Spec.Containers[0].Args, "--quota-backend-bytes=1073741824")
	})
	assert.Equal(t, "registry.k8s.io/etcd:older", set.Spec.Template.Spec.Containers[0].Image)
}

func TestLostAuthorityIsNotRemade(t *testing.T) {
	operator := startOperator(t, time.Now())
	cluster, _ := startManaged(t, "lost", t.TempDir())
	leaf := child(t, cluster.MemberSecretName(), &corev1.Secret{})
	require.NoError(t, env.Delete(t.Context(), leaf))
	assert.Equal(t, leaf.Data["ca.crt"], child(t, leaf.Name, &corev1.Secret{}).Data["ca.crt"], "a lost leaf is reissued")

	authorities := child(t, cluster.AuthoritiesName(), &corev1.Secret{})
	require.NoError(t, env.Delete(t.Context(), authorities))
	assert.Contains(t, env.AwaitReason(t, cluster.Store, reasonAuthorityLost), authorities.Name)
	connection, err := operator.stores.Refresh(t.Context(), cluster.Store)
	require.NoError(t, err)
	_, err = connection.Health(t.Context())
	require.NoError(t, err, "the store runs on, and can be maintained")

	authorities.ResourceVersion = ""
	create(t, authorities)
	env.AwaitReason(t, cluster.Store, "Ready")
}

func TestDataOutlivesTheStore(t *testing.T) {
	operator, data, claim := startOperator(t, time.Now()), t.TempDir(), datastoretest.NewClaim()
	cluster, pod := startManaged(t, "again", data)
	bindVolume(t, cluster)
	access := datastoretest.Admit(t, operator.connect(t, cluster.Store), claim)
	deleteStore(t, cluster)
	pod.Stop()

	cluster = createManaged(t, "again", nil)
	assert.Contains(t, env.AwaitReason(t, cluster.Store, reasonMembersDiffer), "set it to 1")
	assert.EqualValues(t, 1, cluster.Store.Status.Managed.Members)
	env.AwaitGone(t, &appsv1.StatefulSet{ObjectMeta: metav1.ObjectMeta{Namespace: cluster.Namespace, Name: cluster.Name()}})

	env.Edit(t, cluster.Store, func() { cluster.Store.Spec.Managed = &v1alpha1.ManagedEtcd{Members: 1} })
	pod = runPod(t, cluster, data)
	env.AwaitReason(t, cluster.Store, "Ready")
	access.Endpoints = []string{pod.client}
	_, err := etcdtest.Client(t, access).Put(t.Context(), "/"+claim.Schema+"/key", "value")
	require.NoError(t, err, "the tenant's user and certificate still work")

	deleteStore(t, cluster)
	require.NoError(t, env.Delete(t.Context(), child(t, cluster.AuthoritiesName(), &corev1.Secret{})))
	env.AwaitReason(t, createManaged(t, "again", &v1alpha1.ManagedEtcd{Members: 1}).Store, reasonAuthorityLost)
}

func TestAnOperatorInAnotherNamespaceStartsNoSecondCluster(t *testing.T) {
	first := startOperator(t, time.Now())
	cluster := createManaged(t, "settled", nil)
	env.AwaitReason(t, cluster.Store, reasonMembersNotReady)
	first.Stop()

	elsewhere := env.Namespace(t)
	env.Start(t, func(ctx context.Context, mgr ctrl.Manager, c *reconcile.Client) error {
		stores := pool.New(c.In(elsewhere))
		stores.Dial = dialLoopback
		return Setup(ctx, mgr, c.In(elsewhere), stores)
	})
	assert.Contains(t, env.AwaitReason(t, cluster.Store, reasonMembersElsewhere), "run Slipway in slipway-system alone")
	var sets appsv1.StatefulSetList
	require.NoError(t, env.List(t.Context(), &sets, client.InNamespace(elsewhere)))
	assert.Empty(t, sets.Items)
}

func TestSomeoneElsesVolumeIsNotMounted(t *testing.T) {
	startOperator(t, time.Now())
	create(t, &volume{
		ObjectMeta: metav1.ObjectMeta{Namespace: testenv.OperatorNamespace, Name: "data-etcd-taken-1"},
		Spec: corev1.PersistentVolumeClaimSpec{
			AccessModes: []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce},
			Resources:   corev1.VolumeResourceRequirements{Requests: corev1.ResourceList{corev1.ResourceStorage: resource.MustParse("1Gi")}},
		},
	})
	assert.Contains(t, env.AwaitReason(t, createManaged(t, "taken", nil).Store, reconcile.ReasonNotOwned), "data-etcd-taken-1")
}
