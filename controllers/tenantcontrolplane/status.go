package tenantcontrolplane

import (
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
	"github.com/slipway-dev/slipway/internal/controlplane"
	"github.com/slipway-dev/slipway/internal/reconcile"
	"github.com/slipway-dev/slipway/internal/tenantapi"
	"github.com/slipway-dev/slipway/internal/workload"
)

func phaseOf(tenant *v1alpha1.TenantControlPlane, deployment *appsv1.Deployment, health tenantapi.Health) v1alpha1.Phase {
	serving := health == tenantapi.Answering && !noReadyPod(deployment)
	switch {
	case meta.IsStatusConditionTrue(tenant.Status.Conditions, string(v1alpha1.OperationMigration)):
		return v1alpha1.PhaseMigrating
	case asleep(tenant):
		return v1alpha1.PhaseSleeping
	// A pod can be ready a moment before the operator's probe says so.
	case !hasRun(tenant), !serving && tenant.Status.Kubernetes.Version.Status == v1alpha1.PhaseProvisioning:
		return v1alpha1.PhaseProvisioning
	case !serving:
		return v1alpha1.PhaseNotReady
	case meta.IsStatusConditionTrue(tenant.Status.Conditions, string(v1alpha1.OperationRotation)):
		return v1alpha1.PhaseRotating
	case tenant.Status.Addons.WritePermissions.Enabled, atHardLimit(tenant):
		return v1alpha1.PhaseWriteLimited
	case tenant.Status.Kubernetes.Version.Version != tenant.Spec.Kubernetes.Version:
		return v1alpha1.PhaseUpgrading
	case workload.RolledOut(deployment):
		return v1alpha1.PhaseReady
	}
	return v1alpha1.PhaseUnknown
}

func asleep(tenant *v1alpha1.TenantControlPlane) bool {
	return ptr.Equal(tenant.Spec.ControlPlane.Deployment.Replicas, new(int32(0)))
}

func hasRun(tenant *v1alpha1.TenantControlPlane) bool {
	return tenant.Status.Kubernetes.Version.Version != ""
}

func noReadyPod(deployment *appsv1.Deployment) bool {
	return deployment == nil || deployment.Status.ReadyReplicas == 0
}

// recordDeployment mirrors the Deployment's status. It skips the small steps of pods that are
// starting, each of which would cost a write.
func recordDeployment(tenant *v1alpha1.TenantControlPlane, deployment *appsv1.Deployment) {
	status := &tenant.Status.Kubernetes.Deployment
	switch {
	case deployment == nil:
		*status = v1alpha1.KubernetesDeploymentStatus{}
	case status.Name != "" && equality.Semantic.DeepEqual(status.DeploymentStatus, v1alpha1.DeploymentStatus(deployment.Status)):
	case noReadyPod(deployment) && status.ReadyReplicas == 0 && !asleep(tenant) && time.Since(status.LastUpdate.Time) < startingGrace:
	default:
		*status = v1alpha1.KubernetesDeploymentStatus{
			DeploymentStatus: v1alpha1.DeploymentStatus(deployment.Status),
			Selector:         reconcile.Labels(tenant).String(),
			Name:             deployment.Name,
			Namespace:        deployment.Namespace,
			LastUpdate:       metav1.Now(),
		}
	}
}

func recordSecret(status *v1alpha1.TenantControlPlaneStatus, role controlplane.SecretRole, secret *corev1.Secret) {
	certificates := &status.Certificates
	entry := map[controlplane.SecretRole]*v1alpha1.SecretStatus{
		controlplane.CA:                          &certificates.CA,
		controlplane.FrontProxyCA:                &certificates.FrontProxyCA,
		controlplane.ServiceAccountKey:           &certificates.SA,
		controlplane.EncryptionKey:               &certificates.Encryption,
		controlplane.APIServerCert:               &certificates.APIServer,
		controlplane.KubeletClientCert:           &certificates.APIServerKubeletClient,
		controlplane.FrontProxyClientCert:        &certificates.FrontProxyClient,
		controlplane.AdminKubeconfig:             &status.KubeConfig.Admin,
		controlplane.ControllerManagerKubeconfig: &status.KubeConfig.ControllerManager,
		controlplane.SchedulerKubeconfig:         &status.KubeConfig.Scheduler,
		controlplane.KonnectivityCert:            &status.Addons.Konnectivity.Certificate,
		controlplane.KonnectivityKubeconfig:      &status.Addons.Konnectivity.Kubeconfig,
		controlplane.DataStoreConfig:             &status.Storage.Config,
		controlplane.DataStoreCert:               &status.Storage.Certificate,
	}[role]
	entry.SecretName = secret.Name
	revise(&entry.Revision, reconcile.Checksum(secret.Data))
	if role == controlplane.DataStoreCert {
		certificates.ETCD = &v1alpha1.ETCDCertificatesStatus{APIServer: *entry, CA: *entry}
	}
}

func recordAddon(status *v1alpha1.AddonStatus, enabled bool, checksum string) {
	if status.Enabled = enabled; enabled {
		revise(&status.Revision, checksum)
	} else {
		status.Revision = v1alpha1.Revision{}
	}
}

func revise(revision *v1alpha1.Revision, checksum string) {
	if revision.Checksum != checksum {
		*revision = v1alpha1.Revision{Checksum: checksum, LastUpdate: metav1.Now()}
	}
}
