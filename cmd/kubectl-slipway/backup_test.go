package main

import (
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
	"github.com/slipway-dev/slipway/internal/backup"
	"github.com/slipway-dev/slipway/internal/bucket"
	"github.com/slipway-dev/slipway/internal/controlplane"
	"github.com/slipway-dev/slipway/internal/datastore"
	"github.com/slipway-dev/slipway/internal/reconcile"
	"github.com/slipway-dev/slipway/tests/s3/s3test"
	"github.com/slipway-dev/slipway/tests/testenv"
)

// keygen returns the files of a new private and public key.
func (u *user) keygen() (private, public string) {
	private, public = filepath.Join(u.TempDir(), "backup.key"), filepath.Join(u.TempDir(), "backup.pub")
	require.NoError(u, os.WriteFile(public, []byte(u.run("backup keygen "+private)), 0o600))
	return private, public
}

func TestBackupCreateAndNowWaitForTheirOwnBackup(t *testing.T) {
	u := newUser(t)
	private, public := u.keygen()
	u.fails("backup keygen "+private, "exists, and backups may need it")
	const create = "backup create demo --to s3://backups/demo/ --endpoint s3.example.com --credentials s3 --schedule @daily --keep 3 --recipient "
	u.fails(create+private, "it is a private key")
	u.fails(create+public, "has no TenantControlPlane demo")
	assert.Contains(t, u.run(create+public+" --dry-run"), "kind: TenantBackup")

	u.tenant("demo", corev1.ServiceTypeClusterIP)
	b := &v1alpha1.TenantBackup{ObjectMeta: u.named("demo")}
	store := func(i *invocation, path string) {
		b.Status.Backups = []v1alpha1.StoredBackup{{Path: path, Time: metav1.Now(), SHA256: "digest"}}
		b.Status.LastRequest = b.Annotations[v1alpha1.BackupNowAnnotation]
		require.NoError(t, env.Status().Update(t.Context(), b))
		require.NoError(t, i.wait())
		assert.Equal(t, "s3://backups/"+path+"\n", i.out.String())
	}
	creating := u.start(create + public)
	creating.errOut.await(t, "TenantBackup/demo")
	env.Refresh(t, b)
	assert.Equal(t, []string{"demo", "@daily"}, []string{b.Spec.S3.Path, b.Spec.Schedule})
	assert.Equal(t, int32(3), b.Spec.Retention.KeepLast)
	store(creating, "first")

	u.report(b, reconcile.Stalled("StorageRefused", "an earlier refusal"))
	asking := u.start("backup now tenantbackup/demo")
	asking.errOut.await(t, "an earlier refusal")
	u.report(b, nil)
	store(asking, "second")
	assert.Regexp(t, `s3://backups/second .* digest`, u.run("backup list demo"))
}

func TestRestoreAppliesOnlyAnAuthenticSpecAndTakesTheKeyBack(t *testing.T) {
	u, server := newUser(t), s3test.Start(t)
	private, public := u.keygen()
	secret, location := server.Secret(u.namespace), server.Location("")
	require.NoError(t, env.Create(t.Context(), secret))
	location.Endpoint = server.URL()
	target, err := bucket.Open(location, secret.Data, bucket.Direct)
	require.NoError(t, err)
	texts, err := readRecipients([]string{public})
	require.NoError(t, err)
	recipients, err := backup.ParseRecipients(texts)
	require.NoError(t, err)
	ca, err := controlplane.NewRoot(controlplane.CA, time.Now())
	require.NoError(t, err)
	manifest := backup.Manifest{Name: "a" + backup.Suffix, Keys: controlplane.Secrets{controlplane.CA: ca},
		Spec: json.RawMessage(`{"kubernetes": {"version": "v1.33.4"}, "dataStoreSchema": "shop", "networkProfile": {"address": "192.0.2.1"}}`)}
	require.NoError(t, target.Put(t.Context(), "demo/"+manifest.Name, "", func(w io.Writer) error {
		_, err := backup.Write(w, recipients, manifest, func(func(datastore.Record) error) (int64, error) { return 1, nil })
		return err
	}))
	hash, err := manifest.CACertHash()
	require.NoError(t, err)

	url, flags := "s3://backups/demo/"+manifest.Name, " --endpoint "+server.URL()+" --credentials "+secret.Name
	assert.Regexp(t, url+" .* unknown", u.run("backup list s3://backups/demo/"+flags))
	flags += " --key-file " + private
	assert.Regexp(t, "Authentic: +unknown", u.run("backup verify "+url+flags))
	assert.Regexp(t, "Authentic: +yes", u.run("backup verify "+url+flags+" --ca-cert-hash "+strings.ToUpper(hash)))

	restore := "restore demo --from " + url + flags
	u.fails(restore, "give --ca-cert-hash or --sha256")
	u.fails(restore+" --ca-cert-hash "+strings.Repeat("0", 64), "its CA is not")
	restore += " --ca-cert-hash " + hash
	var printed v1alpha1.TenantControlPlane
	require.NoError(t, yaml.Unmarshal([]byte(u.run(restore+" --dry-run --new-keys")), &printed))
	assert.Equal(t, []string{"v1.33.4", "", ""}, []string{printed.Spec.Kubernetes.Version, printed.Spec.DataStoreSchema, printed.Spec.NetworkProfile.Address})

	tenant := &v1alpha1.TenantControlPlane{ObjectMeta: u.named("demo")}
	end := func(i *invocation, reason string) {
		i.errOut.await(t, "waiting for the operator")
		u.report(tenant, nil)
		key := &corev1.Secret{ObjectMeta: u.named(tenant.Spec.Restore.KeySecretRef.Name)}
		env.Refresh(t, key)
		reconcile.SetCondition(tenant, string(v1alpha1.OperationRestore), metav1.ConditionFalse, reason, "the outcome")
		require.NoError(t, env.Status().Update(t.Context(), tenant))
		env.AwaitGone(t, key)
		testenv.Eventually(t, func(c *assert.CollectT) {
			tenant = &v1alpha1.TenantControlPlane{ObjectMeta: u.named("demo")}
			require.NoError(c, env.Get(t.Context(), client.ObjectKeyFromObject(tenant), tenant))
			assert.Nil(c, tenant.Spec.Restore)
		})
	}
	creating := u.start(restore)
	end(creating, v1alpha1.ReasonCompleted)
	assert.Equal(t, "192.0.2.1", tenant.Spec.NetworkProfile.Address)
	u.report(tenant, nil)
	require.NoError(t, creating.wait())

	u.fails(restore, "give --replace")
	replacing := u.start(restore + " --replace")
	end(replacing, v1alpha1.ReasonAborted)
	assert.ErrorContains(t, replacing.wait(), "refused, and changed nothing: the outcome")
}
