package reconcile

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"slices"
	"sync"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
	"github.com/slipway-dev/slipway/internal/memo"
)

// appliedAnnotation holds a checksum of what was last applied. It shows a field that has left the
// desired object, which comparing with the live one cannot.
const appliedAnnotation = "slipway.dev/applied"

// Lookup returns the live object with desired's kind and name, or nil if there is none.
func Lookup(ctx context.Context, c client.Reader, desired client.Object) (client.Object, error) {
	live := Empty(desired)
	switch err := c.Get(ctx, client.ObjectKeyFromObject(desired), live); {
	case apierrors.IsNotFound(err):
		return nil, nil
	case err != nil:
		return nil, fmt.Errorf("reading %s %s: %w", KindOf(desired), desired.GetName(), err)
	}
	return live, nil
}

// Sync applies desired on the server side, unless live already holds all of it, and returns the
// object as it now is. live is nil if the object does not exist. Sync checks no ownership: in the
// management cluster, use Apply.
func Sync(ctx context.Context, c client.Client, desired, live client.Object) (client.Object, error) {
	return syncAt(ctx, c, desired, live, "")
}

// syncAt is Sync that, given a resource version, conflicts with any other.
func syncAt(ctx context.Context, c client.Client, desired, live client.Object, resourceVersion string) (client.Object, error) {
	wanted := sync.OnceValues(func() (*unstructured.Unstructured, error) { return applyBody(c, desired) })
	if live != nil && memo.Holds(&synced, desired, live, func() bool { want, err := wanted(); return err == nil && holdsAll(live, want) }) {
		return live, nil
	}
	want, err := wanted()
	if err != nil {
		return nil, err
	}
	want.SetResourceVersion(resourceVersion)
	body, err := want.MarshalJSON()
	if err != nil {
		return nil, err
	}
	applied := Empty(desired)
	err = c.Patch(ctx, applied, client.RawPatch(types.ApplyPatchType, body), client.FieldOwner(v1alpha1.ManagedBy), client.ForceOwnership)
	if err != nil {
		return nil, fmt.Errorf("applying %s %s: %w", want.GetKind(), desired.GetName(), err)
	}
	return applied, nil
}

// synced spares a converged pass the conversions, which are most of its cost.
var synced memo.Proofs

func holdsAll(live client.Object, want *unstructured.Unstructured) bool {
	have, err := runtime.DefaultUnstructuredConverter.ToUnstructured(live)
	if err != nil {
		return false
	}
	have["apiVersion"], have["kind"] = want.GetAPIVersion(), want.GetKind()
	return contains(have, want.Object)
}

func applyBody(c client.Client, desired client.Object) (*unstructured.Unstructured, error) {
	gvk, err := c.GroupVersionKindFor(desired)
	if err != nil {
		return nil, err
	}
	fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(desired.DeepCopyObject())
	if err != nil {
		return nil, err
	}
	delete(fields, "status")
	body := &unstructured.Unstructured{Object: fields}
	body.SetGroupVersionKind(gvk)
	body.SetAnnotations(labels.Merge(body.GetAnnotations(), labels.Set{appliedAnnotation: Checksum(fields)}))
	return body, nil
}

// contains reports whether the decoded JSON value have holds all of want. Defaults and other
// managers may add fields, and items to a list of objects; a list of scalars has to be equal.
func contains(have, want any) bool {
	switch want := want.(type) {
	case nil:
		return true
	case map[string]any:
		have, _ := have.(map[string]any)
		for key, value := range want {
			if !contains(have[key], value) {
				return false
			}
		}
		return true
	case []any:
		have, _ := have.([]any)
		for i, item := range want {
			if _, isObject := item.(map[string]any); isObject {
				if !slices.ContainsFunc(have, func(candidate any) bool { return contains(candidate, item) }) {
					return false
				}
			} else if len(have) != len(want) || !contains(have[i], item) {
				return false
			}
		}
		return true
	}
	return have == want
}

// Checksum returns a short digest of the JSON form of an API value.
func Checksum[T any](value T) string {
	digest := sha256.New()
	if err := json.NewEncoder(digest).Encode(value); err != nil {
		panic(fmt.Sprintf("%T has no JSON form: %v", value, err))
	}
	return hex.EncodeToString(digest.Sum(nil)[:16])
}
