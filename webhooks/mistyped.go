package webhooks

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"net/http"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
	"github.com/slipway-dev/slipway/internal/reconcile"
)

// explainingTypes names the field and the value that keep an object from being decoded. Defaulting comes
// before the schema's own check, so the user would otherwise get the decoder's words about Go's types.
func explainingTypes(defaulter admission.Handler, kind v1alpha1.Object) admission.Handler {
	return admission.HandlerFunc(func(ctx context.Context, request admission.Request) admission.Response {
		response := defaulter.Handle(ctx, request)
		if response.Allowed || response.Result.Code != http.StatusBadRequest {
			return response
		}
		if fault := findMistyped(request.Object.Raw, kind); fault != nil {
			response.Result = &refusal(kind, request.Name, field.ErrorList{fault}).ErrStatus
		}
		return response
	})
}

func findMistyped(document []byte, kind v1alpha1.Object) *field.Error {
	var whole any
	if json.Unmarshal(document, &whole) != nil {
		return nil
	}
	return narrow(nil, whole, func(part any) error {
		text, err := json.Marshal(part)
		return errors.Join(err, json.Unmarshal(text, reconcile.Empty(kind)))
	})
}

// narrow descends to the smallest part of a decoded JSON value that fails alone. try decodes an
// object that holds nothing but its argument, at path.
func narrow(path *field.Path, value any, try func(any) error) *field.Error {
	err := try(value)
	if err == nil {
		return nil
	}
	if object, is := value.(map[string]any); is && try(map[string]any{}) == nil {
		for _, key := range slices.Sorted(maps.Keys(object)) {
			if fault := narrow(path.Child(key), object[key], func(part any) error { return try(map[string]any{key: part}) }); fault != nil {
				return fault
			}
		}
	}
	if list, is := value.([]any); is && try([]any{}) == nil {
		for i, item := range list {
			if fault := narrow(path.Index(i), item, func(part any) error { return try([]any{part}) }); fault != nil {
				return fault
			}
		}
	}
	return field.TypeInvalid(path, value, mendType(err))
}

func mendType(err error) string {
	mismatch, is := errors.AsType[*json.UnmarshalTypeError](err)
	if !is {
		return err.Error()
	}
	switch wanted := reflect.Zero(mismatch.Type); {
	case wanted.CanInt(), wanted.CanUint():
		return "give a whole number that fits " + wanted.Kind().String() + ", with no unit or quotes"
	case wanted.Kind() == reflect.Bool:
		return "give true or false, with no quotes"
	case wanted.Kind() == reflect.String:
		return "give text, in quotes"
	case wanted.Kind() == reflect.Slice:
		return "give a list"
	}
	return "give an object, with fields"
}
