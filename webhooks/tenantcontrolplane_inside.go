package webhooks

import (
	"cmp"
	"net/url"
	"reflect"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apimachinery/pkg/util/version"
	auditv1 "k8s.io/apiserver/pkg/apis/audit/v1"
	auditpolicy "k8s.io/apiserver/pkg/audit/policy"
	certutil "k8s.io/client-go/util/cert"
	proxyv1alpha1 "k8s.io/kube-proxy/config/v1alpha1"
	kubeletv1beta1 "k8s.io/kubelet/config/v1beta1"
	"sigs.k8s.io/yaml"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
	"github.com/slipway-dev/slipway/internal/controlplane"
	"github.com/slipway-dev/slipway/internal/controlplane/addons"
)

var (
	kubernetesPath = specPath.Child("kubernetes")
	manifestsPath  = specPath.Child("addons", "manifests")

	// removedPlugins are in the schema, and in no release that Slipway runs.
	removedPlugins = []v1alpha1.AdmissionController{
		"DenyEscalatingExec", "DenyExecOnPrivileged", "PersistentVolumeLabel", "PodSecurityPolicy", "SecurityContextDeny",
	}
)

// newestKnownMinor is that of the Kubernetes libraries. A newer kubelet may have fields that they lack.
const newestKnownMinor = 37

func normalizeInside(spec *v1alpha1.TenantControlPlaneSpec) {
	spellAs(&spec.Kubernetes.Kubelet.CGroupFS, "systemd", "cgroupfs")
	if oidc := spec.Kubernetes.OIDC; oidc != nil {
		// A trailing slash stays: it has to match the tokens' issuer, and some providers have one.
		oidc.IssuerURL, oidc.ClientID = strings.TrimSpace(oidc.IssuerURL), strings.TrimSpace(oidc.ClientID)
	}
	for _, source := range spec.Addons.Manifests {
		if ref := manifestRef(source); ref != nil {
			normalizeName(&ref.Name)
		}
	}
}

func manifestRef(source v1alpha1.ManifestSource) *corev1.LocalObjectReference {
	return cmp.Or(source.SecretRef, source.ConfigMapRef)
}

func validateInside(spec v1alpha1.TenantControlPlaneSpec) (faults field.ErrorList) {
	for i, plugin := range spec.Kubernetes.AdmissionControllers {
		if slices.Contains(removedPlugins, plugin) {
			faults = append(faults, field.Invalid(kubernetesPath.Child("admissionControllers").Index(i), plugin, "Kubernetes no longer has this plugin; remove it"))
		}
	}
	for i, source := range spec.Addons.Manifests {
		if ref := manifestRef(source); ref != nil {
			faults = append(faults, invalid(manifestsPath.Index(i), ref.Name, validation.IsDNS1123Subdomain(ref.Name))...)
		}
	}
	return slices.Concat(faults, validateOIDC(spec.Kubernetes.OIDC), validateAudit(spec.Kubernetes.Audit))
}

func validateOIDC(oidc *v1alpha1.OIDC) (faults field.ErrorList) {
	if oidc == nil {
		return nil
	}
	path := kubernetesPath.Child("oidc")
	if issuer, err := url.Parse(oidc.IssuerURL); err != nil || issuer.Scheme != "https" || issuer.Host == "" || issuer.User != nil || issuer.RawQuery+issuer.Fragment != "" {
		faults = append(faults, field.Invalid(path.Child("issuerURL"), oidc.IssuerURL, "give an https URL with no user, query or fragment"))
	}
	if _, err := certutil.ParseCertsPEM([]byte(oidc.CertificateAuthority)); err != nil && oidc.CertificateAuthority != "" {
		faults = append(faults, field.Invalid(path.Child("certificateAuthority"), field.OmitValueType{}, "give PEM certificates, not encoded in base64 again"))
	}
	for claim := range oidc.RequiredClaims {
		if claim == "" || strings.Contains(claim, "=") {
			faults = append(faults, field.Invalid(path.Child("requiredClaims"), claim, "give a claim's name, with no '='"))
		}
	}
	return faults
}

func validateAudit(audit *v1alpha1.Audit) field.ErrorList {
	if audit == nil {
		return nil
	}
	// The API server's own loader passes over a misspelt field, which would widen or narrow a rule.
	err := yaml.UnmarshalStrict([]byte(audit.Policy), &auditv1.Policy{})
	if err == nil {
		_, err = auditpolicy.LoadPolicyFromBytes([]byte(audit.Policy))
	}
	if err != nil {
		return field.ErrorList{field.Invalid(kubernetesPath.Child("audit", "policy"), field.OmitValueType{}, "give an audit.k8s.io/v1 Policy with rules: "+err.Error())}
	}
	return nil
}

// validateConfigPatches renders the configurations, so it needs a spec that is otherwise valid.
func validateConfigPatches(tenant *v1alpha1.TenantControlPlane) (faults field.ErrorList) {
	if len(tenant.Spec.Kubernetes.Kubelet.ConfigurationJSONPatches) > 0 {
		faults = validatePatched[kubeletv1beta1.KubeletConfiguration](kubernetesPath.Child("kubelet"), tenant, controlplane.KubeletConfig)
	}
	if proxy := tenant.Spec.Addons.KubeProxy; proxy != nil && len(proxy.ConfigurationJSONPatches) > 0 {
		faults = append(faults, validatePatched[proxyv1alpha1.KubeProxyConfiguration](specPath.Child("addons", "kubeProxy"), tenant, addons.KubeProxyConfig)...)
	}
	return faults
}

func validatePatched[Config any](path *field.Path, tenant *v1alpha1.TenantControlPlane, render func(controlplane.Cluster) ([]byte, error)) field.ErrorList {
	parse := yaml.UnmarshalStrict
	if version.MustParseSemantic(tenant.Spec.Kubernetes.Version).Minor() > newestKnownMinor {
		parse = yaml.Unmarshal
	}
	config, err := render(controlplane.ClusterOf(controlplane.Plan{Tenant: tenant}))
	if err == nil {
		err = parse(config, new(Config))
	}
	if err != nil {
		return field.ErrorList{field.Invalid(path.Child("configurationJSONPatches"), field.OmitValueType{},
			"the patches must give a valid "+reflect.TypeFor[Config]().Name()+": "+err.Error())}
	}
	return nil
}
