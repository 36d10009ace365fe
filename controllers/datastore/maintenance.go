package datastore

import (
	"context"
	"fmt"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/events"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	ctrlreconcile "sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
	"github.com/slipway-dev/slipway/internal/datastore/etcd"
	"github.com/slipway-dev/slipway/internal/reconcile"
)

const (
	// maintenanceInterval is also the time that a member has to catch up before the next is defragmented.
	maintenanceInterval = 30 * time.Second
	// fullInterval replaces that and the compaction interval while a store is full: its tenants wait,
	// and there are no writes to catch up on.
	fullInterval = 3 * time.Second
	// expiryInterval is how often a NATS store is searched for Events that kine has forgotten.
	expiryInterval = 5 * time.Minute
)

// maintainer compacts and defragments etcd, and expires Events on NATS. It is a controller of its own
// so that a long defragmentation holds up no health check.
type maintainer struct {
	*reconciler
	events events.EventRecorder

	mu    sync.Mutex
	marks map[types.UID]timedMark
}

type timedMark struct {
	mark etcd.Mark
	at   time.Time
}

func setupMaintenance(mgr ctrl.Manager, r *reconciler) error {
	m := &maintainer{reconciler: r, events: mgr.GetEventRecorder(v1alpha1.ManagedBy), marks: map[types.UID]timedMark{}}
	return reconcile.Beside(mgr, &v1alpha1.DataStore{}).Named("datastore-maintenance").
		Watches(&v1alpha1.DataStore{}, handler.Funcs{UpdateFunc: wakeIfFilled, DeleteFunc: m.forget}).
		Complete(ctrlreconcile.AsReconciler(r.client, m))
}

// wakeIfFilled spares the tenants of a store that has just turned full the rest of maintenanceInterval.
func wakeIfFilled(_ context.Context, e event.UpdateEvent, queue workqueue.TypedRateLimitingInterface[ctrl.Request]) {
	if old, updated := e.ObjectOld.(*v1alpha1.DataStore), e.ObjectNew.(*v1alpha1.DataStore); isFull(updated) && !isFull(old) {
		queue.Add(ctrl.Request{NamespacedName: types.NamespacedName{Name: updated.Name}})
	}
}

func (m *maintainer) forget(_ context.Context, deleted event.DeleteEvent, _ workqueue.TypedRateLimitingInterface[ctrl.Request]) {
	m.stores.Forget(deleted.Object.GetUID())
	m.mu.Lock()
	defer m.mu.Unlock()
	delete(m.marks, deleted.Object.GetUID())
}

func (m *maintainer) Reconcile(ctx context.Context, store *v1alpha1.DataStore) (ctrl.Result, error) {
	if store.Spec.Driver == v1alpha1.DriverNATS {
		m.expire(ctx, store)
		return ctrl.Result{RequeueAfter: expiryInterval}, nil
	}
	if store.Spec.Driver != v1alpha1.DriverEtcd {
		return ctrl.Result{}, nil
	}
	// A store has a checksum once it has been Ready. It need not be so now: a full one is not.
	if !reconcile.IsPaused(store) && store.Status.Checksum != "" {
		if err := m.maintain(ctx, store); err != nil && ctx.Err() == nil {
			ctrl.LoggerFrom(ctx).Error(err, "Cannot maintain the store")
		}
	}
	if isFull(store) {
		return ctrl.Result{RequeueAfter: fullInterval}, nil
	}
	return ctrl.Result{RequeueAfter: maintenanceInterval}, nil
}

func (m *maintainer) maintain(ctx context.Context, store *v1alpha1.DataStore) error {
	pooled, err := m.stores.Get(ctx, store)
	if err != nil {
		return err
	}
	connection := pooled.Etcd()
	if err := m.compact(ctx, store, connection); err != nil || !store.Spec.IsManaged() {
		return err
	}
	member, err := connection.Defragment(ctx)
	if member != "" {
		m.events.Eventf(store, nil, corev1.EventTypeNormal, "Defragmented", "Defragment", "Defragmented member %s", member)
	}
	return err
}

// expire leaves kine an interval in which to delete an Event itself.
func (m *maintainer) expire(ctx context.Context, store *v1alpha1.DataStore) {
	if reconcile.IsPaused(store) || !store.Status.IsReady() {
		return
	}
	pooled, err := m.stores.Get(ctx, store)
	if err == nil {
		err = pooled.NATS().Expire(ctx, m.clock.Now().Add(-expiryInterval))
	}
	if err != nil && ctx.Err() == nil {
		ctrl.LoggerFrom(ctx).Error(err, "Cannot delete the store's expired Events")
	}
}

// compact drops what is older than the mark of one interval ago.
func (m *maintainer) compact(ctx context.Context, store *v1alpha1.DataStore, connection *etcd.Store) error {
	m.mu.Lock()
	last := m.marks[store.UID]
	m.mu.Unlock()
	// The schema gives the interval its default.
	interval := store.Spec.CompactionInterval.Duration
	if isFull(store) {
		interval = min(interval, fullInterval)
	}
	if interval == 0 || m.clock.Since(last.at) < interval {
		return nil
	}
	mark, err := connection.Compact(ctx, last.mark)
	if err != nil {
		return fmt.Errorf("compacting: %w", err)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.marks[store.UID] = timedMark{mark, m.clock.Now()}
	return nil
}
