// Package openstacknet attaches an OpenStackNet to the cluster, and reports its addresses.
package openstacknet

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	multusv1 "github.com/k8snetworkplumbingwg/network-attachment-definition-client/pkg/apis/k8s.cni.cncf.io/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/utils/ptr"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
	"github.com/slipway-dev/slipway/internal/ipam"
	"github.com/slipway-dev/slipway/internal/openstack"
	"github.com/slipway-dev/slipway/internal/reconcile"
	"github.com/slipway-dev/slipway/webhooks"
)

// +kubebuilder:rbac:groups=slipway.dev,resources=openstacknets,verbs=get;list;watch;patch
// +kubebuilder:rbac:groups=slipway.dev,resources=openstacknets/status,verbs=patch

const (
	reasonClash = "NetworkClash"
	reasonInUse = "InUse"
	// unwatchedRecheck is for what no watch shows: someone else's attachment, and retained VMs.
	unwatchedRecheck = time.Minute
)

type reconciler struct {
	client *reconcile.Client
	books  *openstack.Books
	multus *reconcile.Optional
}

// Setup adds the controller to mgr.
func Setup(mgr ctrl.Manager, c *reconcile.Client, books *openstack.Books) error {
	kind := &v1alpha1.OpenStackNet{}
	r := &reconciler{
		client: c, books: books,
		multus: reconcile.NewOptional(mgr, &multusv1.NetworkAttachmentDefinition{}, "Multus", reconcile.EnqueueLabelled(kind)),
	}
	return reconcile.ForLocal(mgr, kind).Watches(&corev1.ConfigMap{}, reconcile.Gathered(reconcile.EnqueueLabelled(kind))).WatchesRawSource(r.multus).
		Complete(reconcile.Loop(mgr, webhooks.OpenStackNet, r))
}

// Converge implements reconcile.Handler.
func (r *reconciler) Converge(ctx context.Context, net *v1alpha1.OpenStackNet) (reconcile.Outcome, error) {
	message, err := r.converge(ctx, net)
	if reconcile.IsConclusive(ctx, err) {
		net.Status.CurrentState = stateAfter(err)
	}
	return reconcile.Outcome{Message: message, RecheckAfter: unwatchedRecheck}, err
}

func (r *reconciler) converge(ctx context.Context, net *v1alpha1.OpenStackNet) (string, error) {
	book, err := r.tidy(ctx, net)
	if err != nil {
		return "", err
	}
	record(net, book)
	if conflict := openstack.Conflict(net, book); conflict != "" {
		return "", reconcile.Stalled(openstack.ReasonConflict, "%s; undo that change, or remove the host", conflict)
	}
	if err := r.yield(ctx, net); err != nil {
		return "", err
	}
	return r.attach(ctx, net)
}

func stateAfter(err error) v1alpha1.ProvisioningState {
	blocked, isBlocked := errors.AsType[*reconcile.Blocked](err)
	switch {
	case err == nil:
		return v1alpha1.NetConfigured
	case reconcile.IsBlocked(err, reasonNoAttachment):
		return v1alpha1.NetConfiguring
	case isBlocked && (!blocked.Stalled || blocked.Reason == reconcile.ReasonAPIMissing):
		return v1alpha1.NetWaiting
	}
	return v1alpha1.NetError
}

// tidy frees what hosts that are gone need not keep. A set releases its own hosts; those of one that
// no longer exists go with their VMs. An empty book may be a lost one, and admission relies on it.
func (r *reconciler) tidy(ctx context.Context, net *v1alpha1.OpenStackNet) (ipam.Book, error) {
	return r.books.Edit(ctx, net, func(book ipam.Book) error {
		abandoned, err := r.deletedHolders(ctx, net, book)
		if err != nil {
			return err
		}
		if lost := len(book) == 0 && !reconcile.IsDeleting(net); lost || len(abandoned) > 0 {
			seen, err := openstack.SeenOn(ctx, r.client.Live, net)
			if err != nil {
				return err
			}
			if lost {
				book.Recover(seen)
			}
			for _, set := range abandoned {
				book.Release(set, seen.Present())
			}
		}
		book.Forget(openstack.PoolOf(net), ptr.Deref(net.Spec.PreserveReservations, true))
		return nil
	})
}

func (r *reconciler) deletedHolders(ctx context.Context, net *v1alpha1.OpenStackNet, book ipam.Book) (deleted []string, _ error) {
	holders := map[string]bool{}
	for _, host := range book.Present() {
		holders[book[host].Holder] = true
	}
	for set := range holders {
		err := r.client.Get(ctx, client.ObjectKey{Namespace: net.Namespace, Name: set}, &v1alpha1.OpenStackVMSet{}, client.UnsafeDisableDeepCopy)
		if apierrors.IsNotFound(err) {
			deleted = append(deleted, set)
		} else if err != nil {
			return nil, err
		}
	}
	return deleted, nil
}

// yield stalls the younger of two networks that clash, which admission lets pass if they come at once.
func (r *reconciler) yield(ctx context.Context, net *v1alpha1.OpenStackNet) error {
	var nets v1alpha1.OpenStackNetList
	if err := r.client.List(ctx, &nets, client.InNamespace(net.Namespace), client.UnsafeDisableDeepCopy); err != nil {
		return fmt.Errorf("listing OpenStackNets: %w", err)
	}
	for _, other := range nets.Items {
		if clash := openstack.Clash(net, &other); clash != "" && openstack.ByAge(other, *net) < 0 {
			return reconcile.Stalled(reasonClash, "%s; change or delete one of the two", clash)
		}
	}
	return nil
}

// Teardown implements reconcile.Handler. Kubernetes collects the attachment and the book.
func (r *reconciler) Teardown(ctx context.Context, net *v1alpha1.OpenStackNet) error {
	hosts, err := openstack.SeenOn(ctx, r.client.Live, net)
	if err != nil {
		return err
	}
	book, err := r.tidy(ctx, net)
	if _, unusable := errors.AsType[*reconcile.Blocked](err); err != nil && !unusable {
		return err
	}
	for _, host := range book.Present() {
		hosts[host] = book[host]
	}
	if len(hosts) == 0 {
		return nil
	}
	net.Status.CurrentState = v1alpha1.NetWaiting
	return reconcile.Waiting(reasonInUse, "waiting for these hosts to leave the network: %s", strings.Join(slices.Sorted(maps.Keys(hosts)), ", "))
}
