package datastore

import (
	"errors"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.etcd.io/etcd/api/v3/v3rpc/rpctypes"
	clientv3 "go.etcd.io/etcd/client/v3"
	"go.uber.org/zap"
	appsv1 "k8s.io/api/apps/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
	"github.com/slipway-dev/slipway/internal/datastore/datastoretest"
	"github.com/slipway-dev/slipway/internal/datastore/etcd/etcdtest"
	"github.com/slipway-dev/slipway/tests/testenv"
)

// createFixedClass makes a class whose volumes cannot grow.
func createFixedClass(t *testing.T) *storagev1.StorageClass {
	t.Helper()
	class := &storagev1.StorageClass{ObjectMeta: metav1.ObjectMeta{GenerateName: "fixed-"}, Provisioner: "example.com/disks"}
	create(t, class)
	return class
}

func TestVolumesGrow(t *testing.T) {
	startOperator(t, time.Now())
	class := createFixedClass(t)
	cluster := createManaged(t, "growing", &v1alpha1.ManagedEtcd{Members: 1, StorageClassName: &class.Name})
	store, claim := cluster.Store, bindVolume(t, cluster)
	runPod(t, cluster, t.TempDir())

	flags := func() []string {
		set := &appsv1.StatefulSet{ObjectMeta: metav1.ObjectMeta{Namespace: cluster.Namespace, Name: cluster.Name()}}
		env.Refresh(t, set)
		return set.Spec.Template.Spec.Containers[0].Args
	}
	env.Edit(t, store, func() {
		store.Spec.Managed.VolumeSize, store.Spec.Managed.Quota = new(resource.MustParse("20Gi")), new(resource.MustParse("8Gi"))
	})
	env.AwaitReason(t, store, "Ready")
	assert.Contains(t, flags(), "--quota-backend-bytes=4294967296", "8Gi would overfill the volume")
	progress := meta.FindStatusCondition(store.Status.Conditions, v1alpha1.ConditionReconciling)
	require.NotNil(t, progress)
	assert.Contains(t, progress.Message, "back to 10Gi")

	env.Edit(t, class, func() { class.AllowVolumeExpansion = new(true) })
	testenv.Eventually(t, func(c *assert.CollectT) {
		nudge(t, store)
		require.Equal(c, "20Gi", store.Status.Managed.VolumeSize.String())
	})
	env.Refresh(t, claim)
	assert.Equal(t, "20Gi", claim.Spec.Resources.Requests.Storage().String())
	assert.Contains(t, flags(), "--quota-backend-bytes=8589934592")
}

func TestAFullStoreSaysThatItsVolumesCannotGrow(t *testing.T) {
	operator := startOperator(t, time.Now())
	cluster := createManaged(t, "cramped", &v1alpha1.ManagedEtcd{
		Members: 1, Quota: new(resource.MustParse("64Mi")), StorageClassName: &createFixedClass(t).Name,
	})
	store := cluster.Store
	bindVolume(t, cluster)
	pod := runPod(t, cluster, t.TempDir())
	env.AwaitReason(t, store, "Ready")

	claim := datastoretest.NewClaim()
	access := datastoretest.Admit(t, operator.connect(t, store), claim)
	config := etcdtest.TLS(t, access.CA, access.Client)
	config.ServerName, _, _ = strings.Cut(access.Endpoints[0], ":")
	tenant, err := clientv3.New(clientv3.Config{Endpoints: []string{pod.client}, TLS: config, Logger: zap.NewNop()})
	require.NoError(t, err)
	defer tenant.Close()
	for i := 0; !errors.Is(err, rpctypes.ErrNoSpace); i++ {
		require.NoError(t, err)
		_, err = tenant.Put(t.Context(), "/"+claim.Schema+"/"+strconv.Itoa(i), strings.Repeat("x", 1<<20))
	}
	nudge(t, store)
	assert.Contains(t, env.AwaitReason(t, store, reasonFull), "raise spec.managed.quota")

	env.Edit(t, store, func() {
		store.Spec.Managed.VolumeSize, store.Spec.Managed.Quota = new(resource.MustParse("20Gi")), new(resource.MustParse("8Gi"))
	})
	assert.Contains(t, env.AwaitReason(t, store, reasonFull), "the volumes cannot grow to 20Gi")
}
