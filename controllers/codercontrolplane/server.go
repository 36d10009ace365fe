package codercontrolplane

import (
	"cmp"
	"context"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
	"github.com/slipway-dev/slipway/internal/coder"
	"github.com/slipway-dev/slipway/internal/coder/render"
	"github.com/slipway-dev/slipway/internal/reconcile"
	"github.com/slipway-dev/slipway/internal/workload"
)

// +kubebuilder:rbac:groups=apps,resources=deployments,verbs=get;list;watch;create;patch;delete
// +kubebuilder:rbac:groups="",resources=configmaps;secrets;serviceaccounts,verbs=get;list;watch;create;patch;delete

// findServer returns the Deployment, or nil if there is none, and reports its pods.
func (c *Controller) findServer(ctx context.Context, plane *v1alpha1.CoderControlPlane) (*appsv1.Deployment, error) {
	if plane.Spec.External != nil {
		return nil, nil
	}
	deployment, err := reconcile.FindIfOwned[appsv1.Deployment](ctx, c.Client, plane, plane.Name)
	if err == nil {
		reportPods(plane, deployment)
	}
	return deployment, err
}

func reportPods(plane *v1alpha1.CoderControlPlane, deployment *appsv1.Deployment) {
	ready := ptr.Deref(deployment, appsv1.Deployment{}).Status.ReadyReplicas
	plane.Status.ReadyReplicas, plane.Status.Phase = ready, v1alpha1.CoderPhaseOf(ready > 0)
}

// applyServer brings the Deployment, and what its pods need, to the spec.
func (c *Controller) applyServer(ctx context.Context, plane *v1alpha1.CoderControlPlane, at coder.Endpoint) (*appsv1.Deployment, error) {
	if settings := plane.Spec.ServiceAccount; !settings.DisableCreate {
		account := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Name: settings.Name, Labels: settings.Labels, Annotations: settings.Annotations}}
		if _, err := reconcile.Ensure(ctx, c.Client, plane, account); err != nil {
			return nil, err
		}
	}
	defaults := render.ServerDefaults(plane, at.URL)
	if _, err := reconcile.Ensure(ctx, c.Client, plane, defaults); err != nil {
		return nil, err
	}
	certificates, err := c.readCertificates(ctx, plane)
	if err != nil {
		return nil, err
	}
	inputs := reconcile.Checksum(append(certificates, reconcile.Checksum(defaults.Data)))
	deployment, err := reconcile.Ensure(ctx, c.Client, plane, render.ServerDeployment(plane, inputs))
	if err != nil || !workload.RolledOut(deployment) {
		return deployment, err
	}
	return deployment, c.dropFormerAccounts(ctx, plane)
}

// readCertificates returns those that coderd loads once, when it starts.
func (c *Controller) readCertificates(ctx context.Context, plane *v1alpha1.CoderControlPlane) (certificates []string, err error) {
	var refs []v1alpha1.SecretKeySelector
	for _, name := range plane.Spec.TLS.SecretNames {
		refs = append(refs, v1alpha1.SecretKeySelector{Name: name, Key: corev1.TLSCertKey})
	}
	for _, ref := range append(refs, plane.Spec.Certs.Secrets...) {
		certificate, err := coder.ReadValue(ctx, c.Client, plane.Namespace, ref, "a certificate for Coder")
		if err != nil {
			return nil, err
		}
		certificates = append(certificates, certificate)
	}
	return certificates, nil
}

func (c *Controller) dropFormerAccounts(ctx context.Context, plane *v1alpha1.CoderControlPlane) error {
	accounts, err := reconcile.Owned[corev1.ServiceAccount](ctx, c.Client, plane, &corev1.ServiceAccountList{})
	for _, account := range accounts {
		if account.Name != plane.Spec.ServiceAccount.Name {
			err = cmp.Or(err, reconcile.Discard[corev1.ServiceAccount](ctx, c.Client, plane, account.Name))
		}
	}
	return err
}

func awaitPods(deployment *appsv1.Deployment) error {
	switch {
	case deployment.Status.ReadyReplicas > 0:
		return nil
	case ptr.Deref(deployment.Spec.Replicas, 1) == 0:
		return reconcile.Stalled("ScaledToZero", "spec.replicas is 0; raise it to run the server")
	}
	return reconcile.Waiting("WaitingForPods", "waiting for a ready pod of Deployment %s: %s", deployment.Name,
		cmp.Or(workload.Trouble(deployment), "if none comes, the pod's events may name a missing image or Secret, or its log a wrong CODER_PG_CONNECTION_URL"))
}
