apiVersion: slipway.dev/v1alpha1
kind: TenantControlPlane
metadata:
  name: conformance
  namespace: default
spec:
  kubernetes:
    version: v1.34.3
  controlPlane:
    service:
      serviceType: LoadBalancer
  addons:
    coreDNS: {}
    kubeProxy:
      # The workers share the host's kernel, whose conntrack table they cannot resize.
      configurationJSONPatches: [{op: add, path: /conntrack/maxPerCore, value: 0}]
    flannel: {}
    # Without the tunnel the API server cannot reach the tests' webhooks, nor proxy to their pods.
    konnectivity: {}
