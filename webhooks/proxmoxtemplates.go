package webhooks

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
	"github.com/slipway-dev/slipway/internal/hypervisor/proxmox"
)

// +kubebuilder:webhook:name=default.proxmoxclustertemplate.slipway.dev,path=/mutate-slipway-dev-v1alpha1-proxmoxclustertemplate,mutating=true,failurePolicy=fail,sideEffects=None,groups=slipway.dev,resources=proxmoxclustertemplates,verbs=create;update,versions=v1alpha1,admissionReviewVersions=v1
// +kubebuilder:webhook:name=validate.proxmoxclustertemplate.slipway.dev,path=/validate-slipway-dev-v1alpha1-proxmoxclustertemplate,mutating=false,failurePolicy=fail,sideEffects=None,groups=slipway.dev,resources=proxmoxclustertemplates,verbs=create;update;delete,versions=v1alpha1,admissionReviewVersions=v1
// +kubebuilder:webhook:name=default.proxmoxmachinetemplate.slipway.dev,path=/mutate-slipway-dev-v1alpha1-proxmoxmachinetemplate,mutating=true,failurePolicy=fail,sideEffects=None,groups=slipway.dev,resources=proxmoxmachinetemplates,verbs=create;update,versions=v1alpha1,admissionReviewVersions=v1
// +kubebuilder:webhook:name=validate.proxmoxmachinetemplate.slipway.dev,path=/validate-slipway-dev-v1alpha1-proxmoxmachinetemplate,mutating=false,failurePolicy=fail,sideEffects=None,groups=slipway.dev,resources=proxmoxmachinetemplates,verbs=create;update;delete,versions=v1alpha1,admissionReviewVersions=v1

// ProxmoxClusterTemplate holds that kind's rules.
var ProxmoxClusterTemplate = Rules[*v1alpha1.ProxmoxClusterTemplate]{
	normalize: func(t *v1alpha1.ProxmoxClusterTemplate) { normalizeProxmoxClusterSpec(&t.Spec.Template.Spec) },
	validate: func(t *v1alpha1.ProxmoxClusterTemplate) field.ErrorList {
		return append(validateMetadata(templateMetadataPath, t.Spec.Template.Metadata), validateProxmoxCluster(templateSpecPath, t.Spec.Template.Spec, t.Namespace)...)
	},
	validateChange: anyChange[*v1alpha1.ProxmoxClusterTemplate],
}

func proxmoxClusterTemplateLoans(t *v1alpha1.ProxmoxClusterTemplate) []loan {
	if t == nil {
		return nil
	}
	return bootstrapLoan(templateSpecPath.Child("serverRef"), &t.Spec.Template.Spec.ServerRef)
}

// ProxmoxMachineTemplate holds that kind's rules.
var ProxmoxMachineTemplate = Rules[*v1alpha1.ProxmoxMachineTemplate]{
	normalize:      func(t *v1alpha1.ProxmoxMachineTemplate) { normalizeProxmoxMachine(&t.Spec.Template.Spec) },
	validate:       validateProxmoxMachineTemplate,
	validateChange: anyChange[*v1alpha1.ProxmoxMachineTemplate],
	warn: func(t *v1alpha1.ProxmoxMachineTemplate) admission.Warnings {
		return append(warnOfInlineSecrets(t.Spec.Template.Spec, templateSpecPath, "put it in the bootstrap data"),
			warnOfLittleMemory(templateSpecPath.Child("hardware", "memory"), t.Spec.Template.Spec.Hardware.Memory)...)
	},
}

func guardedProxmoxMachineTemplate(c client.Writer, live client.Reader) Rules[*v1alpha1.ProxmoxMachineTemplate] {
	rules := guarded(c, ProxmoxMachineTemplate, func(t *v1alpha1.ProxmoxMachineTemplate) []loan {
		if t == nil {
			return nil
		}
		return append(proxmoxTemplateLoans(t), bootstrapLoan(templateSpecPath, &t.Spec.Template.Spec.ProxmoxVM)...)
	})
	rules = unpatchable(live, rules, proxmoxTemplateLoans, proxmoxTemplateLoans)
	return immutableTemplate(rules, func(t *v1alpha1.ProxmoxMachineTemplate) v1alpha1.ProxmoxMachineSpec { return t.Spec.Template.Spec })
}

func proxmoxTemplateLoans(t *v1alpha1.ProxmoxMachineTemplate) []loan {
	if t == nil {
		return nil
	}
	return addressLoans(templateSpecPath, t.Spec.Template.Spec.AddressesFromPools)
}

func validateProxmoxMachineTemplate(t *v1alpha1.ProxmoxMachineTemplate) field.ErrorList {
	path, spec := templateSpecPath, t.Spec.Template.Spec
	_, faults := proxmox.ParsePlacement(t.Spec.Template.Metadata.Annotations)
	for _, fault := range faults {
		fault.Field = templateMetadataPath.String() + strings.TrimPrefix(fault.Field, "metadata")
	}
	for index, device := range spec.NetworkDevices() {
		devicePath, ipPath := proxmoxDevicePaths(path, index)
		static, _ := device.IPConfig.Static()
		faults = slices.Concat(faults, forbidIf(device.MacAddr != "", devicePath.Child("macAddr"), needsItsOwn), forbidIf(static != nil, ipPath, needsOwnAddress))
	}
	return slices.Concat(faults,
		validateMetadata(templateMetadataPath, t.Spec.Template.Metadata),
		validateProxmoxVM(path, spec.ProxmoxVM),
		validateAddressPools(path, spec.AddressesFromPools),
		forbidIf(spec.CloudInit.UserDataSecret != "", path.Child("cloudInit", "userDataSecret"), bootsFromMachine),
		forbidIf(spec.ProviderID != "", path.Child("providerID"), needsItsOwn),
		forbidIf(spec.VMID != 0, path.Child("vmID"), needsItsOwn+", and give a range in annotation "+v1alpha1.ProxmoxVMIDRangeAnnotation),
		forbidIf(spec.Options.Template, path.Child("options", "template"), "a Proxmox template never boots; remove this"),
	)
}
