package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func TestAValueThatDoesNotDecodeIsRefusedByItsField(t *testing.T) {
	u := newUser(t)
	tenant := u.tenant("demo", corev1.ServiceTypeClusterIP)
	u.serveWebhooks(t)
	for spec, message := range map[string]string{
		`{"sleep": {"afterIdle": "1d"}}`: `spec.sleep.afterIdle: Invalid value: .*: give hours, minutes or seconds`,
		`{"storageQuota": "300MB"}`:      `spec.storageQuota: Invalid value: "300MB"`,
	} {
		patch := client.RawPatch(types.MergePatchType, []byte(`{"spec": `+spec+`}`))
		assert.Regexp(t, message, env.Patch(t.Context(), tenant, patch))
	}
}
