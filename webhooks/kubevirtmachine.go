package webhooks

import (
	"net/url"
	"slices"
	"strings"

	"github.com/google/go-containerregistry/pkg/name"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1validation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
	"github.com/slipway-dev/slipway/internal/hypervisor"
)

// +kubebuilder:webhook:name=default.kubevirtmachine.slipway.dev,path=/mutate-slipway-dev-v1alpha1-kubevirtmachine,mutating=true,failurePolicy=fail,sideEffects=None,groups=slipway.dev,resources=kubevirtmachines,verbs=create;update,versions=v1alpha1,admissionReviewVersions=v1
// +kubebuilder:webhook:name=validate.kubevirtmachine.slipway.dev,path=/validate-slipway-dev-v1alpha1-kubevirtmachine,mutating=false,failurePolicy=fail,sideEffects=None,groups=slipway.dev,resources=kubevirtmachines,verbs=create;update;delete,versions=v1alpha1,admissionReviewVersions=v1

// KubeVirtMachine holds that kind's rules.
var KubeVirtMachine = Rules[*v1alpha1.KubeVirtMachine]{
	normalize:      normalizeKubeVirtMachine,
	validate:       validateKubeVirtMachine,
	validateChange: validateKubeVirtMachineChange,
}

// createVMs is as strong as the right to create pods: a VM can be given any claim or Secret of its namespace.
var createVMs = right{verb: "create", group: "kubevirt.io", resource: "virtualmachines"}

func kubeVirtMachineLoans(machine *v1alpha1.KubeVirtMachine) []loan {
	if machine == nil {
		return nil
	}
	used := v1alpha1.KubeVirtMachineSpec{KubeVirtVM: machine.Spec.KubeVirtVM, CloudInit: machine.Spec.CloudInit}
	return loanOf(specPath, &used, nil, createVMs)
}

func poolLoans(pool *v1alpha1.NodePool) []loan {
	if pool == nil {
		return nil
	}
	return loanOf(specPath.Child("kubevirt"), pool.Spec.KubeVirt, nil, createVMs)
}

func normalizeKubeVirtMachine(machine *v1alpha1.KubeVirtMachine) {
	normalizeKubeVirtVM(&machine.Spec.KubeVirtVM)
	normalizeName(&machine.Spec.CloudInit.UserDataSecret)
	normalizeDeletion(&machine.Spec.Deletion)
}

func normalizeKubeVirtVM(vm *v1alpha1.KubeVirtVM) {
	disk := &vm.RootDisk
	normalizeName(&disk.PVC)
	normalizeName(&disk.StorageClass)
	trimAll(&disk.URL, &disk.Image)
	disk.Image = strings.TrimPrefix(disk.Image, "docker://")
	normalizeVolumeModes(&disk.AccessMode, &disk.VolumeMode)
	normalizeEach(normalizeName, vm.Networks)
}

func normalizeVolumeModes(access *corev1.PersistentVolumeAccessMode, mode *corev1.PersistentVolumeMode) {
	spellAs(access, corev1.ReadWriteOnce, corev1.ReadWriteMany)
	spellAs(mode, corev1.PersistentVolumeBlock, corev1.PersistentVolumeFilesystem)
}

func validateKubeVirtMachine(machine *v1alpha1.KubeVirtMachine) field.ErrorList {
	faults := slices.Concat(validateKubeVirtVM(specPath, machine.Spec.KubeVirtVM),
		validateObjectName(specPath.Child("cloudInit", "userDataSecret"), machine.Spec.CloudInit.UserDataSecret))
	if len(validation.IsDNS1123Label(machine.Name)) > 0 {
		faults = append(faults, field.Invalid(namePath, machine.Name, "it is the guest's host name, so use at most 63 lower-case letters, digits and hyphens"))
	}
	return faults
}

func validateObjectName(path *field.Path, name string) field.ErrorList {
	return invalid(path, name, validation.IsDNS1123Subdomain(name))
}

func validateObjectNameIfSet(path *field.Path, name string) field.ErrorList {
	if name == "" {
		return nil
	}
	return validateObjectName(path, name)
}

func validateKubeVirtPool(spec v1alpha1.NodePoolSpec) field.ErrorList {
	path := specPath.Child("kubevirt")
	faults := validateKubeVirtVM(path, *spec.KubeVirt)
	if spec.Libvirt != nil || spec.Proxmox != nil {
		faults = append(faults, field.Forbidden(path, "excludes spec.libvirt and spec.proxmox; make a NodePool for each"))
	}
	if spec.Addresses != nil {
		faults = append(faults, field.Forbidden(addressesPath, "KubeVirt machines get their addresses from their network; remove this"))
	}
	return faults
}

func validateKubeVirtVM(path *field.Path, vm v1alpha1.KubeVirtVM) field.ErrorList {
	faults := slices.Concat(
		validateBytes(path.Child("memory"), vm.Memory, "4Gi"),
		validateKubeVirtDisk(path.Child("rootDisk"), vm.RootDisk),
		metav1validation.ValidateLabels(vm.NodeSelector, path.Child("nodeSelector")),
		refuseRepeats(path.Child("networks"), vm.Networks),
	)
	for index, network := range vm.Networks {
		if at := path.Child("networks").Index(index); strings.Contains(network, "/") {
			faults = append(faults, field.Invalid(at, network, "name a NetworkAttachmentDefinition of this namespace, without the namespace"))
		} else {
			faults = append(faults, validateObjectName(at, network)...)
		}
	}
	return faults
}

func refuseRepeats(path *field.Path, values []string) (faults field.ErrorList) {
	for index, value := range values {
		if slices.Index(values, value) < index {
			faults = append(faults, field.Invalid(path.Index(index), value, "it is in the list already; remove one"))
		}
	}
	return faults
}

// validateBytes catches a size without its unit, or with m for M.
func validateBytes(path *field.Path, size resource.Quantity, example string) field.ErrorList {
	if size.CmpInt64(16<<20) >= 0 && size.CmpInt64(1<<50) <= 0 {
		return nil
	}
	return field.ErrorList{field.Invalid(path, size.String(), "give a size from 16Mi to 1Pi, such as "+example)}
}

func validateKubeVirtDisk(path *field.Path, disk v1alpha1.KubeVirtDisk) field.ErrorList {
	faults := slices.Concat(validateBytes(path.Child("size"), disk.Size, "20Gi"),
		validateObjectNameIfSet(path.Child("pvc"), disk.PVC), validateObjectNameIfSet(path.Child("storageClass"), disk.StorageClass))
	switch sources := slices.DeleteFunc([]string{disk.PVC, disk.URL, disk.Image}, func(s string) bool { return s == "" }); {
	case len(sources) == 0:
		faults = append(faults, field.Required(path.Child("pvc"), "say what the disk holds: give this, url or image"))
	case len(sources) > 1:
		faults = append(faults, field.Forbidden(path, "give only one of pvc, url and image"))
	case disk.URL != "":
		if parsed, err := url.Parse(disk.URL); err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.Host == "" || parsed.User != nil {
			faults = append(faults, field.Invalid(path.Child("url"), hypervisor.PublicURL(disk.URL), "give an http or https URL with no login in it"))
		}
	case disk.Image != "":
		if _, err := name.ParseReference(disk.Image); err != nil {
			faults = append(faults, field.Invalid(path.Child("image"), disk.Image, "give a container image, such as quay.io/containerdisks/debian:12"))
		}
	}
	return faults
}

func validateKubeVirtMachineChange(old, updated *v1alpha1.KubeVirtMachine) field.ErrorList {
	if old.Status.ID == "" {
		return nil
	}
	return frozen(specPath, &old.Spec.KubeVirtVM, &updated.Spec.KubeVirtVM, vmBegun)
}
