package reconcile

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/source"
)

// FirstPass is the request that AtStart makes. It names no object.
var FirstPass ctrl.Request

// AtStart asks for one pass when the controller starts, whether or not it has anything to watch.
var AtStart = source.Func(func(_ context.Context, queue workQueue) error {
	queue.Add(FirstPass)
	return nil
})

// Deletions lets no other event through.
var Deletions = predicate.Funcs{
	CreateFunc: func(event.CreateEvent) bool { return false },
	UpdateFunc: func(event.UpdateEvent) bool { return false },
}
