package main

import (
	"context"
	"log"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/rand"
	"k8s.io/apimachinery/pkg/util/wait"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
	"github.com/slipway-dev/slipway/internal/controlplane"
	"github.com/slipway-dev/slipway/internal/reconcile"
)

const (
	version      = "v1.34.3"
	pollInterval = 50 * time.Millisecond
	patience     = 5 * time.Minute
)

// lab is the management cluster, with a namespace for the benchmark.
type lab struct {
	client.Client
	// name is that of the operator whose kinds the client sends.
	name string
	// store and probes go into each tenant.
	store  string
	probes v1alpha1.ComponentProbes

	namespace *corev1.Namespace
	meter     *meter
	// stores are those beside the default one.
	stores []*v1alpha1.DataStore
}

func enterLab(ctx context.Context) (*lab, error) {
	return enter(ctx, reconcile.Scheme, v1alpha1.ManagedBy)
}

func enter(ctx context.Context, scheme *runtime.Scheme, operator string) (*lab, error) {
	config, err := ctrl.GetConfig()
	if err != nil {
		return nil, err
	}
	c, err := client.New(config, client.Options{Scheme: scheme})
	if err != nil {
		return nil, err
	}
	meter, err := newMeter(ctx, c, operator)
	if err != nil {
		return nil, err
	}
	namespace := &corev1.Namespace{}
	namespace.GenerateName = "bench-"
	return &lab{Client: c, name: operator, store: v1alpha1.DefaultDataStore, namespace: namespace, meter: meter}, c.Create(ctx, namespace)
}

func (l *lab) leave(ctx context.Context) {
	l.removeStores(ctx)
	if err := l.Delete(ctx, l.namespace); err != nil {
		log.Print(err)
	}
}

func (l *lab) tenant(name string, replicas int32) *v1alpha1.TenantControlPlane {
	tenant := &v1alpha1.TenantControlPlane{}
	tenant.Namespace, tenant.Name = l.namespace.Name, name
	tenant.Spec.Kubernetes.Version = version
	tenant.Spec.DataStore = l.store
	tenant.Spec.ControlPlane.Deployment.Replicas, tenant.Spec.ControlPlane.Deployment.Probes = &replicas, l.probes
	// These are Slipway's defaults, and a peer may require them.
	tenant.Spec.NetworkProfile.Port = controlplane.SecurePort
	tenant.Spec.ControlPlane.Service.ServiceType = corev1.ServiceTypeClusterIP
	tenant.Spec.Kubernetes.Kubelet.PreferredAddressTypes = []corev1.NodeAddressType{corev1.NodeInternalIP, corev1.NodeExternalIP, corev1.NodeHostName}
	tenant.Spec.Addons = v1alpha1.AddonsSpec{CoreDNS: &v1alpha1.Addon{}, KubeProxy: &v1alpha1.KubeProxy{}}
	return tenant
}

func uniqueName() string { return "t-" + rand.String(8) }

// awaitReady goes by the phase, because a peer may have no conditions.
func (l *lab) awaitReady(ctx context.Context, tenant *v1alpha1.TenantControlPlane) error {
	return l.await(ctx, tenant.Name, tenant, func() bool {
		status := &tenant.Status
		return status.Kubernetes.Version == v1alpha1.KubernetesVersion{Version: tenant.Spec.Kubernetes.Version, Status: v1alpha1.PhaseReady} &&
			(status.IsReady() || len(status.Conditions) == 0)
	})
}

// await polls until the object of this name exists and done is true of it.
func (l *lab) await(ctx context.Context, name string, obj client.Object, done func() bool) error {
	return poll(ctx, func(ctx context.Context) (bool, error) {
		err := l.Get(ctx, client.ObjectKey{Namespace: l.namespace.Name, Name: name}, obj)
		return err == nil && done(), client.IgnoreNotFound(err)
	})
}

// remove deletes tenants, and returns how long they took to go. It then waits for their pods, so
// that the next measurement has the machine to itself.
func (l *lab) remove(ctx context.Context, tenants ...*v1alpha1.TenantControlPlane) (time.Duration, error) {
	start := time.Now()
	for _, tenant := range tenants {
		if err := l.Delete(ctx, tenant); err != nil {
			return 0, err
		}
	}
	for _, tenant := range tenants {
		if err := poll(ctx, func(ctx context.Context) (bool, error) {
			err := l.Get(ctx, client.ObjectKeyFromObject(tenant), tenant)
			return apierrors.IsNotFound(err), client.IgnoreNotFound(err)
		}); err != nil {
			return 0, err
		}
	}
	took := time.Since(start)
	return took, l.awaitPods(ctx, 0)
}

func (l *lab) awaitPods(ctx context.Context, count int) error {
	return poll(ctx, func(ctx context.Context) (bool, error) {
		var pods corev1.PodList
		err := l.List(ctx, &pods, client.InNamespace(l.namespace.Name))
		return len(pods.Items) == count, err
	})
}

func poll(ctx context.Context, done wait.ConditionWithContextFunc) error {
	return wait.PollUntilContextTimeout(ctx, pollInterval, patience, true, done)
}
