// Package webhooks holds each kind's defaulting and validation, as pure functions, and serves them.
package webhooks

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admission/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/validate/content"
	"k8s.io/apimachinery/pkg/util/validation/field"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
	"github.com/slipway-dev/slipway/internal/reconcile"
)

// Rules are the admission rules of one kind, beyond those in its schema.
type Rules[T v1alpha1.Object] struct {
	// normalize fills in computed defaults, and rewrites input as people type it into its one form.
	normalize func(obj T)
	validate  func(obj T) field.ErrorList
	// inherit, if set, carries over to an update what the operator has filled in.
	inherit func(old, updated T)
	// validateChange refuses what cannot change, or not in that way. Both objects are normalized.
	validateChange func(old, updated T) field.ErrorList
	// consult, if set, asks the API server about an object that passed the rest. old is nil on creation.
	consult func(ctx context.Context, old, updated T) (field.ErrorList, error)
	// warn, if set, says what is unwise in a new object.
	warn func(obj T) admission.Warnings
	// validateDelete, if set, refuses a deletion for a reason other than spec.deletionProtection.
	validateDelete func(ctx context.Context, obj T) error
}

func (r Rules[T]) register(mgr ctrl.Manager, kind T) error {
	defaulting := admission.WithDefaulter(mgr.GetScheme(), r)
	defaulting.Handler = explainingTypes(defaulting.Handler, kind)
	mgr.GetWebhookServer().Register("/mutate-slipway-dev-v1alpha1-"+strings.ToLower(reconcile.KindOf(kind)), defaulting)
	return ctrl.NewWebhookManagedBy(mgr, kind).WithValidator(r).Complete()
}

// Check normalizes obj in place and validates it.
func (r Rules[T]) Check(obj T) error {
	r.normalize(obj)
	return r.faults(obj).ToAggregate()
}

func (r Rules[T]) faults(obj T) field.ErrorList {
	faults := r.validate(obj)
	// An object's name is a label on its children.
	if name := obj.GetName(); len(faults) == 0 && len(name) > content.LabelValueMaxLength {
		faults = append(faults, field.Invalid(namePath, name, fmt.Sprintf("use at most %d characters", content.LabelValueMaxLength)))
	}
	return faults
}

// Default implements admission.Defaulter.
func (r Rules[T]) Default(ctx context.Context, obj T) error {
	r.normalize(obj)
	switch request, _ := admission.RequestFromContext(ctx); {
	case request.Operation == admissionv1.Create:
		// The loop would add the finalizer too, at the price of a write before any other work.
		controllerutil.AddFinalizer(obj, v1alpha1.FinalizerOf(obj))
	case request.Operation == admissionv1.Update && r.inherit != nil:
		old := reconcile.Empty(obj).(T)
		if err := json.Unmarshal(request.OldObject.Raw, old); err != nil {
			return err
		}
		r.inherit(old, obj)
	}
	return nil
}

// ValidateCreate implements admission.Validator.
func (r Rules[T]) ValidateCreate(ctx context.Context, obj T) (admission.Warnings, error) {
	var none T
	var warnings admission.Warnings
	if r.warn != nil {
		warnings = r.warn(obj)
	}
	return warnings, r.verdict(ctx, none, obj, r.faults(obj))
}

// ValidateUpdate implements admission.Validator. It lets pass a fault that the object had already,
// so that a rule which came later never blocks another edit, or the removal of a finalizer.
func (r Rules[T]) ValidateUpdate(ctx context.Context, old, updated T) (admission.Warnings, error) {
	r.normalize(old)
	faults := newFaults(r.faults(old), r.faults(updated))
	if len(faults) == 0 {
		faults = r.validateChange(old, updated)
	}
	return nil, r.verdict(ctx, old, updated, faults)
}

func newFaults(known, faults field.ErrorList) field.ErrorList {
	return slices.DeleteFunc(faults, func(fault *field.Error) bool {
		return slices.ContainsFunc(known, func(k *field.Error) bool { return k.Error() == fault.Error() })
	})
}

// ValidateDelete implements admission.Validator. Deleting what a move left behind destroys nothing.
func (r Rules[T]) ValidateDelete(ctx context.Context, obj T) (admission.Warnings, error) {
	if reconcile.IsMoved(obj) {
		return nil, nil
	}
	if obj.GetDeletion().DeletionProtection {
		return nil, fmt.Errorf("%s %s has spec.deletionProtection: true; set it to false first", reconcile.KindOf(obj), obj.GetName())
	}
	if r.validateDelete == nil {
		return nil, nil
	}
	return nil, r.validateDelete(ctx, obj)
}

func (r Rules[T]) verdict(ctx context.Context, old, obj T, faults field.ErrorList) (err error) {
	if len(faults) == 0 && r.consult != nil {
		faults, err = r.consult(ctx, old, obj)
	}
	if len(faults) == 0 {
		return err
	}
	return refusal(obj, obj.GetName(), faults)
}

func refusal(kind v1alpha1.Object, name string, faults field.ErrorList) *apierrors.StatusError {
	return apierrors.NewInvalid(v1alpha1.GroupVersion.WithKind(reconcile.KindOf(kind)).GroupKind(), name, faults)
}
