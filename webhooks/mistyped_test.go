package webhooks

import (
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
	kind := &v1alpha1.TenantControlPlane{}
	defaulter := explainingTypes(admission.WithDefaulter(reconcile.Scheme, TenantControlPlane), kind)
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
		request := admission.Request{AdmissionRequest: admissionv1.AdmissionRequest{Operation: admissionv1.Create}}
		document, err := yaml.YAMLToJSON([]byte(`{apiVersion: slipway.dev/v1alpha1, kind: TenantControlPlane, spec: ` + spec + `}`))
		require.NoError(t, err)
		request.Object.Raw = document
		if response := defaulter.Handle(t.Context(), request); assert.Equal(t, want == "", response.Allowed, spec) && want != "" {
			assert.Contains(t, response.Result.Message, want)
		}
	}
}
