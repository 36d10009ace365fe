package webhooks

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
	"github.com/slipway-dev/slipway/internal/hypervisor/libvirt"
)

// +kubebuilder:webhook:name=default.libvirtmachinetemplate.slipway.dev,path=/mutate-slipway-dev-v1alpha1-libvirtmachinetemplate,mutating=true,failurePolicy=fail,sideEffects=None,groups=slipway.dev,resources=libvirtmachinetemplates,verbs=create;update,versions=v1alpha1,admissionReviewVersions=v1
// +kubebuilder:webhook:name=validate.libvirtmachinetemplate.slipway.dev,path=/validate-slipway-dev-v1alpha1-libvirtmachinetemplate,mutating=false,failurePolicy=fail,sideEffects=None,groups=slipway.dev,resources=libvirtmachinetemplates,verbs=create;update;delete,versions=v1alpha1,admissionReviewVersions=v1

// LibvirtMachineTemplate holds that kind's rules.
var LibvirtMachineTemplate = Rules[*v1alpha1.LibvirtMachineTemplate]{
	normalize: func(t *v1alpha1.LibvirtMachineTemplate) {
		spec := &t.Spec.Template.Spec
		normalizeLibvirtMachine(spec)
		spec.Autostart = cmp.Or(spec.Autostart, new(true))
	},
	validate:       validateLibvirtMachineTemplate,
	validateChange: anyChange[*v1alpha1.LibvirtMachineTemplate],
	warn: func(t *v1alpha1.LibvirtMachineTemplate) admission.Warnings {
		return warnOfLittleMemory(templateSpecPath.Child("domainMemory"), t.Spec.Template.Spec.DomainMemory)
	},
}

func guardedLibvirtMachineTemplate(c client.Writer, live client.Reader) Rules[*v1alpha1.LibvirtMachineTemplate] {
	rules := guarded(c, LibvirtMachineTemplate, func(t *v1alpha1.LibvirtMachineTemplate) []loan {
		if t == nil {
			return nil
		}
		return append(libvirtTemplateLoans(t), bootstrapLoan(templateSpecPath, &t.Spec.Template.Spec.LibvirtVM)...)
	})
	rules = unpatchable(live, rules, libvirtTemplateLoans, libvirtTemplateLoans)
	return immutableTemplate(rules, func(t *v1alpha1.LibvirtMachineTemplate) v1alpha1.LibvirtMachineSpec { return t.Spec.Template.Spec })
}

// libvirtTemplateLoans leaves a ClusterClass free to choose among what the Hypervisors allow.
func libvirtTemplateLoans(t *v1alpha1.LibvirtMachineTemplate) []loan {
	if t == nil {
		return nil
	}
	spec := t.Spec.Template.Spec
	loans := append(loanOf(templateSpecPath.Child("uri"), spec.URI, "", getSecrets), addressLoans(templateSpecPath, spec.AddressesFromPools)...)
	// It is labelled for clusterctl move before any host has shown that it holds credentials.
	if ref := spec.CredentialsSecretRef; ref != nil {
		loans = append(loans, loanOf(templateSpecPath.Child("credentialsSecretRef"), ref, nil, right{verb: "patch", resource: "secrets", name: ref.Name})...)
	}
	return loans
}

func validateLibvirtMachineTemplate(t *v1alpha1.LibvirtMachineTemplate) field.ErrorList {
	path, spec := templateSpecPath, t.Spec.Template.Spec
	address, _ := libvirt.ParseAddress(spec.NetworkInterfaceAddress)
	pooled := len(spec.AddressesFromPools) > 0
	return slices.Concat(
		validateMetadata(templateMetadataPath, t.Spec.Template.Metadata),
		validateLibvirtMachineSpec(path, spec),
		forbidIf(spec.CloudInit != nil, path.Child("cloudInit"), bootsFromMachine),
		forbidIf(spec.Ignition != nil, path.Child("ignition"), bootsFromMachine),
		forbidIf(spec.IgnKey != "", path.Child("ignKey"), bootsFromMachine),
		forbidIf(spec.ProviderID != "", path.Child("providerID"), needsItsOwn),
		forbidIf(spec.NetworkInterfaceHostname != "", path.Child("networkInterfaceHostname"), needsItsOwn),
		forbidIf(spec.Volume.VolumeName != "", path.Child("volume", "volumeName"), needsItsOwn),
		forbidIf(address.IsSingleIP(), path.Child("networkInterfaceAddress"), needsOwnAddress+", or give a subnet"),
		forbidIf(address.IsValid() && pooled, path.Child("addressesFromPools"), "excludes networkInterfaceAddress; give one of the two"),
		forbidIf(spec.NetworkInterfaceSubnet != nil && !pooled, path.Child("networkInterfaceSubnet"), "it needs addressesFromPools; add that, or remove it"),
	)
}
