// Package reconcile is the part of a controller that is the same for every kind: the loop with its
// finalizer and conditions, classes of error, ownership and apply, and identity.
package reconcile

import (
	"context"
	"errors"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/tools/events"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	ctrlreconcile "sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
)

const (
	passTimeout = 2 * time.Minute
	// Passes mostly wait on the network, so there are enough workers that a few stuck on one far
	// side leave the rest free.
	workers       = 64
	localWorkers  = 8
	conflictRetry = 50 * time.Millisecond
	maxBackoff    = 30 * time.Second
)

// Handler is the part of a controller that is particular to a kind. Its methods record what they
// observe in obj's status, in memory, even when they fail; the loop writes it once.
type Handler[T v1alpha1.Object] interface {
	// Converge moves the world towards obj's spec. No error means Ready.
	Converge(ctx context.Context, obj T) (Outcome, error)
	// Teardown undoes Converge, by obj's deletion policy. No error lets obj go.
	Teardown(ctx context.Context, obj T) error
}

// Outcome describes an object that is Ready.
type Outcome struct {
	// Message is that of the Ready condition.
	Message string
	// Progress, if not empty, says what is still under way while the object does its job.
	Progress string
	// RecheckAfter, if not zero, asks for another pass even if no watch fires.
	RecheckAfter time.Duration
}

// Rules are a kind's admission rules. The loop applies them again, to objects that were stored
// while the webhooks were absent.
type Rules[T v1alpha1.Object] interface {
	Check(obj T) error
}

// +kubebuilder:rbac:groups=events.k8s.io,resources=events,verbs=create;patch

// For starts a controller for obj's kind. The caller adds its watches, then completes it with Loop.
func For(mgr ctrl.Manager, obj v1alpha1.Object) *builder.Builder {
	controlled.Store(KindOf(obj), true)
	return Beside(mgr, obj).WatchesRawSource(keepQueue(KindOf(obj)))
}

// Beside is For for a kind's second controller, which runs no Loop.
func Beside(mgr ctrl.Manager, obj v1alpha1.Object) *builder.Builder {
	// An object's own status is no reason for another pass. Deletion raises the generation.
	changed := predicate.Or[client.Object](predicate.GenerationChangedPredicate{}, predicate.AnnotationChangedPredicate{})
	return ctrl.NewControllerManagedBy(mgr).For(obj, builder.WithPredicates(changed)).WithOptions(runBy(workers))
}

// ForLocal is For for a kind whose passes call only the management cluster. Each idle worker costs a stack.
func ForLocal(mgr ctrl.Manager, obj v1alpha1.Object) *builder.Builder {
	return For(mgr, obj).WithOptions(runBy(localWorkers))
}

func runBy(workers int) controller.Options {
	return controller.Options{
		MaxConcurrentReconciles: workers,
		RateLimiter:             workqueue.NewTypedItemExponentialFailureRateLimiter[ctrl.Request](conflictRetry, maxBackoff),
	}
}

// Loop runs a Handler: it honours the paused annotation, holds the finalizer, bounds each pass, and
// turns its result into conditions, an event and a requeue.
func Loop[T v1alpha1.Object](mgr ctrl.Manager, rules Rules[T], handler Handler[T]) ctrlreconcile.Reconciler {
	return ctrlreconcile.AsReconciler(mgr.GetClient(), &loop[T]{
		client: mgr.GetClient(), events: mgr.GetEventRecorder(v1alpha1.ManagedBy), rules: rules, handler: handler,
	})
}

type loop[T v1alpha1.Object] struct {
	client  client.Client
	events  events.EventRecorder
	rules   Rules[T]
	handler Handler[T]
}

func (l *loop[T]) Reconcile(ctx context.Context, obj T) (ctrl.Result, error) {
	deleting := IsDeleting(obj)
	if deleting && !controllerutil.ContainsFinalizer(obj, v1alpha1.FinalizerOf(obj)) {
		return ctrl.Result{}, nil
	}
	if isHandedOver(obj) {
		if !deleting {
			return ctrl.Result{}, nil
		}
		return schedule(Outcome{}, l.editFinalizer(ctx, obj, controllerutil.RemoveFinalizer))
	}
	switch pause, err := l.pauseOf(ctx, obj); {
	case err != nil:
		return schedule(Outcome{}, err)
	case pause != nil:
		before := deepCopy(obj)
		markPaused(obj, *pause)
		return schedule(Outcome{}, l.writeStatus(ctx, before, obj))
	}
	if err := l.editFinalizer(ctx, obj, controllerutil.AddFinalizer); err != nil {
		return schedule(Outcome{}, err)
	}

	invalid := l.rules.Check(obj)
	before := deepCopy(obj)
	outcome, err := l.pass(ctx, obj, invalid)
	if deleting && err == nil {
		return schedule(Outcome{}, l.editFinalizer(ctx, before, controllerutil.RemoveFinalizer))
	}
	if IsConclusive(ctx, err) {
		summarize(obj, outcome, err)
	}
	if failed := l.writeStatus(ctx, before, obj); failed != nil {
		return schedule(Outcome{}, failed)
	}
	l.announce(before, obj)
	return schedule(outcome, err)
}

func (l *loop[T]) pass(ctx context.Context, obj T, invalid error) (Outcome, error) {
	ctx, cancel := context.WithTimeout(withRecall(ctx, obj), passTimeout)
	defer cancel()
	switch {
	case IsDeleting(obj) && obj.GetDeletion().DeletionProtection:
		return Outcome{}, Stalled("DeletionProtected", "spec.deletionProtection is true; set it to false to finish the deletion")
	case IsDeleting(obj):
		return Outcome{}, l.handler.Teardown(ctx, obj)
	case invalid != nil:
		return Outcome{}, Stalled("InvalidSpec", "%v", invalid)
	}
	return l.handler.Converge(ctx, obj)
}

func (l *loop[T]) editFinalizer(ctx context.Context, obj T, edit func(client.Object, string) bool) error {
	before := deepCopy(obj)
	if !edit(obj, v1alpha1.FinalizerOf(obj)) {
		return nil
	}
	patch := client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{})
	return client.IgnoreNotFound(l.client.Patch(ctx, obj, patch))
}

func schedule(outcome Outcome, err error) (ctrl.Result, error) {
	if blocked, ok := errors.AsType[*Blocked](err); ok {
		return ctrl.Result{RequeueAfter: blocked.recheck}, nil
	}
	if turn, ok := errors.AsType[postponed](err); ok {
		return ctrl.Result{RequeueAfter: wait.Jitter(turn.after, 1)}, nil
	}
	if apierrors.IsConflict(err) {
		return ctrl.Result{RequeueAfter: conflictRetry}, nil
	}
	if err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: outcome.RecheckAfter}, nil
}

// IsConclusive reports whether the end of a pass says something about its object. A lost race, a
// postponement and the operator's own shutdown do not.
func IsConclusive(ctx context.Context, err error) bool {
	return !apierrors.IsConflict(err) && !IsPostponed(err) && ctx.Err() == nil
}

// IsDeleting reports whether obj's deletion has begun.
func IsDeleting(obj metav1.Object) bool { return obj.GetDeletionTimestamp() != nil }

// IsPaused reports whether obj has the paused annotation.
func IsPaused(obj metav1.Object) bool {
	_, paused := obj.GetAnnotations()[v1alpha1.PausedAnnotation]
	return paused
}

func deepCopy[T client.Object](obj T) T { return obj.DeepCopyObject().(T) }
