package webhooks

import (
	"cmp"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
)

// +kubebuilder:webhook:name=default.nodepool.slipway.dev,path=/mutate-slipway-dev-v1alpha1-nodepool,mutating=true,failurePolicy=fail,sideEffects=None,groups=slipway.dev,resources=nodepools,verbs=create;update,versions=v1alpha1,admissionReviewVersions=v1
// +kubebuilder:webhook:name=validate.nodepool.slipway.dev,path=/validate-slipway-dev-v1alpha1-nodepool,mutating=false,failurePolicy=fail,sideEffects=None,groups=slipway.dev,resources=nodepools,verbs=create;update;delete,versions=v1alpha1,admissionReviewVersions=v1

// NodePool holds that kind's rules.
var NodePool = Rules[*v1alpha1.NodePool]{
	normalize:      normalizePool,
	validate:       validatePool,
	validateChange: validatePoolChange,
	warn:           warnOfPool,
}

func warnOfPool(pool *v1alpha1.NodePool) admission.Warnings {
	switch spec := pool.Spec; {
	case spec.Libvirt != nil:
		return warnOfLittleMemory(specPath.Child("libvirt", "domainMemory"), spec.Libvirt.DomainMemory)
	case spec.Proxmox != nil:
		return warnOfLittleMemory(specPath.Child("proxmox", "hardware", "memory"), spec.Proxmox.Hardware.Memory)
	}
	return nil
}

// maxPoolName leaves room in a host name for what sets a pool's machines apart.
const maxPoolName = validation.DNS1123LabelMaxLength - len("-xxxxx")

var controlPlanePath = specPath.Child("controlPlaneRef", "name")

func normalizePool(pool *v1alpha1.NodePool) {
	normalizeName(&pool.Spec.ControlPlaneRef.Name)
	normalizeDeletion(&pool.Spec.Deletion)
	normalizeRollout(&pool.Spec)
	normalizeNodeSettings(&pool.Spec.NodeSettings)
	// Workers come back with their host, or its reboot would have them all replaced.
	if vm := pool.Spec.Libvirt; vm != nil {
		normalizeLibvirtVM(vm)
		vm.Autostart = cmp.Or(vm.Autostart, new(true))
	}
	if vm := pool.Spec.Proxmox; vm != nil {
		normalizeProxmoxVM(vm)
		vm.Options.OnBoot = cmp.Or(vm.Options.OnBoot, new(true))
	}
	if pool.Spec.KubeVirt != nil {
		normalizeKubeVirtVM(pool.Spec.KubeVirt)
	}
}

func validatePool(pool *v1alpha1.NodePool) field.ErrorList {
	tenant := pool.Spec.ControlPlaneRef.Name
	faults := slices.Concat(invalid(controlPlanePath, tenant, validation.IsDNS1035Label(tenant)),
		validateRollout(pool.Spec), validateNodeSettings(pool.Spec.NodeSettings), validatePoolAddresses(pool.Spec))
	if len(pool.Name) > maxPoolName || len(validation.IsDNS1123Label(pool.Name)) > 0 {
		faults = append(faults, field.Invalid(namePath, pool.Name,
			fmt.Sprintf("the host names of the pool's machines start with it, so use at most %d lower-case letters, digits and hyphens", maxPoolName)))
	}
	if pool.Spec.KubeVirt != nil {
		return append(faults, validateKubeVirtPool(pool.Spec)...)
	}
	if pool.Spec.Proxmox != nil {
		return append(faults, validateProxmoxPool(pool)...)
	}
	if pool.Spec.Libvirt == nil {
		return append(faults, field.Required(specPath.Child("libvirt"), "give the template of the pool's machines: this, spec.proxmox or spec.kubevirt"))
	}
	return append(faults, validateLibvirtVM(specPath.Child("libvirt"), *pool.Spec.Libvirt)...)
}

func validatePoolChange(old, updated *v1alpha1.NodePool) field.ErrorList {
	if old.Status.Replicas == 0 {
		return nil
	}
	return immutable(controlPlanePath, old.Spec.ControlPlaneRef.Name, updated.Spec.ControlPlaneRef.Name, "the pool has machines in that tenant")
}
