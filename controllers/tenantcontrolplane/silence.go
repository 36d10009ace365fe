package tenantcontrolplane

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
	"github.com/slipway-dev/slipway/internal/controlplane"
	"github.com/slipway-dev/slipway/internal/reconcile"
	"github.com/slipway-dev/slipway/internal/workload"
)

const (
	// startingGrace is how long a new Deployment is simply starting, and its pods not worth a look.
	startingGrace    = 10 * time.Second
	slowStartRecheck = 30 * time.Second
)

// +kubebuilder:rbac:groups="",resources=pods,verbs=list

// explainSilence says why a tenant is not Ready, naming the deepest cause that it can see.
func (c *Controller) explainSilence(ctx context.Context, plan controlplane.Plan, seen *observed) error {
	tenant := plan.Tenant
	if err := reachable(tenant.CurrentDataStore(), seen.store); err != nil {
		return err
	}
	var pods []corev1.Pod
	age := time.Since(seen.deployment.CreationTimestamp.Time)
	if age > startingGrace || hasRun(tenant) {
		err := c.checkDataPresent(ctx, tenant, plan.Storage.Claim)
		if err == nil {
			pods, err = c.Client.LivePods(ctx, tenant)
		}
		if err != nil {
			return err
		}
	}
	if noReadyPod(seen.deployment) {
		waiting := reconcile.Waiting("WaitingForPods", "no pod of Deployment %s is ready%s", tenant.Name, cmp.Or(troubleClause(seen.deployment, pods), " yet"))
		if !hasRun(tenant) && age > startingGrace {
			// A watch reports the first ready pod. Looking again only keeps the message fresh.
			return waiting.RecheckAfter(min(age, slowStartRecheck))
		}
		return waiting
	}
	return reconcile.Waiting("NotAnswering", "the pods are ready, but the API server does not answer its administrator through Service %s; "+
		"if that lasts, see the pods' logs, and allow the operator in any NetworkPolicy", tenant.Name)
}

// rolloutProgress says what a rollout waits for. Old pods keep the tenant Ready while new ones fail,
// so nothing else would tell of those.
func (c *Controller) rolloutProgress(ctx context.Context, tenant *v1alpha1.TenantControlPlane, deployment *appsv1.Deployment) string {
	if workload.RolledOut(deployment) {
		return ""
	}
	var pods []corev1.Pod
	if time.Since(tenant.Status.Kubernetes.Deployment.LastUpdate.Time) > startingGrace {
		// The message is true without them.
		pods, _ = c.Client.LivePods(ctx, tenant)
	}
	return fmt.Sprintf("waiting for Deployment %s to have %d ready pods of %s, and no others%s",
		deployment.Name, ptr.Deref(deployment.Spec.Replicas, 1), tenant.Spec.Kubernetes.Version, troubleClause(deployment, pods))
}

// troubleClause returns a clause that says what keeps the pods from being ready, if anything shows.
func troubleClause(deployment *appsv1.Deployment, pods []corev1.Pod) string {
	if trouble := workload.Trouble(deployment); trouble != "" {
		return ": " + trouble
	}
	slices.SortFunc(pods, func(a, b corev1.Pod) int { return strings.Compare(a.Name, b.Name) })
	for _, pod := range pods {
		fault := workload.FaultOf(&pod)
		container := fmt.Sprintf(": container %s of pod %s", fault.Container, pod.Name)
		switch fault.Cause {
		case workload.Unschedulable:
			return fmt.Sprintf(": pod %s cannot be scheduled: %s", pod.Name, fault.Message)
		case workload.ImageNotPulled:
			return fmt.Sprintf("%s cannot pull image %s; check spec.kubernetes.version and the way to the registry", container, fault.Image)
		case workload.OutOfMemory, workload.Exiting:
			return container + " keeps exiting; see its log"
		case workload.CannotStart:
			return container + " cannot start: " + fault.Message
		}
	}
	return ""
}
