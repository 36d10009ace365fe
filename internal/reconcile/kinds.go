package reconcile

import (
	"context"
	"reflect"
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
)

// controlled holds the kinds for which For was called. Like controller-runtime's record of
// controllers' names, it is the process's.
var controlled sync.Map

// ControlledKinds returns the Kinds that have a controller. Nothing keeps the status of others true.
func ControlledKinds() (kinds []string) {
	for kind := range controlled.Range {
		kinds = append(kinds, kind.(string))
	}
	return kinds
}

// MapKinds maps the Scheme's kinds without discovery. It takes all for namespaced but those named.
func MapKinds(clusterScoped ...string) meta.RESTMapper {
	mapper := meta.NewDefaultRESTMapper(Scheme.PrioritizedVersionsAllGroups())
	for kind, goType := range Scheme.AllKnownTypes() {
		switch {
		case !reflect.PointerTo(goType).Implements(reflect.TypeFor[client.Object]()):
			// Most are lists and options, which have no resource.
		case slices.Contains(clusterScoped, kind.Kind):
			mapper.Add(kind, meta.RESTScopeRoot)
		default:
			mapper.Add(kind, meta.RESTScopeNamespace)
		}
	}
	return mapper
}

// NewList returns an empty list of one of the Kinds. It panics on any other name.
func NewList(kind string) client.ObjectList {
	list, err := Scheme.New(v1alpha1.GroupVersion.WithKind(kind + "List"))
	if err != nil {
		panic(err)
	}
	return list.(client.ObjectList)
}

// List returns the objects of one of the Kinds.
func List(ctx context.Context, reader client.Reader, kind string, options ...client.ListOption) (objects []v1alpha1.Object, err error) {
	list := NewList(kind)
	if err := reader.List(ctx, list, options...); err != nil {
		return nil, err
	}
	err = meta.EachListItem(list, func(item runtime.Object) error {
		objects = append(objects, item.(v1alpha1.Object))
		return nil
	})
	return objects, err
}

// RequestsFor is the body of a watch's map function. It asks for a pass over each object of kind T in
// the cache that options select and that concerned, unless it is nil, accepts. concerned must not change it.
func RequestsFor[T v1alpha1.Object](ctx context.Context, cache client.Reader, concerned func(T) bool, options ...client.ListOption) (requests []ctrl.Request) {
	kind := reflect.TypeFor[T]().Elem().Name()
	objects, err := List(ctx, cache, kind, append(options, client.UnsafeDisableDeepCopy)...)
	if err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "Cannot list the objects that a change concerns", "kind", kind)
	}
	for _, obj := range objects {
		if concerned == nil || concerned(obj.(T)) {
			requests = append(requests, ctrl.Request{NamespacedName: client.ObjectKeyFromObject(obj)})
		}
	}
	return requests
}
