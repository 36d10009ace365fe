package webhooks

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"net/http"
	"regexp"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
	"github.com/slipway-dev/slipway/internal/reconcile"
)

// searchBudget bounds the bytes that are decoded in looking for one field. Past it, the decoder's words stand.
const searchBudget = 8 << 20

// secretPath matches the fields whose values may not appear in a refusal, which ends up in logs.
var secretPath = regexp.MustCompile(`(?i)passw|private|content|userdata|token|key`)

// explainingTypes names the field and the value that keep an object from being decoded. Defaulting comes
// before the schema's own check, so the user would otherwise get the decoder's words about Go's types.
func explainingTypes(defaulter admission.Handler, kind v1alpha1.Object) admission.Handler {
	return admission.HandlerFunc(func(ctx context.Context, request admission.Request) admission.Response {
		response := defaulter.Handle(ctx, request)
		var whole any
		if response.Allowed || response.Result.Code != http.StatusBadRequest || json.Unmarshal(request.Object.Raw, &whole) != nil {
			return response
		}
		budget := searchBudget
		decode := func(part any) error {
			if budget < 0 {
				return nil
			}
			text, err := json.Marshal(part)
			budget -= len(text)
			return errors.Join(err, json.Unmarshal(text, reconcile.Empty(kind)))
		}
		if fault := narrow(nil, whole, decode); fault != nil && budget >= 0 {
			response.Result = &refusal(kind, request.Name, field.ErrorList{fault}).ErrStatus
		}
		return response
	})
}

// narrow descends to the smallest part of a decoded JSON value that fails alone. try decodes an
// object that holds nothing but its argument, at path.
func narrow(path *field.Path, value any, try func(any) error) *field.Error {
	err := try(value)
	if err == nil {
		return nil
	}
	object, isObject := value.(map[string]any)
	if isObject && try(map[string]any{}) == nil {
		for _, key := range slices.Sorted(maps.Keys(object)) {
			if fault := narrow(path.Child(key), object[key], func(part any) error { return try(map[string]any{key: part}) }); fault != nil {
				return fault
			}
		}
	}
	list, isList := value.([]any)
	if isList && try([]any{}) == nil {
		for i, item := range list {
			if fault := narrow(path.Index(i), item, func(part any) error { return try([]any{part}) }); fault != nil {
				return fault
			}
		}
	}
	if isObject || isList || secretPath.MatchString(path.String()) {
		value = field.OmitValueType{}
	}
	for _, form := range forms {
		if try(form.example) == nil {
			return field.TypeInvalid(path, value, form.mend)
		}
	}
	return field.TypeInvalid(path, value, err.Error())
}

// forms tell what a field takes by the first example that it does.
var forms = []struct {
	example any
	mend    string
}{
	{"a text", "give text, in quotes"},
	{"1h", "give hours, minutes or seconds, such as 24h or 1m30s"},
	{"1Gi", "give a quantity, such as 512Mi, 10Gi or 300M"},
	{1, "give a whole number in the field's range, with no unit or quotes"},
	{true, "give true or false, with no quotes"},
	{"AA==", "give base64"},
	{[]any{}, "give a list"},
	{map[string]any{}, "give an object, with fields"},
}
