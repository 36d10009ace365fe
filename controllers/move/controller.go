// Package move has `clusterctl move` take along the Secrets and ProxmoxClusters that a Cluster's
// machines need and that no Cluster owns. An owner reference would have them deleted with the Cluster.
package move

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
	"github.com/slipway-dev/slipway/internal/clusterapi"
	"github.com/slipway-dev/slipway/internal/reconcile"
)

const (
	// secretRecheck stands in for a watch, which users' Secrets do not have.
	secretRecheck = time.Minute
	// blockPrefix tells Slipway's block from anyone else's.
	blockPrefix = "Slipway: "
)

var kinds = []string{"LibvirtMachine", "LibvirtMachineTemplate", "NodePool", "ProxmoxCluster", "ProxmoxMachine", "ProxmoxMachineTemplate"}

var marked = client.MatchingLabels{clusterapi.MoveLabel: v1alpha1.ManagedBy}

// Setup adds the controller to mgr. A pass covers one namespace.
func Setup(mgr ctrl.Manager, c *reconcile.Client) error {
	m := &marker{client: c}
	b := ctrl.NewControllerManagedBy(mgr).Named("move").WatchesRawSource(reconcile.AtStart)
	for _, kind := range kinds {
		b = b.Watches(reconcile.Kinds()[kind], reconcile.Gathered(handler.EnqueueRequestsFromMapFunc(m.namespaceOf)))
	}
	return b.Complete(m)
}

type marker struct {
	client *reconcile.Client
	// marking holds the namespaces that may have a marked Secret. Others cost no request.
	marking sync.Map
}

// namespaceOf notes a mover at once. It may have come with a marked Secret, and be gone before the pass.
func (m *marker) namespaceOf(_ context.Context, obj client.Object) []ctrl.Request {
	if clusterapi.Moves(obj) {
		m.marking.Store(obj.GetNamespace(), true)
	}
	return []ctrl.Request{{NamespacedName: client.ObjectKey{Namespace: obj.GetNamespace()}}}
}

// takeUpMarked passes over the Secrets that an earlier operator marked, whose users may have gone since.
func (m *marker) takeUpMarked(ctx context.Context) error {
	listing, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	secrets, err := m.client.ListSecretMetadata(listing, marked)
	if err != nil {
		return fmt.Errorf("listing the Secrets that are marked for clusterctl move: %w", err)
	}
	namespaces := sets.New[string]()
	for _, secret := range secrets {
		namespaces.Insert(secret.Namespace)
	}
	var errs []error
	for namespace := range namespaces {
		m.marking.Store(namespace, true)
		_, err := m.markIn(ctx, namespace)
		errs = append(errs, err)
	}
	return errors.Join(errs...)
}

func (m *marker) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	if request == reconcile.FirstPass {
		return ctrl.Result{}, m.takeUpMarked(ctx)
	}
	return m.markIn(ctx, request.Namespace)
}

func (m *marker) markIn(ctx context.Context, namespace string) (ctrl.Result, error) {
	var objects []v1alpha1.Object
	for _, kind := range kinds {
		some, err := reconcile.List(ctx, m.client, kind, client.InNamespace(namespace), client.UnsafeDisableDeepCopy)
		if err != nil {
			return ctrl.Result{}, err
		}
		objects = append(objects, some...)
	}
	needed := needsOf(objects)
	var errs []error
	for _, obj := range objects {
		if cluster, ok := obj.(*v1alpha1.ProxmoxCluster); ok {
			errs = append(errs, m.mark(ctx, cluster, needed.clusters[cluster.Name]))
		}
	}
	maps.DeleteFunc(needed.secrets, func(_ string, n need) bool { return !n.moves })
	if _, was := m.marking.LoadAndDelete(namespace); was || len(needed.secrets) > 0 {
		err := m.markSecrets(ctx, namespace, needed.secrets)
		if errs = append(errs, err); err != nil || len(needed.secrets) > 0 {
			m.marking.Store(namespace, true)
		}
	}
	if err := errors.Join(errs...); err != nil {
		return ctrl.Result{}, err
	}
	if len(needed.secrets) > 0 {
		return ctrl.Result{RequeueAfter: secretRecheck}, nil
	}
	return ctrl.Result{}, nil
}

func (m *marker) markSecrets(ctx context.Context, namespace string, needed map[string]need) error {
	var secrets corev1.SecretList
	if err := m.client.Live.List(ctx, &secrets, client.InNamespace(namespace), marked); err != nil {
		return err
	}
	for name := range needed {
		if slices.ContainsFunc(secrets.Items, func(secret corev1.Secret) bool { return secret.Name == name }) {
			continue
		}
		var secret corev1.Secret
		if err := m.client.Live.Get(ctx, client.ObjectKey{Namespace: namespace, Name: name}, &secret); err == nil {
			secrets.Items = append(secrets.Items, secret)
		} else if client.IgnoreNotFound(err) != nil {
			return err
		}
	}
	var errs []error
	for _, secret := range secrets.Items {
		errs = append(errs, m.mark(ctx, &secret, needed[secret.Name]))
	}
	return errors.Join(errs...)
}

func (m *marker) mark(ctx context.Context, obj client.Object, n need) error {
	updated := withMarks(obj, n)
	if reconcile.IsMoved(obj) || equality.Semantic.DeepEqual(obj, updated) {
		return nil
	}
	// The cache never sees a write to a user's Secret.
	if err := m.client.Patch(ctx, updated, client.MergeFrom(obj), client.DisableReadYourWritesConsistency); client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("marking %s %s for clusterctl move: %w", reconcile.KindOf(obj), obj.GetName(), err)
	}
	return nil
}

// isMarked tells Slipway's label from a user's own.
func isMarked(obj client.Object) bool {
	return obj.GetLabels()[clusterapi.MoveLabel] == v1alpha1.ManagedBy
}

// withMarks returns a copy of obj that moves if it has to, and blocks a move that would take it from
// something which stays.
func withMarks(obj client.Object, n need) client.Object {
	obj = obj.DeepCopyObject().(client.Object)
	switch {
	case n.proven && !clusterapi.Moves(obj):
		obj.SetLabels(labels.Merge(obj.GetLabels(), labels.Set{clusterapi.MoveLabel: v1alpha1.ManagedBy}))
	case !n.moves && isMarked(obj):
		delete(obj.GetLabels(), clusterapi.MoveLabel)
	}
	block, blocked := obj.GetAnnotations()[clusterapi.BlockMoveAnnotation]
	switch {
	case blocked && !strings.HasPrefix(block, blockPrefix):
	case n.moves && n.stays != "" && clusterapi.Moves(obj):
		why := fmt.Sprintf("%sa move would take this %s from %s, which stays; give that a copy of its own", blockPrefix, reconcile.KindOf(obj), n.stays)
		obj.SetAnnotations(labels.Merge(obj.GetAnnotations(), labels.Set{clusterapi.BlockMoveAnnotation: why}))
	default:
		delete(obj.GetAnnotations(), clusterapi.BlockMoveAnnotation)
	}
	return obj
}
