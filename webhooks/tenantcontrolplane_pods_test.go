package webhooks

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestBadPodAndPolicySettingsAreRefusedByName(t *testing.T) {
	pods := func(settings string) string { return "controlPlane: {deployment: " + settings + "}" }
	const oidc = `oidc: {issuerURL: "https://id.example.com/", clientID: k8s}`
	for spec, message := range map[string]string{
		pods(`{extraArgs: {apiServer: [--v=2, --etcd-prefix=/other]}}`):                                            `extraArgs.apiServer[1]: Invalid value: "--etcd-prefix": Slipway manages --etcd-prefix`,
		pods(`{extraArgs: {apiServer: [" --etcd_servers", "https://a"]}}`):                                         `Slipway manages --etcd-servers`,
		pods(`{extraArgs: {controllerManager: [--cluster-signing-key-file=/a]}}`):                                  `Slipway manages --cluster-signing-key-file`,
		pods(`{extraArgs: {scheduler: ["--v 2"]}}`):                                                                `write each argument as --flag=value`,
		pods(`{extraArgs: {scheduler: ["v=2"]}}`):                                                                  `write each argument as --flag=value`,
		pods(`{extraArgs: {kine: [--endpoint=sqlite://]}}`):                                                        `Slipway manages --endpoint`,
		pods(`{podAdditionalMetadata: {labels: {slipway.dev/name: other}}}`):                                       `Slipway sets this key`,
		pods(`{registrySettings: {registry: "https://mirror"}}`):                                                   `registrySettings.registry`,
		`kubernetes: {admissionControllers: [PodSecurityPolicy]}`:                                                  `no longer has this plugin`,
		`kubernetes: {oidc: {issuerURL: "http://id.example.com", clientID: k8s}}`:                                  `give an https URL`,
		`kubernetes: {audit: {policy: "{apiVersion: audit.k8s.io/v1, kind: Policy, rule: []}"}}`:                   `unknown field "rule"`,
		`kubernetes: {kubelet: {configurationJSONPatches: [{op: add, path: /maxPod, value: 1}]}}`:                  `unknown field "maxPod"`,
		`addons: {kubeProxy: {configurationJSONPatches: [{op: add, path: /conntrack/max, value: 0}]}}`:             `valid KubeProxyConfiguration`,
		`kubernetes: {kubelet: {configurationJSONPatches: [{op: move, path: /maxPods, from: /missing}]}}`:          `patch 0 (move /maxPods)`,
		`{kubernetes: {` + oidc + `}, controlPlane: {deployment: {extraArgs: {apiServer: [--oidc-client-id=a]}}}}`: `Slipway manages --oidc-client-id`,
	} {
		assert.ErrorContains(t, TenantControlPlane.Check(tenantWith(t, spec)), message, spec)
	}
	assert.NoError(t, TenantControlPlane.Check(tenantWith(t,
		pods(`{extraArgs: {apiServer: [--oidc-client-id=a, --authorization-mode, RBAC, -v=2], controllerManager: ["--controllers=*,-ttl"]}}`))))
}

func TestWhichFieldsBorrowARight(t *testing.T) {
	loans := func(spec string) (rights []string) {
		tenant := tenantWith(t, spec)
		normalizeTenant(tenant)
		for _, l := range tenantLoans(tenant) {
			rights = append(rights, l.path+": "+l.right.String())
		}
		return rights
	}
	assert.Empty(t, loans(`controlPlane: {deployment: {additionalVolumes: [], automountServiceAccountToken: false, nodeSelector: {a: b},
  extraArgs: {apiServer: [--v=2]}, resources: {apiServer: {limits: {memory: 1Gi}}}, registrySettings: {registry: registry.k8s.io/}}}`))
	assert.Equal(t, []string{
		"spec.controlPlane.deployment.additionalVolumes: create pods",
		"spec.controlPlane.deployment.extraArgs: create pods",
		"spec.addons.manifests: get secrets/csi",
	}, loans(`{addons: {manifests: [{secretRef: {name: csi}}]}, controlPlane: {deployment: {additionalVolumes: [{name: a}], extraArgs: {apiServer: [--v=2]}}}}`))
}
