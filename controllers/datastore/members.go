package datastore

import (
	"cmp"
	"context"
	"fmt"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
	"github.com/slipway-dev/slipway/internal/datastore/managed"
	"github.com/slipway-dev/slipway/internal/reconcile"
)

const (
	reasonMembersNotReady  = "MembersNotReady"
	reasonMembersDiffer    = "MembersDiffer"
	reasonMembersElsewhere = "MembersElsewhere"

	// tendRecheck is short because no watch tells when a learner has caught up.
	tendRecheck = 2 * time.Second
)

// +kubebuilder:rbac:groups=apps,resources=statefulsets,verbs=get;list;watch;create;patch;delete
// +kubebuilder:rbac:groups=policy,resources=poddisruptionbudgets,verbs=get;list;watch;create;patch
// +kubebuilder:rbac:groups="",resources=services,verbs=get;list;watch;create;patch

// runMembers converges a managed store.
func (r *reconciler) runMembers(ctx context.Context, store *v1alpha1.DataStore) (reconcile.Outcome, error) {
	cluster := managed.Cluster{Store: store, Namespace: r.client.Namespace}
	set, volumes, err := r.observeMembers(ctx, cluster)
	if err != nil {
		return reconcile.Outcome{}, err
	}
	refusal, err := r.growVolumes(ctx, store, volumes)
	if err != nil {
		return reconcile.Outcome{}, err
	}
	cluster.Cramped = refusal != ""
	if set, err = r.applyMembers(ctx, cluster, set, volumes); err != nil {
		return reconcile.Outcome{}, err
	}
	store.Status.Managed.Members = cluster.Members()

	step, err := r.tendMembers(ctx, cluster, set, volumes)
	if err != nil {
		return reconcile.Outcome{}, err
	}

	// The pods' status lags, so a store that was Ready gets to answer for itself.
	quorum := set.Status.ReadyReplicas > cluster.Members()/2
	if quorum || store.Status.IsReady() {
		err = r.checkHealth(ctx, store)
	}
	if !quorum && (!store.Status.IsReady() || reconcile.IsBlocked(err, reasonUnavailable)) {
		return reconcile.Outcome{}, reconcile.Waiting(reasonMembersNotReady, "%s", awaited(set, volumes))
	}
	if cluster.Cramped && reconcile.IsBlocked(err, reasonFull) {
		err = reconcile.Stalled(reasonFull, "the store is full, and %s", refusal)
	}
	outcome := reconcile.Outcome{Message: healthyMessage(&store.Spec), Progress: refusal}
	if !rolledOut(set) {
		outcome.Progress, outcome.RecheckAfter = cmp.Or(step, awaited(set, volumes)), tendRecheck
	} else {
		store.Status.Managed.Version = managed.VersionOf(set)
	}
	return outcome, err
}

// observeMembers returns what exists of a cluster, and stalls if that has another size: the members
// would start a second cluster, or never find a quorum.
func (r *reconciler) observeMembers(ctx context.Context, cluster managed.Cluster) (*appsv1.StatefulSet, []*volume, error) {
	set, err := reconcile.Find[appsv1.StatefulSet](ctx, r.client, cluster.Store, cluster.Name())
	if err == nil && set == nil {
		err = r.checkNoneElsewhere(ctx, cluster)
	}
	if err != nil {
		return nil, nil, err
	}
	// Before there is a StatefulSet, an earlier store of this name may have left any number.
	formed, candidates := int32(0), int32(managed.MaxMembers)
	if set != nil {
		formed = managed.FormedWith(&set.Spec.VolumeClaimTemplates[0])
		candidates = formed
	}
	volumes, err := r.findVolumes(ctx, cluster, candidates)
	if err != nil {
		return nil, nil, err
	}
	for _, v := range volumes {
		formed = max(formed, managed.FormedWith(v))
	}
	cluster.Store.Status.Managed.Members = formed
	if formed != 0 && formed != cluster.Members() {
		return nil, nil, reconcile.Stalled(reasonMembersDiffer, "spec.managed.members is %d, but the volumes data-%s-* in namespace %s belong to a "+
			"cluster of %d; set it to %[4]d to use their data, or delete them to start empty", cluster.Members(), cluster.Name(), cluster.Namespace, formed)
	}
	return set, volumes, nil
}

// checkNoneElsewhere stalls a store whose members an operator in another namespace made. New ones here
// would be empty, and the tenants would be led to them.
func (r *reconciler) checkNoneElsewhere(ctx context.Context, cluster managed.Cluster) error {
	var sets appsv1.StatefulSetList
	if err := r.client.List(ctx, &sets, client.MatchingLabels(reconcile.Labels(cluster.Store))); err != nil {
		return fmt.Errorf("looking for the store's members: %w", err)
	}
	for _, set := range sets.Items {
		// Anyone can copy the labels.
		if set.Namespace != cluster.Namespace && metav1.IsControlledBy(&set, cluster.Store) {
			return reconcile.Stalled(reasonMembersElsewhere, "the store's members and keys are in namespace %s, and this operator is in %s; "+
				"uninstall it, and run Slipway in %[1]s alone", set.Namespace, cluster.Namespace)
		}
	}
	return nil
}

func (r *reconciler) applyMembers(ctx context.Context, cluster managed.Cluster, live *appsv1.StatefulSet, volumes []*volume) (*appsv1.StatefulSet, error) {
	if err := r.ensureCertificates(ctx, cluster, live != nil || len(volumes) > 0); err != nil {
		return nil, err
	}
	if err := r.ensureDoor(ctx, cluster, volumes); err != nil {
		return nil, err
	}
	if err := r.stopRollingUpdates(ctx, live); err != nil {
		return nil, err
	}
	for _, service := range cluster.Services() {
		if _, err := reconcile.Ensure(ctx, r.client, cluster.Store, service); err != nil {
			return nil, err
		}
	}
	set, err := reconcile.Apply(ctx, r.client, cluster.Store, cluster.StatefulSet(live), live)
	if err != nil {
		return nil, err
	}
	_, err = reconcile.Ensure(ctx, r.client, cluster.Store, cluster.DisruptionBudget())
	return set, err
}

// stopRollingUpdates removes the settings that the API server gives any other strategy. Nobody owns
// them, so an apply would leave them, and be refused.
func (r *reconciler) stopRollingUpdates(ctx context.Context, live *appsv1.StatefulSet) error {
	if live == nil || live.Spec.UpdateStrategy.RollingUpdate == nil {
		return nil
	}
	before := live.DeepCopy()
	live.Spec.UpdateStrategy = appsv1.StatefulSetUpdateStrategy{Type: appsv1.OnDeleteStatefulSetStrategyType}
	return r.client.Patch(ctx, live, client.MergeFrom(before))
}

func rolledOut(set *appsv1.StatefulSet) bool {
	members := *set.Spec.Replicas
	return set.Status.ObservedGeneration == set.Generation && set.Status.UpdatedReplicas == members && set.Status.ReadyReplicas == members
}

func awaited(set *appsv1.StatefulSet, volumes []*volume) string {
	if message := awaitedVolume(volumes); message != "" {
		return message
	}
	return fmt.Sprintf("waiting for the pods of StatefulSet %s/%s to be current and ready", set.Namespace, set.Name)
}
