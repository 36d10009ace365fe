package webhooks

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	admissionv1 "k8s.io/api/admission/v1"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"
	"sigs.k8s.io/yaml"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
	"github.com/slipway-dev/slipway/internal/reconcile"
)

func TestAValueOfTheWrongTypeIsNamed(t *testing.T) {
	for spec, want := range map[string]string{
		`{controlPlane: {deployment: {replicas: two}}}`:  `spec.controlPlane.deployment.replicas: Invalid value: "two": give a whole number`,
		`{kubernetes: {version: 1.34}}`:                  `spec.kubernetes.version: Invalid value: 1.34: give text`,
		`{deletionProtection: "true"}`:                   `spec.deletionProtection: Invalid value: "true": give true or false`,
		`{networkProfile: {certSANs: a.example.com}}`:    `spec.networkProfile.certSANs: Invalid value: "a.example.com": give a list`,
		`{networkProfile: {certSANs: [a, 1]}}`:           `spec.networkProfile.certSANs[1]: Invalid value: 1: give text`,
		`{addons: {coreDNS: true}}`:                      `spec.addons.coreDNS: Invalid value: true: give an object`,
		`{sleep: {afterIdle: 1d}}`:                       `spec.sleep.afterIdle: Invalid value: "1d": give hours`,
		`{storageQuota: 300MB}`:                          `spec.storageQuota: Invalid value: "300MB": give a quantity`,
		`{kubernetes: {version: v1.34.3}, unknown: [1]}`: ``,
	} {
		if response := admit(t, TenantControlPlane, &v1alpha1.TenantControlPlane{}, spec); assert.Equal(t, want == "", response.Allowed, spec) && want != "" {
			assert.Contains(t, response.Result.Message, want)
		}
	}
}

func TestAMistypedSecretIsNotShown(t *testing.T) {
	for spec, want := range map[string]string{
		`{basicAuth: {password: hunter2}}`:                                    "spec.basicAuth.password: Invalid value: give an object",
		`{basicAuth: [hunter2]}`:                                              "spec.basicAuth: Invalid value: give an object",
		`{tlsConfig: {clientCertificate: {privateKey: {content: hunter2!}}}}`: "privateKey.content: Invalid value: give base64",
	} {
		message := admit(t, DataStore, &v1alpha1.DataStore{}, spec).Result.Message
		assert.Contains(t, message, want)
		assert.NotContains(t, message, "hunter2")
	}
}

func TestTheSearchForAMistypedFieldIsBounded(t *testing.T) {
	spec := `{"roleReservations": {? "` + strings.Repeat("k", 1<<18) + `" : {"reservations": [` + strings.Repeat("{},", 50_000) + `1]}}}`
	assert.Contains(t, admit(t, OpenStackNet, &v1alpha1.OpenStackNet{}, spec).Result.Message, "cannot unmarshal number")
}

func admit[T v1alpha1.Object](t *testing.T, rules Rules[T], kind T, spec string) admission.Response {
	document, err := yaml.YAMLToJSON([]byte(`{apiVersion: slipway.dev/v1alpha1, kind: ` + reconcile.KindOf(kind) + `, spec: ` + spec + `}`))
	require.NoError(t, err)
	request := admission.Request{AdmissionRequest: admissionv1.AdmissionRequest{Operation: admissionv1.Create}}
	request.Object.Raw = document
	return explainingTypes(admission.WithDefaulter(reconcile.Scheme, rules), kind).Handle(t.Context(), request)
}
