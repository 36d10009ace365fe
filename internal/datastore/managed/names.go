// Package managed builds the Kubernetes objects of an etcd that Slipway runs. It does no I/O.
package managed

import (
	"cmp"
	"net"
	"strconv"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
)

const (
	namePrefix = "etcd-"
	// MaxNameLength is that of a managed store. The pods of a StatefulSet whose name is longer than
	// 52 get a label that is not valid.
	MaxNameLength = 52 - len(namePrefix)
	// MaxMembers is the size of the largest cluster.
	MaxMembers = 5

	clientPort = 2379
	peerPort   = 2380
	probePort  = 2381
)

// Cluster is the etcd of one DataStore.
type Cluster struct {
	Store *v1alpha1.DataStore
	// Namespace is the operator's.
	Namespace string
	// Cramped says that the volumes cannot grow to the spec's size, and might not hold a larger quota.
	Cramped bool
}

// Name is that of the StatefulSet and the PodDisruptionBudget.
func (c Cluster) Name() string { return namePrefix + c.Store.Name }

// AuthoritiesName is that of the Secret with both certificate authorities. It outlives the store.
func (c Cluster) AuthoritiesName() string { return c.Name() + "-ca" }

// MemberSecretName is that of the Secret which the members mount.
func (c Cluster) MemberSecretName() string { return c.Name() + "-member" }

// AdminSecretName is that of the Secret with root's certificate.
func (c Cluster) AdminSecretName() string { return c.Name() + "-admin" }

// VolumeName is that of a member's PersistentVolumeClaim.
func (c Cluster) VolumeName(ordinal int32) string { return dataVolume + "-" + c.MemberName(ordinal) }

// Members is the size that the spec gives the cluster.
func (c Cluster) Members() int32 {
	return cmp.Or(cmp.Or(c.Store.Spec.Managed, &v1alpha1.ManagedEtcd{}).Members, v1alpha1.DefaultEtcdMembers)
}

// Endpoints returns each member's client address, which works from any namespace.
func (c Cluster) Endpoints() []string {
	var endpoints []string
	for ordinal := range c.Members() {
		endpoints = append(endpoints, c.address(c.MemberName(ordinal), clientPort))
	}
	return endpoints
}

// MemberName is that of a member, its pod and its Service.
func (c Cluster) MemberName(ordinal int32) string { return c.Name() + "-" + strconv.Itoa(int(ordinal)) }

func (c Cluster) host(member string) string { return member + "." + c.Namespace + ".svc" }

func (c Cluster) address(member string, port int) string {
	return net.JoinHostPort(c.host(member), strconv.Itoa(port))
}
