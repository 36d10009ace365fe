package webhooks

import (
	"fmt"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"
)

// littleMemory is less than a cloud image boots with, and more than most who think in GiB ask for.
const littleMemory = 128

func warnOfLittleMemory(path *field.Path, mebibytes int32) admission.Warnings {
	if mebibytes == 0 || mebibytes > littleMemory {
		return nil
	}
	return admission.Warnings{fmt.Sprintf("%s is in MiB, and few guests boot with %d; for %[2]d GiB give %d", path, mebibytes, mebibytes<<10)}
}
