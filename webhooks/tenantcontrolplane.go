package webhooks

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apimachinery/pkg/util/version"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
)

// +kubebuilder:webhook:name=default.tenantcontrolplane.slipway.dev,path=/mutate-slipway-dev-v1alpha1-tenantcontrolplane,mutating=true,failurePolicy=fail,sideEffects=None,groups=slipway.dev,resources=tenantcontrolplanes,verbs=create;update,versions=v1alpha1,admissionReviewVersions=v1
// +kubebuilder:webhook:name=validate.tenantcontrolplane.slipway.dev,path=/validate-slipway-dev-v1alpha1-tenantcontrolplane,mutating=false,failurePolicy=fail,sideEffects=None,groups=slipway.dev,resources=tenantcontrolplanes,verbs=create;update;delete,versions=v1alpha1,admissionReviewVersions=v1

// TenantControlPlane holds that kind's rules.
var TenantControlPlane = Rules[*v1alpha1.TenantControlPlane]{
	normalize:      normalizeTenant,
	inherit:        inheritSelectedStore,
	validate:       validateTenant,
	validateChange: validateTenantChange,
}

var (
	// oldestRelease is the first whose kubeadm reads the v1beta4 configuration that tenants publish.
	oldestRelease = version.MajorMinor(1, 31)

	versionPath = specPath.Child("kubernetes", "version")
)

func normalizeTenant(tenant *v1alpha1.TenantControlPlane) {
	spec := &tenant.Spec
	normalizeRelease(&spec.Kubernetes.Version)
	normalizeStorage(&spec.TenantStorage)
	normalizeRestore(spec.Restore)
	normalizeImport(spec.ImportFrom)
	spellAs(&spec.ControlPlane.Service.ServiceType, corev1.ServiceTypeClusterIP, corev1.ServiceTypeNodePort, corev1.ServiceTypeLoadBalancer)
	normalizeNetwork(&spec.NetworkProfile)
	normalizeExposure(&spec.ControlPlane)
	normalizeKonnectivity(spec)
	normalizeDeletion(&spec.Deletion)
	normalizePods(&spec.ControlPlane.Deployment)
	normalizeInside(spec)
	normalizeRotation(tenant.Annotations)
	for _, addon := range namedAddons(spec.Addons) {
		normalizeRepository(&addon.ImageRepository)
		addon.ImageTag = strings.TrimSpace(addon.ImageTag)
	}
}

func validateTenant(tenant *v1alpha1.TenantControlPlane) field.ErrorList {
	spec := tenant.Spec
	faults := slices.Concat(
		validateServiceName(tenant.Name),
		validateRelease(spec.Kubernetes.Version),
		validateStorage(spec.TenantStorage),
		validateStorageQuota(specPath.Child("storageQuota"), spec.StorageQuota),
		validateRestore(spec.Restore),
		validateImport(tenant),
		validateNetwork(spec),
		validateExposure(spec),
		validateKonnectivity(spec),
		validateAddons(spec.Addons),
		validatePods(tenant),
		validateInside(spec),
		validateRotation(tenant.Annotations),
		validateSleep(spec),
	)
	if len(faults) > 0 {
		return faults
	}
	return slices.Concat(validateExtraArgs(tenant), validateKonnectivityArgs(tenant), validateConfigPatches(tenant), validatePublicCertificate(tenant))
}

func validateTenantChange(old, updated *v1alpha1.TenantControlPlane) field.ErrorList {
	faults := slices.Concat(validateUpgrade(old, updated.Spec.Kubernetes.Version), validateExposureChange(old.Spec, updated.Spec))
	faults = append(faults, validateRotationChange(old, updated)...)
	// Until the tenant has an identity it has no data, so a slip in these fields can be mended.
	if old.Status.ID != "" {
		faults = slices.Concat(faults,
			validateStorageChange(old, updated.Spec.TenantStorage),
			validateImportChange(old.Spec.ImportFrom, updated.Spec.ImportFrom),
			validateNetworkChange(old.Spec.NetworkProfile, updated.Spec.NetworkProfile),
		)
	}
	return faults
}

func validateServiceName(name string) field.ErrorList {
	if len(validation.IsDNS1035Label(name)) == 0 {
		return nil
	}
	return field.ErrorList{field.Invalid(namePath, name, fmt.Sprintf("its Service takes this name, so use at most %d "+
		"lower-case letters, digits and hyphens, starting with a letter", validation.DNS1035LabelMaxLength))}
}

func validateRelease(value string) field.ErrorList {
	release, err := version.ParseSemantic(value)
	switch {
	case err != nil || release.BuildMetadata() != "":
		return field.ErrorList{field.Invalid(versionPath, value, "give a full Kubernetes release, such as v1.34.3")}
	case release.Major() != oldestRelease.Major() || release.Minor() < oldestRelease.Minor():
		return field.ErrorList{field.Invalid(versionPath, value, fmt.Sprintf("give a 1.x release from v%s on", oldestRelease))}
	}
	return nil
}

// validateUpgrade measures from the running version, so that two quick edits cannot skip a minor
// and an upgrade whose pods never started can be taken back. The controller knows more, and has
// the last word.
func validateUpgrade(old *v1alpha1.TenantControlPlane, wanted string) field.ErrorList {
	running, err := version.ParseSemantic(old.Status.Kubernetes.Version.Version)
	if err != nil || wanted == old.Spec.Kubernetes.Version {
		return nil
	}
	if minor := version.MustParseSemantic(wanted).Minor(); minor != running.Minor() && minor != running.Minor()+1 {
		return field.ErrorList{field.Invalid(versionPath, wanted, fmt.Sprintf(
			"the tenant runs v%s, and Kubernetes moves up one minor at a time; give a v1.%d or v1.%d release",
			running, running.Minor(), running.Minor()+1))}
	}
	return nil
}

type namedAddon struct {
	*v1alpha1.Addon
	name string
}

func namedAddons(addons v1alpha1.AddonsSpec) []namedAddon {
	all := []namedAddon{{addons.CoreDNS, "coreDNS"}, {addons.Flannel, "flannel"}}
	if addons.KubeProxy != nil {
		all = append(all, namedAddon{&addons.KubeProxy.Addon, "kubeProxy"})
	}
	return slices.DeleteFunc(all, func(addon namedAddon) bool { return addon.Addon == nil })
}

func validateAddons(addons v1alpha1.AddonsSpec) (faults field.ErrorList) {
	for _, addon := range namedAddons(addons) {
		path := specPath.Child("addons", addon.name)
		faults = slices.Concat(faults,
			validateRepository(path.Child("imageRepository"), addon.ImageRepository), validateTag(path.Child("imageTag"), addon.ImageTag))
	}
	return faults
}
