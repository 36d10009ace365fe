apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
authentication:
  x509:
    clientCAFile: "{{.Dir}}/pki/ca.crt"
clusterDNS: [{{.DNSIP}}]
clusterDomain: cluster.local
resolvConf: ""
