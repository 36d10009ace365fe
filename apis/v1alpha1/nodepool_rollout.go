package v1alpha1

import (
	"time"

	"k8s.io/apimachinery/pkg/util/intstr"
)

// MaxJoinTimeout is how long a machine's token is renewed.
const MaxJoinTimeout = 2 * time.Hour

// PoolTimeout is a length of time, such as 90s, 5m or 1h30m.
// +kubebuilder:validation:MaxLength=32
// +kubebuilder:validation:XValidation:rule="self.matches('^([0-9]{1,5}([.][0-9]+)?[hms])+$')",message="give hours, minutes or seconds, such as 24h or 1m30s"
type PoolTimeout string

// Duration returns zero for text that the schema would refuse.
func (t PoolTimeout) Duration() time.Duration {
	duration, _ := time.ParseDuration(string(t))
	return duration
}

// NodePoolRollout bounds the replacement of machines that no longer match their pool.
type NodePoolRollout struct {
	// How many machines there may be beyond replicas: a number, or a percentage that is rounded up.
	// +kubebuilder:default=1
	// +optional
	MaxSurge *intstr.IntOrString `json:"maxSurge,omitempty"`

	// How many Ready Nodes there may be fewer than replicas: a number, or a percentage that is
	// rounded down. It is at least 1 if maxSurge comes to 0.
	// +kubebuilder:default=0
	// +optional
	MaxUnavailable *intstr.IntOrString `json:"maxUnavailable,omitempty"`

	// Keeps outdated machines. Scaling and repair go on, with the present template.
	// +optional
	// +operator-sdk:csv:customresourcedefinitions:type=spec,displayName="Paused",xDescriptors="urn:alm:descriptor:com.tectonic.ui:booleanSwitch"
	Paused bool `json:"paused,omitempty"`
}

// NodePoolRepair says when a machine has failed, and how many may have for them to be replaced.
type NodePoolRepair struct {
	// Leaves failed machines in place.
	// +optional
	// +operator-sdk:csv:customresourcedefinitions:type=spec,displayName="Disabled",xDescriptors="urn:alm:descriptor:com.tectonic.ui:booleanSwitch"
	Disabled bool `json:"disabled,omitempty"`

	// How long a running VM has to join, at most 2h.
	// +kubebuilder:default="20m"
	// +optional
	JoinTimeout PoolTimeout `json:"joinTimeout,omitempty"`

	// How long a Node may be missing or not Ready.
	// +kubebuilder:default="5m"
	// +optional
	NotReadyTimeout PoolTimeout `json:"notReadyTimeout,omitempty"`

	// Nothing is repaired while more machines than this are failing: a number, or a percentage of
	// replicas that is rounded down. It is at least 1.
	// +kubebuilder:default="40%"
	// +optional
	MaxUnhealthy *intstr.IntOrString `json:"maxUnhealthy,omitempty"`
}
