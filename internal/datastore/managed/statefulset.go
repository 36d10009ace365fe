package managed

import (
	"cmp"
	"fmt"
	"path"
	"strconv"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/slipway-dev/slipway/internal/images"
	"github.com/slipway-dev/slipway/internal/reconcile"
	"github.com/slipway-dev/slipway/internal/site"
)

const (
	// membersAnnotation records, on a volume, the size of the cluster whose data it holds.
	membersAnnotation = "slipway.dev/members"

	containerName = "etcd"
	dataVolume    = "data"
	dataDir       = "/var/lib/etcd"
	pkiVolume     = "pki"
	pkiDir        = "/etc/etcd/pki"
	quotaFlag     = "--quota-backend-bytes="
)

// FormedWith returns the size of the cluster whose data a volume holds, or zero if it does not say.
func FormedWith(volume *corev1.PersistentVolumeClaim) int32 {
	members, _ := strconv.ParseInt(volume.Annotations[membersAnnotation], 10, 32)
	return int32(members)
}

// StatefulSet returns the members of a store whose spec is normalized. Unless that names a version it
// keeps the image of live, which may be nil, so that a new operator restarts nothing. It keeps the
// claim template, which cannot change.
func (c Cluster) StatefulSet(live *appsv1.StatefulSet) *appsv1.StatefulSet {
	image, claim, quota := images.Etcd, c.claimTemplate(), c.Store.Spec.Managed.Quota.Value()
	if live != nil {
		for _, container := range live.Spec.Template.Spec.Containers {
			if container.Name == containerName {
				image = container.Image
			}
		}
		// It is the release that stays. The site may have moved to another mirror.
		if upstream := images.EtcdAt(VersionOf(live)); path.Base(image) == path.Base(upstream) {
			image = upstream
		}
		if c.Cramped {
			quota = min(quota, cmp.Or(quotaOf(live), quota))
		}
		was := live.Spec.VolumeClaimTemplates[0]
		claim.Spec.Resources, claim.Spec.StorageClassName = was.Spec.Resources, was.Spec.StorageClassName
	}
	if version := c.Store.Spec.Managed.Version; version != "" {
		image = images.EtcdAt(version)
	}
	return &appsv1.StatefulSet{
		ObjectMeta: metav1.ObjectMeta{Name: c.Name()},
		Spec: appsv1.StatefulSetSpec{
			Replicas:            new(c.Members()),
			Selector:            c.selector(),
			PodManagementPolicy: appsv1.ParallelPodManagement,
			// A rolling update would stop a member while another is down. Next says when one may go.
			UpdateStrategy: appsv1.StatefulSetUpdateStrategy{Type: appsv1.OnDeleteStatefulSetStrategyType},
			Template: corev1.PodTemplateSpec{
				ObjectMeta: metav1.ObjectMeta{Labels: reconcile.Labels(c.Store)},
				Spec:       c.pod(image, quota),
			},
			VolumeClaimTemplates: []corev1.PersistentVolumeClaim{claim},
		},
	}
}

// VersionOf returns the etcd release in a StatefulSet's template.
func VersionOf(set *appsv1.StatefulSet) string {
	image, _, _ := strings.Cut(set.Spec.Template.Spec.Containers[0].Image, "@")
	version, _, _ := strings.Cut(image[strings.LastIndex(image, ":")+1:], "-")
	return version
}

// quotaOf returns the quota in a StatefulSet's template, or zero if it has none.
func quotaOf(set *appsv1.StatefulSet) (quota int64) {
	for _, arg := range set.Spec.Template.Spec.Containers[0].Args {
		if bytes, is := strings.CutPrefix(arg, quotaFlag); is {
			quota, _ = strconv.ParseInt(bytes, 10, 64)
		}
	}
	return quota
}

func (c Cluster) claimTemplate() corev1.PersistentVolumeClaim {
	spec := c.Store.Spec.Managed
	return corev1.PersistentVolumeClaim{
		ObjectMeta: metav1.ObjectMeta{
			Name:        dataVolume,
			Labels:      reconcile.Labels(c.Store),
			Annotations: map[string]string{membersAnnotation: strconv.Itoa(int(c.Members()))},
		},
		Spec: corev1.PersistentVolumeClaimSpec{
			AccessModes:      []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce},
			StorageClassName: spec.StorageClassName,
			Resources:        corev1.VolumeResourceRequirements{Requests: corev1.ResourceList{corev1.ResourceStorage: *spec.VolumeSize}},
		},
	}
}

func (c Cluster) pod(image string, quota int64) corev1.PodSpec {
	return corev1.PodSpec{
		AutomountServiceAccountToken: new(false),
		// etcd would read the variables of Services named etcd-… as its own settings.
		EnableServiceLinks: new(false),
		SecurityContext: &corev1.PodSecurityContext{
			RunAsNonRoot: new(true), RunAsUser: new(int64(site.NonRootID)), RunAsGroup: new(int64(site.NonRootID)),
			FSGroup: new(int64(site.NonRootID)), FSGroupChangePolicy: new(corev1.FSGroupChangeOnRootMismatch),
			SeccompProfile: &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault},
		},
		Affinity: &corev1.Affinity{PodAntiAffinity: &corev1.PodAntiAffinity{
			PreferredDuringSchedulingIgnoredDuringExecution: []corev1.WeightedPodAffinityTerm{
				{Weight: 100, PodAffinityTerm: corev1.PodAffinityTerm{TopologyKey: corev1.LabelHostname, LabelSelector: c.selector()}},
				{Weight: 50, PodAffinityTerm: corev1.PodAffinityTerm{TopologyKey: corev1.LabelTopologyZone, LabelSelector: c.selector()}},
			},
		}},
		Containers: []corev1.Container{c.container(image, quota)},
		Volumes: []corev1.Volume{{Name: pkiVolume, VolumeSource: corev1.VolumeSource{
			Secret: &corev1.SecretVolumeSource{SecretName: c.MemberSecretName(), DefaultMode: new(int32(0o440))},
		}}},
	}
}

func (c Cluster) container(image string, quota int64) corev1.Container {
	return corev1.Container{
		Name:    containerName,
		Image:   image,
		Command: []string{"/usr/local/bin/etcd"},
		Args:    c.flags(quota),
		Env: []corev1.EnvVar{{Name: "POD_NAME", ValueFrom: &corev1.EnvVarSource{
			FieldRef: &corev1.ObjectFieldSelector{APIVersion: "v1", FieldPath: "metadata.name"},
		}}},
		EnvFrom: []corev1.EnvFromSource{{ConfigMapRef: &corev1.ConfigMapEnvSource{LocalObjectReference: corev1.LocalObjectReference{Name: c.DoorName()}}}},
		Ports: []corev1.ContainerPort{
			{Name: "client", ContainerPort: clientPort}, {Name: "peer", ContainerPort: peerPort}, {Name: "metrics", ContainerPort: probePort},
		},
		VolumeMounts: []corev1.VolumeMount{{Name: dataVolume, MountPath: dataDir}, {Name: pkiVolume, MountPath: pkiDir, ReadOnly: true}},
		Resources: corev1.ResourceRequirements{Requests: corev1.ResourceList{
			corev1.ResourceCPU: resource.MustParse("100m"), corev1.ResourceMemory: resource.MustParse("256Mi"),
		}},
		// A member may wait long for its peers' volumes, and answers nothing while it defragments.
		StartupProbe:   probe("/readyz", 1, 1800),
		ReadinessProbe: probe("/readyz", 5, 3),
		LivenessProbe:  probe("/livez", 10, 30),
		SecurityContext: &corev1.SecurityContext{
			AllowPrivilegeEscalation: new(false), ReadOnlyRootFilesystem: new(true),
			Capabilities: &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}},
		},
		TerminationMessagePolicy: corev1.TerminationMessageFallbackToLogsOnError,
	}
}

func probe(path string, periodSeconds, failures int32) *corev1.Probe {
	return &corev1.Probe{
		ProbeHandler:  corev1.ProbeHandler{HTTPGet: &corev1.HTTPGetAction{Path: path, Port: intstr.FromInt32(probePort)}},
		PeriodSeconds: periodSeconds, TimeoutSeconds: periodSeconds, FailureThreshold: failures,
	}
}

func (c Cluster) flags(quota int64) []string {
	const self = "$(POD_NAME)"
	return []string{
		"--name=" + self,
		// A directory of its own, since etcd wants to set its mode and does not own the volume's root.
		"--data-dir=" + dataDir + "/data",
		"--initial-cluster-token=" + c.Name(),
		"--initial-advertise-peer-urls=https://" + c.address(self, peerPort),
		"--advertise-client-urls=https://" + c.address(self, clientPort),
		fmt.Sprintf("--listen-client-urls=https://0.0.0.0:%d", clientPort),
		fmt.Sprintf("--listen-peer-urls=https://0.0.0.0:%d", peerPort),
		fmt.Sprintf("--listen-metrics-urls=http://0.0.0.0:%d", probePort),
		"--client-cert-auth=true",
		"--trusted-ca-file=" + pkiDir + "/" + clientCA + ".crt",
		"--cert-file=" + pkiDir + "/" + serverPair + ".crt",
		"--key-file=" + pkiDir + "/" + serverPair + ".key",
		"--peer-client-cert-auth=true",
		"--peer-trusted-ca-file=" + pkiDir + "/" + peerCA + ".crt",
		"--peer-cert-file=" + pkiDir + "/" + peerPair + ".crt",
		"--peer-key-file=" + pkiDir + "/" + peerPair + ".key",
		// A peer calls from its pod's address, not its Service's. The peer CA signs for members alone.
		"--peer-skip-client-san-verification=true",
		"--enable-grpc-gateway=false",
		quotaFlag + strconv.FormatInt(quota, 10),
		// Keeps the watches of a quiet tenant ahead of the compactions that busy ones cause.
		"--watch-progress-notify-interval=5s",
	}
}
