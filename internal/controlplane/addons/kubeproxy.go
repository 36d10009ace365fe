package addons

import (
	"errors"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clientcmdv1 "k8s.io/client-go/tools/clientcmd/api/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
	"github.com/slipway-dev/slipway/internal/controlplane"
	"github.com/slipway-dev/slipway/internal/images"
)

type kubeProxyConfiguration struct {
	metav1.TypeMeta  `json:",inline"`
	ClusterCIDR      string `json:"clusterCIDR"`
	ClientConnection struct {
		Kubeconfig string `json:"kubeconfig"`
	} `json:"clientConnection"`
}

const kubeProxyDir = "/var/lib/kube-proxy"

// KubeProxyConfig returns, as YAML, the configuration that the cluster's kube-proxy gets.
func KubeProxyConfig(cluster controlplane.Cluster) ([]byte, error) {
	settings := kubeProxyConfiguration{
		TypeMeta:    metav1.TypeMeta{APIVersion: "kubeproxy.config.k8s.io/v1alpha1", Kind: "KubeProxyConfiguration"},
		ClusterCIDR: strings.Join(cluster.Network.PodRanges(), ","),
	}
	settings.ClientConnection.Kubeconfig = kubeProxyDir + "/kubeconfig.conf"
	return controlplane.PatchedYAML(settings, ptr.Deref(cluster.Addons.KubeProxy, v1alpha1.KubeProxy{}).ConfigurationJSONPatches)
}

func kubeProxy(cluster controlplane.Cluster) ([]client.Object, error) {
	const name = "kube-proxy"
	addon := ptr.Deref(cluster.Addons.KubeProxy, v1alpha1.KubeProxy{})
	settingsText, settingsErr := KubeProxyConfig(cluster)
	// kube-proxy is what makes the "kubernetes" Service work, so it cannot use it.
	kubeconfig, kubeconfigErr := controlplane.MarshalKubeconfig(cluster.Name,
		clientcmdv1.Cluster{Server: cluster.Endpoint.URL(), CertificateAuthority: serviceAccountDir + "/ca.crt"},
		&clientcmdv1.NamedAuthInfo{Name: name, AuthInfo: clientcmdv1.AuthInfo{TokenFile: serviceAccountDir + "/token"}})
	if err := errors.Join(settingsErr, kubeconfigErr); err != nil {
		return nil, err
	}

	account, subject := serviceAccount(name)
	config := &corev1.ConfigMap{
		ObjectMeta: controlplane.Meta(namespace, name),
		Data:       map[string]string{"config.conf": string(settingsText), "kubeconfig.conf": string(kubeconfig)},
	}
	return []client.Object{
		account, config, controlplane.Bind("kubeadm:node-proxier", "system:node-proxier", subject),
		nodeAgent(name, config, corev1.PodSpec{
			Containers: []corev1.Container{{
				Name:            name,
				Image:           image(images.Kubernetes(name, cluster.Version), &addon.Addon),
				Command:         []string{"/usr/local/bin/kube-proxy", "--config=" + kubeProxyDir + "/config.conf", "--hostname-override=$(NODE_NAME)"},
				Env:             []corev1.EnvVar{fieldEnv("NODE_NAME", "spec.nodeName")},
				SecurityContext: &corev1.SecurityContext{Privileged: new(true)},
				VolumeMounts: []corev1.VolumeMount{
					{Name: "config", MountPath: kubeProxyDir}, {Name: "modules", MountPath: "/lib/modules", ReadOnly: true}, xtablesLock,
				},
			}},
			Volumes: []corev1.Volume{hostVolume("modules", "/lib/modules", corev1.HostPathUnset)},
		}),
	}, nil
}
