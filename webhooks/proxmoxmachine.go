package webhooks

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
	"github.com/slipway-dev/slipway/internal/clusterapi"
	"github.com/slipway-dev/slipway/internal/hypervisor"
	"github.com/slipway-dev/slipway/internal/hypervisor/proxmox"
)

// +kubebuilder:webhook:name=default.proxmoxmachine.slipway.dev,path=/mutate-slipway-dev-v1alpha1-proxmoxmachine,mutating=true,failurePolicy=fail,sideEffects=None,groups=slipway.dev,resources=proxmoxmachines,verbs=create;update,versions=v1alpha1,admissionReviewVersions=v1
// +kubebuilder:webhook:name=validate.proxmoxmachine.slipway.dev,path=/validate-slipway-dev-v1alpha1-proxmoxmachine,mutating=false,failurePolicy=fail,sideEffects=None,groups=slipway.dev,resources=proxmoxmachines,verbs=create;update;delete,versions=v1alpha1,admissionReviewVersions=v1

// ProxmoxMachine holds that kind's rules.
var ProxmoxMachine = Rules[*v1alpha1.ProxmoxMachine]{
	normalize:      func(machine *v1alpha1.ProxmoxMachine) { normalizeProxmoxMachine(&machine.Spec) },
	validate:       validateProxmoxMachine,
	validateChange: validateProxmoxMachineChange,
	warn: func(machine *v1alpha1.ProxmoxMachine) admission.Warnings {
		return append(warnOfInlineSecrets(machine.Spec, specPath, "use userDataSecret"),
			warnOfLittleMemory(specPath.Child("hardware", "memory"), machine.Spec.Hardware.Memory)...)
	},
}

func warnOfInlineSecrets(spec v1alpha1.ProxmoxMachineSpec, path *field.Path, mend string) admission.Warnings {
	user := spec.CloudInit.User
	if user == nil || user.Password+user.SSHKeys.RSAPrivate+user.SSHKeys.DSAPrivate+user.SSHKeys.ECDSAPrivate == "" {
		return nil
	}
	return admission.Warnings{path.String() + ".cloudInit.user holds a password or private key, which the namespace's viewers can read; " + mend}
}

func proxmoxMachineLoans(machine *v1alpha1.ProxmoxMachine) []loan {
	if machine == nil {
		return nil
	}
	loans := addressLoans(specPath, machine.Spec.AddressesFromPools)
	if clusterapi.AwaitsMachine(machine) {
		loans = append(loans, bootstrapLoan(specPath, &machine.Spec.ProxmoxVM)...)
	}
	return loans
}

func normalizeProxmoxMachine(spec *v1alpha1.ProxmoxMachineSpec) {
	normalizeProxmoxVM(&spec.ProxmoxVM)
	normalizeDeletion(&spec.Deletion)
	normalizeAddressPools(spec.AddressesFromPools)
}

var (
	proxmoxNode = regexp.MustCompile(`^[a-zA-Z0-9]([-a-zA-Z0-9]*[a-zA-Z0-9])?$`)
	proxmoxTag  = regexp.MustCompile(`^\w[-+.\w]*$`)
	proxmoxCPU  = regexp.MustCompile(`^(cputype=)?[-+.\w]+(,[-a-z]+=[-+.;\w]+)*$`)
	// sizeUnit matches units as Kubernetes and people write them: 50Gi, 50 GB, 50g.
	sizeUnit = regexp.MustCompile(` *([KMGT])I?B?$`)
)

func lowerAll(texts ...*string) {
	for _, text := range texts {
		*text = strings.ToLower(strings.TrimSpace(*text))
	}
}

func normalizeProxmoxSize(size *string) {
	*size = sizeUnit.ReplaceAllString(strings.ToUpper(strings.TrimSpace(*size)), "$1")
}

// normalizeProxmoxVM keeps the case of storages and bridges, in which it matters.
func normalizeProxmoxVM(vm *v1alpha1.ProxmoxVM) {
	if vm.ClusterRef != nil {
		normalizeName(&vm.ClusterRef.Name)
	}
	normalizePlacement(&vm.Placement)
	normalizeName(&vm.CloudInit.UserDataSecret)
	trimAll(&vm.Node, &vm.FailureDomain, &vm.Storage, &vm.Image.URL, &vm.Hardware.CPUType)
	lowerAll(&vm.Image.Checksum, &vm.Image.ChecksumType, &vm.Hardware.BIOS, &vm.Options.Arch, &vm.Options.Lock, &vm.Options.OSType)
	normalizeProxmoxSize(&vm.Hardware.Disk)
	for index := range vm.DataDisks {
		normalizeProxmoxSize(&vm.DataDisks[index].Size)
		trimAll(&vm.DataDisks[index].Storage)
	}
	if user := vm.CloudInit.User; user != nil {
		lowerAll(&user.ChPasswd.Expire)
	}
	vm.Options.Tags = append([]string(nil), proxmox.List(strings.Join(vm.Options.Tags, ";"))...)
	normalizeProxmoxNetwork(vm)
}

func validateProxmoxMachine(machine *v1alpha1.ProxmoxMachine) field.ErrorList {
	_, faults := proxmox.ParsePlacement(machine.Annotations)
	if !machine.Spec.IsSet() && machine.ClusterName() == "" {
		faults = append(faults, field.Required(specPath.Child("clusterRef"),
			"say where the VM runs: give this, hypervisorRef, hypervisorSelector or label "+v1alpha1.ProxmoxClusterLabel))
	}
	if vmid := machine.Spec.VMID; vmid != 0 && (vmid < proxmox.FirstVMID || vmid >= proxmox.FirstTemplateVMID) {
		faults = append(faults, field.Invalid(specPath.Child("vmID"), vmid,
			fmt.Sprintf("use %d to %d, or leave it out to have one chosen", proxmox.FirstVMID, proxmox.FirstTemplateVMID-1)))
	}
	return slices.Concat(faults, validateProxmoxVM(specPath, machine.Spec.ProxmoxVM), validateAddressPools(specPath, machine.Spec.AddressesFromPools))
}

func validateProxmoxVM(path *field.Path, vm v1alpha1.ProxmoxVM) field.ErrorList {
	const nodeMend = "use the name of a Proxmox node, without its domain"
	faults := slices.Concat(
		validateProxmoxLocation(path, vm),
		matchIfSet(path.Child("node"), vm.Node, proxmoxNode, nodeMend),
		matchIfSet(path.Child("failureDomain"), vm.FailureDomain, proxmoxNode, nodeMend),
		validateProxmoxStorage(path.Child("storage"), vm.Storage),
		matchIfSet(path.Child("hardware", "cpuType"), vm.Hardware.CPUType, proxmoxCPU, "use a CPU type such as host or x86-64-v2-AES"),
		validateProxmoxImage(path.Child("image"), vm.Image),
		validateProxmoxCloudInit(path.Child("cloudInit"), vm),
		validateProxmoxDisks(path, vm),
		validateProxmoxNetwork(path, vm),
		validateProxmoxOptions(path.Child("options"), vm),
	)
	if vm.Node != "" && vm.FailureDomain != "" && !strings.EqualFold(vm.Node, vm.FailureDomain) {
		faults = append(faults, field.Invalid(path.Child("failureDomain"), vm.FailureDomain, "a failure domain is a node, and node names another; remove one"))
	}
	return faults
}

func validateProxmoxLocation(path *field.Path, vm v1alpha1.ProxmoxVM) field.ErrorList {
	switch ref := vm.ClusterRef; {
	case ref != nil && vm.IsSet():
		return field.ErrorList{field.Forbidden(path.Child("clusterRef"), "a Hypervisor has its own endpoint and credentials; remove this")}
	case ref != nil:
		return invalid(path.Child("clusterRef", "name"), ref.Name, validation.IsDNS1123Subdomain(ref.Name))
	case vm.IsSet() && strings.HasPrefix(vm.Hardware.Disk, "+"):
		return field.ErrorList{field.Invalid(path.Child("hardware", "disk"), vm.Hardware.Disk, "a Hypervisor's quota counts the whole disk; give that size, with no +")}
	}
	return validatePlacement(path, vm.Placement)
}

func validateProxmoxImage(path *field.Path, image v1alpha1.ProxmoxImage) (faults field.ErrorList) {
	if _, err := proxmox.ImageFormats(image.URL); err != nil {
		faults = append(faults, field.Invalid(path.Child("url"), hypervisor.PublicURL(image.URL), err.Error()))
	}
	switch algorithm := proxmox.ChecksumAlgorithm(image.Checksum); {
	case image.Checksum == "" && image.ChecksumType != "":
		faults = append(faults, field.Required(path.Child("checksum"), "give the checksum, or remove checksumType"))
	case image.Checksum != "" && algorithm == "":
		faults = append(faults, field.Invalid(path.Child("checksum"), image.Checksum, "use the hexadecimal digits alone of an MD5, SHA-256 or SHA-512 checksum"))
	case image.ChecksumType != "" && strings.TrimSuffix(image.ChecksumType, "sum") != algorithm:
		faults = append(faults, field.Invalid(path.Child("checksumType"), image.ChecksumType, "the checksum has the length of "+algorithm+"; correct one of them"))
	}
	return faults
}

func validateProxmoxCloudInit(path *field.Path, vm v1alpha1.ProxmoxVM) (faults field.ErrorList) {
	if name := vm.CloudInit.UserDataSecret; name != "" {
		faults = invalid(path.Child("userDataSecret"), name, validation.IsDNS1123Subdomain(name))
	}
	if user := vm.CloudInit.User; user != nil && !slices.Contains([]string{"", "true", "false"}, user.ChPasswd.Expire) {
		faults = append(faults, field.Invalid(path.Child("user", "chpasswd", "expire"), user.ChPasswd.Expire, `use "true" or "false"`))
	}
	if vm.Options.Template && (vm.CloudInit != v1alpha1.ProxmoxCloudInit{} || vm.Network != v1alpha1.ProxmoxNetwork{} || vm.Options.Lock != "") {
		faults = append(faults, field.Forbidden(path, "a template never boots; remove cloudInit, network and options.lock, or options.template"))
	}
	return faults
}

func validateProxmoxDisks(path *field.Path, vm v1alpha1.ProxmoxVM) (faults field.ErrorList) {
	check := func(path *field.Path, text string, mayBeRelative bool) {
		switch size, err := proxmox.ParseSize(text); {
		case err != nil:
			faults = append(faults, field.Invalid(path, text, err.Error()))
		case size.Relative && !mayBeRelative:
			faults = append(faults, field.Invalid(path, text, "an empty disk has no image to add to; remove the +"))
		case !size.Relative && size.Bytes < 1<<20:
			faults = append(faults, field.Invalid(path, text, "that is less than 1M; a number with no unit counts bytes"))
		}
	}
	check(path.Child("hardware", "disk"), vm.Hardware.Disk, true)
	for index, disk := range vm.DataDisks {
		check(path.Child("dataDisks").Index(index).Child("size"), disk.Size, false)
		faults = append(faults, validateProxmoxStorage(path.Child("dataDisks").Index(index).Child("storage"), disk.Storage)...)
	}
	return faults
}

func validateProxmoxOptions(path *field.Path, vm v1alpha1.ProxmoxVM) (faults field.ErrorList) {
	options, hardware := vm.Options, vm.Hardware
	for index, tag := range options.Tags {
		faults = append(faults, matchIfSet(path.Child("tags").Index(index), tag, proxmoxTag, "use letters, digits and _ - + ., and start with none of the last three")...)
		if strings.HasPrefix(strings.ToLower(tag), proxmox.TagPrefix) {
			faults = append(faults, field.Invalid(path.Child("tags").Index(index), tag, "tags that start with "+proxmox.TagPrefix+" mark what Slipway owns; use another"))
		}
	}
	if strings.HasPrefix(strings.TrimSpace(options.Description), proxmox.TagPrefix) {
		faults = append(faults, field.Invalid(path.Child("description"), options.Description, "notes that start with "+proxmox.TagPrefix+" mark what Slipway owns; start with another word"))
	}
	if options.Balloon != nil && *options.Balloon > hardware.Memory {
		faults = append(faults, field.Invalid(path.Child("balloon"), *options.Balloon, fmt.Sprintf("use at most hardware.memory, %d", hardware.Memory)))
	}
	if cpus := max(hardware.Sockets, 1) * hardware.CPU; options.VCPUs > cpus {
		faults = append(faults, field.Invalid(path.Child("vcpus"), options.VCPUs, fmt.Sprintf("use at most hardware.sockets times hardware.cpu, %d", cpus)))
	}
	if options.HugePages != nil && (options.NUMA == nil || !*options.NUMA) {
		faults = append(faults, field.Required(path.Child("numa"), "Proxmox starts a VM with huge pages only if this is true"))
	}
	return faults
}

func validateProxmoxMachineChange(old, updated *v1alpha1.ProxmoxMachine) (faults field.ErrorList) {
	// A machine gets its identity only when the server has all that it names, so a slip can be mended.
	if old.Status.ID == "" {
		return nil
	}
	was, is := old.Spec, updated.Spec
	// The values stay out of the message, because some hold secrets.
	frozen := func(name string, same bool) {
		if !same {
			faults = append(faults, field.Forbidden(specPath.Child(name), "cannot change, because "+vmBegun+"; set it back"))
		}
	}
	equal := equality.Semantic.DeepEqual
	frozen("hypervisorRef", equal(was.HypervisorRef, is.HypervisorRef))
	frozen("hypervisorSelector", equal(was.HypervisorSelector, is.HypervisorSelector))
	frozen("vmID", was.VMID == is.VMID)
	frozen("node", was.Node == is.Node)
	frozen("failureDomain", was.FailureDomain == is.FailureDomain)
	frozen("storage", was.Storage == is.Storage)
	frozen("image", was.Image == is.Image)
	frozen("cloudInit", equal(was.CloudInit.User, is.CloudInit.User))
	frozen("hardware", equal(was.Hardware, is.Hardware))
	frozen("dataDisks", equal(was.DataDisks, is.DataDisks))
	frozen("network", was.Network == is.Network)
	frozen("additionalNetworkDevices", equal(was.AdditionalNetworkDevices, is.AdditionalNetworkDevices))
	frozen("addressesFromPools", slices.Equal(was.AddressesFromPools, is.AddressesFromPools))
	frozen("options", equal(was.Options, is.Options))
	return append(faults, immutable(specPath.Child("clusterRef", "name"), old.ClusterName(), updated.ClusterName(),
		"the VM is on the ProxmoxCluster that this or label "+v1alpha1.ProxmoxClusterLabel+" names")...)
}
