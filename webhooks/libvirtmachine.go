package webhooks

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
	"github.com/slipway-dev/slipway/internal/clusterapi"
	"github.com/slipway-dev/slipway/internal/hypervisor/libvirt"
)

// +kubebuilder:webhook:name=default.libvirtmachine.slipway.dev,path=/mutate-slipway-dev-v1alpha1-libvirtmachine,mutating=true,failurePolicy=fail,sideEffects=None,groups=slipway.dev,resources=libvirtmachines,verbs=create;update,versions=v1alpha1,admissionReviewVersions=v1
// +kubebuilder:webhook:name=validate.libvirtmachine.slipway.dev,path=/validate-slipway-dev-v1alpha1-libvirtmachine,mutating=false,failurePolicy=fail,sideEffects=None,groups=slipway.dev,resources=libvirtmachines,verbs=create;update;delete,versions=v1alpha1,admissionReviewVersions=v1

// LibvirtMachine holds that kind's rules.
var LibvirtMachine = Rules[*v1alpha1.LibvirtMachine]{
	normalize:      func(machine *v1alpha1.LibvirtMachine) { normalizeLibvirtMachine(&machine.Spec) },
	validate:       validateLibvirtMachine,
	validateChange: validateLibvirtMachineChange,
	warn: func(machine *v1alpha1.LibvirtMachine) admission.Warnings {
		return warnOfLittleMemory(specPath.Child("domainMemory"), machine.Spec.DomainMemory)
	},
}

// uriPassword matches generously, because a URI that does not parse may hold a password too.
var uriPassword = regexp.MustCompile(`(//[^:/@]*:).*@`)

func withoutPassword(uri string) string { return uriPassword.ReplaceAllString(uri, "$1…@") }

func normalizeLibvirtURI(uri *string) {
	*uri = strings.Replace(strings.TrimSuffix(strings.TrimSpace(*uri), "/"), "/system/?", "/system?", 1)
}

func normalizeLibvirtMachine(spec *v1alpha1.LibvirtMachineSpec) {
	normalizeLibvirtVM(&spec.LibvirtVM)
	normalizeDeletion(&spec.Deletion)
	normalizeName(&spec.FailureDomain)
	normalizeAddressPools(spec.AddressesFromPools)
	if spec.CloudInit != nil {
		normalizeName(&spec.CloudInit.UserDataSecret)
	}
	if spec.Ignition != nil {
		normalizeName(&spec.Ignition.UserDataSecret)
	}
}

// bootsFromClusterAPI reports whether machine has no bootstrap data of its own, and is meant to get a Machine's.
func bootsFromClusterAPI(machine *v1alpha1.LibvirtMachine) bool {
	spec := machine.Spec
	return spec.CloudInit == nil && spec.Ignition == nil && spec.IgnKey == "" && (clusterapi.Manages(machine) || clusterapi.ClusterName(machine) != "")
}

func libvirtMachineLoans(machine *v1alpha1.LibvirtMachine) []loan {
	if machine == nil {
		return nil
	}
	loans := addressLoans(specPath, machine.Spec.AddressesFromPools)
	if bootsFromClusterAPI(machine) {
		loans = append(loans, bootstrapLoan(specPath, &machine.Spec.LibvirtVM)...)
	}
	return loans
}

func validateLibvirtMachine(machine *v1alpha1.LibvirtMachine) field.ErrorList {
	spec := machine.Spec
	faults := validateLibvirtMachineSpec(specPath, spec)
	if !bootsFromClusterAPI(machine) {
		faults = append(faults, validateLibvirtBootstrap(spec)...)
	}
	configurable := spec.CloudInit != nil || bootsFromClusterAPI(machine)
	addressed := spec.NetworkInterfaceAddress != "" || len(spec.AddressesFromPools) > 0
	return append(faults, forbidIf(spec.NetworkInterfaceSubnet != nil && (!configurable || !addressed), specPath.Child("networkInterfaceSubnet"),
		"it needs cloudInit and networkInterfaceAddress; add those, or remove it")...)
}

// validateLibvirtMachineSpec holds for machines and their templates alike.
func validateLibvirtMachineSpec(path *field.Path, spec v1alpha1.LibvirtMachineSpec) field.ErrorList {
	faults := slices.Concat(validateOneLibvirtVM(path, spec.LibvirtVM), validateAddressPools(path, spec.AddressesFromPools))
	switch domain, domainPath := spec.FailureDomain, path.Child("failureDomain"); {
	case domain == "":
	case !spec.IsSet() || spec.HypervisorRef != nil && spec.HypervisorRef.Name != domain:
		faults = append(faults, field.Invalid(domainPath, domain, "a failure domain is a Hypervisor; give a hypervisorSelector that matches it, in place of uri or hypervisorRef"))
	default:
		faults = append(faults, invalid(domainPath, domain, validation.IsDNS1123Subdomain(domain))...)
	}
	return faults
}

func validateLibvirtBootstrap(spec v1alpha1.LibvirtMachineSpec) (faults field.ErrorList) {
	var sources []string
	secret := func(source, name string) {
		sources = append(sources, source)
		faults = append(faults, invalid(specPath.Child(source, "userDataSecret"), name, validation.IsDNS1123Subdomain(name))...)
	}
	if spec.Ignition != nil {
		secret("ignition", spec.Ignition.UserDataSecret)
	}
	if spec.IgnKey != "" {
		sources = append(sources, "ignKey")
	}
	if spec.CloudInit != nil {
		secret("cloudInit", spec.CloudInit.UserDataSecret)
	}
	switch {
	case len(sources) == 0:
		return field.ErrorList{field.Required(specPath.Child("cloudInit"), "say what the guest boots with: give this, ignition or ignKey, or for Cluster API the label "+clusterv1.ClusterNameLabel)}
	case len(sources) > 1:
		return field.ErrorList{field.Forbidden(specPath.Child(sources[1]), "excludes "+sources[0]+"; a guest boots with one of the two")}
	}
	return faults
}

// validateLibvirtHost checks a URI, and the credentialsSecretRef below parent that goes with it.
func validateLibvirtHost(path, parent *field.Path, text string, credentials *v1alpha1.LocalReference) field.ErrorList {
	credentialsPath := parent.Child("credentialsSecretRef")
	switch uri, err := libvirt.ParseURI(text); {
	case err != nil:
		return field.ErrorList{field.Invalid(path, withoutPassword(text), err.Error())}
	case uri.SSH:
		return requireSecret(credentialsPath, credentials, "qemu+ssh needs a Secret with known_hosts, and ssh-privatekey or password")
	case uri.TLS:
		return requireSecret(credentialsPath, credentials, "qemu+tls needs a Secret with ca.crt, tls.crt and tls.key")
	case credentials != nil:
		return field.ErrorList{field.Forbidden(credentialsPath, "qemu+tcp has no login; remove this field, or use qemu+ssh")}
	}
	return nil
}

func validateLibvirtLocation(path *field.Path, vm v1alpha1.LibvirtVM) field.ErrorList {
	switch {
	case !vm.IsSet() && vm.URI == "":
		return field.ErrorList{field.Required(path.Child("hypervisorRef"), "say where the VM runs: give this, hypervisorSelector or uri")}
	case !vm.IsSet():
		return validateLibvirtHost(path.Child("uri"), path, vm.URI, vm.CredentialsSecretRef)
	case vm.URI != "" || vm.CredentialsSecretRef != nil:
		return field.ErrorList{field.Forbidden(path.Child("uri"), "a Hypervisor has its own endpoint and credentials; remove uri and credentialsSecretRef")}
	}
	return validatePlacement(path, vm.Placement)
}

func requireText(path *field.Path, value, mend string) field.ErrorList {
	if value != "" {
		return nil
	}
	return field.ErrorList{field.Required(path, mend)}
}

func validateLibvirtMachineChange(old, updated *v1alpha1.LibvirtMachine) field.ErrorList {
	// A machine gets its identity only when the host has all that it names, so a slip can be mended.
	if old.Status.ID == "" {
		return nil
	}
	was, is := old.Spec, updated.Spec
	// The VM is on its host whatever opens that, and the Secret of its user data may have any name.
	was.CredentialsSecretRef, was.ProviderID, was.Deletion = is.CredentialsSecretRef, is.ProviderID, is.Deletion
	if was.CloudInit != nil && is.CloudInit != nil {
		was.CloudInit = &v1alpha1.LibvirtCloudInit{UserDataSecret: is.CloudInit.UserDataSecret, SSHAccess: was.CloudInit.SSHAccess}
	}
	if was.Ignition != nil && is.Ignition != nil {
		was.Ignition = is.Ignition
	}
	return frozen(specPath, &was, &is, vmBegun)
}

const vmBegun = "the VM is made or begun with it, and only a new machine can differ"

// frozen refuses each difference between two structs, by the path of its field.
func frozen[T any](path *field.Path, old, updated *T, why string) field.ErrorList {
	was, oldErr := runtime.DefaultUnstructuredConverter.ToUnstructured(old)
	is, err := runtime.DefaultUnstructuredConverter.ToUnstructured(updated)
	if err := cmp.Or(oldErr, err); err != nil {
		return field.ErrorList{field.InternalError(path, err)}
	}
	return frozenFields(path, was, is, why)
}

func frozenFields(path *field.Path, was, is map[string]any, why string) (faults field.ErrorList) {
	for _, name := range sets.List(sets.KeySet(was).Union(sets.KeySet(is))) {
		before, wasObject := was[name].(map[string]any)
		after, isObject := is[name].(map[string]any)
		switch {
		case wasObject && isObject:
			faults = append(faults, frozenFields(path.Child(name), before, after, why)...)
		case was[name] == nil:
			faults = append(faults, field.Forbidden(path.Child(name), "cannot be added, because the VM is made or begun without it; remove it"))
		case !reflect.DeepEqual(was[name], is[name]):
			document, _ := json.Marshal(was[name])
			faults = append(faults, field.Invalid(path.Child(name), is[name], fmt.Sprintf("cannot change, because %s; set it back to %s", why, document)))
		}
	}
	return faults
}
