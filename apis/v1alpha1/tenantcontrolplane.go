package v1alpha1

import (
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// TenantControlPlaneSpec describes a hosted Kubernetes control plane.
type TenantControlPlaneSpec struct {
	// The Kubernetes release to run.
	// +operator-sdk:csv:customresourcedefinitions:type=spec,displayName="Kubernetes",order=1
	Kubernetes KubernetesSpec `json:"kubernetes"`

	TenantStorage `json:",inline"`

	// The size of the tenant's objects past which it can only delete. By default that of its store's
	// tenantQuota, which also says how much it can ask for. At least 4Mi.
	// +optional
	// +operator-sdk:csv:customresourcedefinitions:type=spec,displayName="Storage Quota",xDescriptors="urn:alm:descriptor:com.tectonic.ui:text"
	StorageQuota *resource.Quantity `json:"storageQuota,omitempty"`

	// A backup from which to take the tenant's data. On a tenant that exists, it replaces the data.
	// +optional
	// +operator-sdk:csv:customresourcedefinitions:type=spec,displayName="Restore",xDescriptors="urn:alm:descriptor:com.tectonic.ui:advanced"
	Restore *TenantRestore `json:"restore,omitempty"`

	// A tenant of another operator, whose data and keys this one takes over. Only a new tenant can.
	// +optional
	// +operator-sdk:csv:customresourcedefinitions:type=spec,displayName="Import From",xDescriptors="urn:alm:descriptor:com.tectonic.ui:advanced"
	ImportFrom *TenantImport `json:"importFrom,omitempty"`

	// The pods that run the control plane, and the Service in front of them.
	// +kubebuilder:default={}
	// +optional
	// +operator-sdk:csv:customresourcedefinitions:type=spec,displayName="Control Plane"
	ControlPlane ControlPlaneSpec `json:"controlPlane,omitzero"`

	// The API server's address and the tenant's own networks.
	// +kubebuilder:default={}
	// +optional
	// +operator-sdk:csv:customresourcedefinitions:type=spec,displayName="Network Profile"
	NetworkProfile NetworkProfile `json:"networkProfile,omitzero"`

	// What Slipway installs in the tenant. Naming an add-on enables it; removing it removes its objects.
	// +optional
	// +operator-sdk:csv:customresourcedefinitions:type=spec,displayName="Add-ons"
	Addons AddonsSpec `json:"addons,omitzero"`

	// Kinds of write to refuse in the tenant.
	// +optional
	// +operator-sdk:csv:customresourcedefinitions:type=spec,displayName="Write Permissions"
	WritePermissions WritePermissions `json:"writePermissions,omitzero"`

	// Stops the pods of a tenant that nobody uses, until a client connects.
	// +optional
	// +operator-sdk:csv:customresourcedefinitions:type=spec,displayName="Sleep"
	Sleep *Sleep `json:"sleep,omitempty"`

	Deletion `json:",inline"`
}

// KubernetesSpec selects a Kubernetes release.
type KubernetesSpec struct {
	// A full release, such as v1.34.3. It may move to another patch, or up by one minor at a time.
	// +kubebuilder:validation:MaxLength=64
	// +operator-sdk:csv:customresourcedefinitions:type=spec,displayName="Version",xDescriptors="urn:alm:descriptor:com.tectonic.ui:text"
	Version string `json:"version"`

	// The kubelets of the tenant's nodes.
	// +kubebuilder:default={}
	// +optional
	Kubelet KubeletSpec `json:"kubelet,omitzero"`

	// Admission plugins to enable, beside Kubernetes' own defaults and NodeRestriction.
	// +kubebuilder:default=CertificateApproval;CertificateSigning;CertificateSubjectRestriction;DefaultIngressClass;DefaultStorageClass;DefaultTolerationSeconds;LimitRanger;MutatingAdmissionWebhook;NamespaceLifecycle;PersistentVolumeClaimResize;Priority;ResourceQuota;RuntimeClass;ServiceAccount;StorageObjectInUseProtection;TaintNodesByCondition;ValidatingAdmissionWebhook
	// +kubebuilder:validation:MaxItems=64
	// +optional
	AdmissionControllers []AdmissionController `json:"admissionControllers,omitempty"`

	// Lets users in with the ID tokens of an OpenID Connect provider.
	// +optional
	// +operator-sdk:csv:customresourcedefinitions:type=spec,displayName="OpenID Connect"
	OIDC *OIDC `json:"oidc,omitempty"`

	// Logs requests to the API server.
	// +optional
	// +operator-sdk:csv:customresourcedefinitions:type=spec,displayName="Audit"
	Audit *Audit `json:"audit,omitempty"`
}

// KubeletSpec describes the kubelets of a tenant's nodes.
type KubeletSpec struct {
	KubeletConfig `json:",inline"`
	KubeletAccess `json:",inline"`
}

// ControlPlaneSpec describes the tenant's objects in the management cluster.
// +kubebuilder:validation:XValidation:rule="!(has(self.ingress) && has(self.gateway))",message="ingress and gateway exclude each other; remove one"
type ControlPlaneSpec struct {
	// The control plane's pods.
	// +kubebuilder:default={}
	// +optional
	Deployment ControlPlaneDeployment `json:"deployment,omitzero"`

	// The Service that exposes the API server.
	// +kubebuilder:default={}
	// +optional
	Service ControlPlaneService `json:"service,omitzero"`

	ControlPlaneRouting `json:",inline"`
}

// AddonsSpec lists what Slipway installs in the tenant.
type AddonsSpec struct {
	// Cluster DNS.
	// +optional
	CoreDNS *Addon `json:"coreDNS,omitempty"`
	// Service routing on each node.
	// +optional
	KubeProxy *KubeProxy `json:"kubeProxy,omitempty"`
	// A VXLAN pod network, for IPv4. Nodes need the standard bridge, host-local and portmap CNI plugins.
	// +optional
	Flannel *Addon `json:"flannel,omitempty"`
	// A tunnel to nodes that the control plane cannot dial.
	// +optional
	Konnectivity *Konnectivity `json:"konnectivity,omitempty"`
	// Your own objects, such as another pod network or a storage driver. Slipway applies them on the
	// server side, mends them, and deletes those that leave the manifests.
	// +kubebuilder:validation:MaxItems=64
	// +optional
	Manifests []ManifestSource `json:"manifests,omitempty"`
}

// Addon overrides where an add-on's image comes from.
type Addon struct {
	// The image's registry and path, without its own name, such as mirror.example.com/k8s.
	// +kubebuilder:validation:MaxLength=200
	// +optional
	ImageRepository string `json:"imageRepository,omitempty"`
	// The image's tag.
	// +kubebuilder:validation:MaxLength=128
	// +optional
	ImageTag string `json:"imageTag,omitempty"`
}

// KubeProxy is the kube-proxy add-on.
type KubeProxy struct {
	Addon `json:",inline"`
	// Changes to the KubeProxyConfiguration. A path that Slipway leaves to kube-proxy's default can be
	// added, replaced or removed alike.
	// +kubebuilder:validation:MaxItems=128
	// +optional
	ConfigurationJSONPatches []JSONPatch `json:"configurationJSONPatches,omitempty"`
}

// TenantControlPlane is a Kubernetes control plane that runs as pods.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:subresource:scale:specpath=.spec.controlPlane.deployment.replicas,statuspath=.status.kubernetesResources.deployment.replicas,selectorpath=.status.kubernetesResources.deployment.selector
// +kubebuilder:resource:shortName=tcp,categories=slipway
// +kubebuilder:printcolumn:name="Version",type=string,JSONPath=`.spec.kubernetes.version`
// +kubebuilder:printcolumn:name="Status",type=string,JSONPath=`.status.kubernetesResources.version.status`
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name="Control-Plane endpoint",type=string,JSONPath=`.status.controlPlaneEndpoint`
// +kubebuilder:printcolumn:name="Kubeconfig",type=string,JSONPath=`.status.kubeconfig.admin.secretName`
// +kubebuilder:printcolumn:name="Datastore",type=string,JSONPath=`.status.storage.dataStoreName`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Data",type=string,JSONPath=`.status.storage.usage.data`,priority=1
// +kubebuilder:printcolumn:name="Quota",type=string,JSONPath=`.status.storage.usage.quota`,priority=1
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].message`,priority=1
// +kubebuilder:selectablefield:JSONPath=`.status.shard`
// +kubebuilder:selectablefield:JSONPath=`.status.id`
// +operator-sdk:csv:customresourcedefinitions:displayName="Tenant Control Plane",resources={{Deployment,v1,""},{Service,v1,""},{Secret,v1,""},{ConfigMap,v1,""}}
type TenantControlPlane struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec TenantControlPlaneSpec `json:"spec"`
	// +kubebuilder:default={"observedGeneration":-1}
	// +optional
	Status TenantControlPlaneStatus `json:"status,omitzero"`
}

// GetCommonStatus implements Object.
func (t *TenantControlPlane) GetCommonStatus() *CommonStatus { return &t.Status.CommonStatus }

// GetDeletion implements Object.
func (t *TenantControlPlane) GetDeletion() Deletion { return t.Spec.Deletion }

// TenantControlPlaneList is a list of TenantControlPlanes.
// +kubebuilder:object:root=true
type TenantControlPlaneList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []TenantControlPlane `json:"items"`
}
