package datastore

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/resource"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
	"github.com/slipway-dev/slipway/internal/datastore/managed"
	"github.com/slipway-dev/slipway/internal/reconcile"
)

type volume = corev1.PersistentVolumeClaim

// +kubebuilder:rbac:groups="",resources=persistentvolumeclaims,verbs=get;list;watch;patch

// findVolumes returns those that exist of the first members' volumes. It is blocked by someone
// else's claim of such a name, which the StatefulSet would mount.
func (r *reconciler) findVolumes(ctx context.Context, cluster managed.Cluster, members int32) ([]*volume, error) {
	var volumes []*volume
	for ordinal := range members {
		found, err := reconcile.Find[volume](ctx, r.client, cluster.Store, cluster.VolumeName(ordinal))
		if err != nil {
			return nil, err
		}
		if found != nil {
			volumes = append(volumes, found)
		}
	}
	return volumes, nil
}

// growVolumes raises each bound volume to the spec's size, which the StatefulSet cannot do. A
// storage class may refuse; the store works on, so that is a message and no error.
func (r *reconciler) growVolumes(ctx context.Context, store *v1alpha1.DataStore, volumes []*volume) (refusal string, err error) {
	wanted := *store.Spec.Managed.VolumeSize
	var smallest *resource.Quantity
	for _, v := range volumes {
		size := v.Spec.Resources.Requests.Storage()
		if size.Cmp(wanted) < 0 && v.Status.Phase == corev1.ClaimBound {
			grown := v.DeepCopy()
			grown.Spec.Resources.Requests[corev1.ResourceStorage] = wanted
			switch err := r.client.Patch(ctx, grown, client.MergeFrom(v)); {
			case apierrors.IsForbidden(err) || apierrors.IsInvalid(err):
				refusal = fmt.Sprintf("the volumes cannot grow to %s, so the quota does not either; allow that, or set spec.managed.volumeSize back to %s: %v", &wanted, size, err)
			case err != nil:
				return "", fmt.Errorf("growing PersistentVolumeClaim %s: %w", v.Name, err)
			default:
				size = &wanted
			}
		}
		if smallest == nil || size.Cmp(*smallest) < 0 {
			smallest = size
		}
	}
	store.Status.Managed.VolumeSize = smallest
	return refusal, nil
}

func awaitedVolume(volumes []*volume) string {
	for _, v := range volumes {
		switch {
		case v.Status.Phase == corev1.ClaimBound:
		case v.Spec.StorageClassName == nil:
			return fmt.Sprintf("PersistentVolumeClaim %s/%s has no storage class; mark one as the cluster's default", v.Namespace, v.Name)
		default:
			return fmt.Sprintf("waiting for PersistentVolumeClaim %s/%s to get a volume of class %q", v.Namespace, v.Name, *v.Spec.StorageClassName)
		}
	}
	return ""
}
