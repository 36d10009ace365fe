package reconcile

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
)

// writeStatus takes no lock: nothing else writes the same fields during a pass, and what a pass observed must not be
// lost because someone edited the spec meanwhile.
func (l *loop[T]) writeStatus(ctx context.Context, before, after T) error {
	if equality.Semantic.DeepEqual(before, after) {
		return nil
	}
	patch := client.MergeFrom(before)
	if len(before.GetCommonStatus().Conditions) == 0 {
		patch = wholeStatus{}
	}
	if err := l.client.Status().Patch(ctx, after, patch); client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("writing status: %w", err)
	}
	return nil
}

// wholeStatus is the patch that writes an object's first status. A difference would leave out each count
// that is still zero, and kubectl would show a blank for it.
type wholeStatus struct{}

func (wholeStatus) Type() types.PatchType { return types.MergePatchType }

func (wholeStatus) Data(obj client.Object) ([]byte, error) {
	var only struct {
		Status json.RawMessage `json:"status"`
	}
	whole, err := json.Marshal(obj)
	if err := errors.Join(err, json.Unmarshal(whole, &only)); err != nil {
		return nil, err
	}
	return json.Marshal(only)
}

// announce records an event when an object becomes Ready, stops being so, stalls or fails. Ordinary
// waits show in the condition alone.
func (l *loop[T]) announce(before, after T) {
	was, is := readyCondition(before), readyCondition(after)
	stalled := meta.IsStatusConditionTrue(after.GetCommonStatus().Conditions, v1alpha1.ConditionStalled)
	switch {
	case was.Reason == is.Reason:
	case is.Status == metav1.ConditionTrue:
		l.events.Eventf(after, nil, corev1.EventTypeNormal, is.Reason, "Reconcile", "%s", is.Message)
	case stalled || is.Reason == ReasonFailed || was.Status == metav1.ConditionTrue && !IsDeleting(after):
		l.events.Eventf(after, nil, corev1.EventTypeWarning, is.Reason, "Reconcile", "%s", is.Message)
	}
}
