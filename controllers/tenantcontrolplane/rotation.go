package tenantcontrolplane

import (
	"context"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
	"github.com/slipway-dev/slipway/internal/controlplane"
	"github.com/slipway-dev/slipway/internal/reconcile"
)

const conditionRotating = string(v1alpha1.OperationRotation)

// rotationState is the record of a rotation. The step itself is in the roots: it is taken by one
// write to the identity's copies of them, which their Secrets then follow.
type rotationState struct {
	// Superseded has the digests of the keys that those Secrets hold until they have followed.
	Superseded map[controlplane.SecretRole]string `json:"superseded,omitempty"`
}

// rotator is one pass's work on a rotation.
type rotator struct {
	*Controller
	tenant *v1alpha1.TenantControlPlane
	seen   *observed
	record *operation[rotationState]
	controlplane.Rotation
}

func (c *Controller) rotatorOf(tenant *v1alpha1.TenantControlPlane, seen *observed) (*rotator, error) {
	record, err := loadOperation[rotationState](c, v1alpha1.OperationRotation, tenant, seen)
	return &rotator{Controller: c, tenant: tenant, seen: seen, record: record, Rotation: controlplane.RotationOf(seen.secretData())}, err
}

// openRotation begins the rotation that is asked for, or takes up the one that the roots are in. It
// needs no answer from the tenant, whose CA may have expired.
func (c *Controller) openRotation(ctx context.Context, tenant *v1alpha1.TenantControlPlane, seen *observed) error {
	r, err := c.rotatorOf(tenant, seen)
	if err != nil {
		return err
	}
	if refused := meta.FindStatusCondition(tenant.Status.Conditions, conditionRotating); refused != nil && refused.Reason == v1alpha1.ReasonRefused && !r.isAskedFor() {
		meta.RemoveStatusCondition(&tenant.Status.Conditions, conditionRotating)
	}
	switch {
	case !hasData(seen):
		// A new tenant may have yet to be restored, which a rotation would keep waiting.
	case r.IsUnderWay() && anotherIsQueued(tenant):
		err = r.giveWay(ctx)
	case r.IsUnderWay() && r.record.state == nil && r.record.mayBegin():
		// It gave way, or the roots came from a backup and the identity did not.
		err = r.record.save(ctx, rotationState{}, nil)
	case !r.IsUnderWay() && r.record.state != nil:
		err = r.record.end(ctx, v1alpha1.ReasonAborted, "the keys were put back to a time with no rotation", nil)
	case r.isAskedFor() && r.record.mayBegin():
		err = r.begin(ctx)
	}
	r.show()
	return err
}

func anotherIsQueued(tenant *v1alpha1.TenantControlPlane) bool {
	return slices.ContainsFunc(v1alpha1.Operations(), func(kind v1alpha1.Operation) bool {
		condition := meta.FindStatusCondition(tenant.Status.Conditions, string(kind))
		return kind != v1alpha1.OperationRotation && condition != nil && condition.Reason == v1alpha1.ReasonQueued
	})
}

// giveWay frees the tenant for a restore or a migration. A rotation may wait for days, and cannot end
// in a tenant whose data is lost or whose store is full. Its keys stay as they are.
func (r *rotator) giveWay(ctx context.Context) error {
	r.seen.queued = append(r.seen.queued, v1alpha1.OperationRotation)
	if r.record.state == nil {
		return nil
	}
	r.rotationJobs.Stop(r.tenant.UID)
	return r.record.end(ctx, v1alpha1.ReasonQueued, "the rotation goes on after the restore or migration that is asked for", nil)
}

func (r *rotator) isAskedFor() bool {
	token := r.tenant.Annotations[v1alpha1.RotateCAAnnotation]
	return !r.IsUnderWay() && token != "" && !r.Knows(token)
}

// begin reports a refusal in the condition alone, since the tenant works as before.
func (r *rotator) begin(ctx context.Context) error {
	token := r.tenant.Annotations[v1alpha1.RotateCAAnnotation]
	keys, err := v1alpha1.ParseTenantKeys(r.tenant.Annotations[v1alpha1.RotateCAKeysAnnotation])
	if err != nil {
		return err
	}
	brought, err := r.readSuccessors(ctx, keys)
	if err != nil {
		return err
	}
	roots, refusal := r.firstStep(token, keys, brought)
	if refusal != nil {
		reconcile.SetCondition(r.tenant, conditionRotating, metav1.ConditionFalse, v1alpha1.ReasonRefused, fmt.Sprintf("rotation %s cannot begin: %v", token, refusal))
		return nil
	}
	return r.commit(ctx, roots)
}

// readSuccessors returns the Secrets in which a user has brought next keys.
func (r *rotator) readSuccessors(ctx context.Context, keys []v1alpha1.TenantKey) (map[controlplane.SecretRole]*corev1.Secret, error) {
	brought := map[controlplane.SecretRole]*corev1.Secret{}
	for _, key := range keys {
		role, secret := controlplane.RoleOf(key), &corev1.Secret{}
		if !controlplane.CanBeProvided(role) {
			continue
		}
		name := role.SecretName(r.tenant) + "-next"
		if err := r.Client.Live.Get(ctx, client.ObjectKey{Namespace: r.tenant.Namespace, Name: name}, secret); err == nil {
			brought[role] = secret
		} else if !apierrors.IsNotFound(err) {
			return nil, fmt.Errorf("reading Secret %s: %w", name, err)
		}
	}
	return brought, nil
}

func (r *rotator) firstStep(token string, keys []v1alpha1.TenantKey, brought map[controlplane.SecretRole]*corev1.Secret) (controlplane.Secrets, error) {
	for _, role := range controlplane.Roots {
		root := r.seen.secrets[role]
		// The EncryptionKey records every rotation.
		written := role == controlplane.EncryptionKey || slices.ContainsFunc(keys, func(key v1alpha1.TenantKey) bool { return controlplane.RoleOf(key) == role })
		if written && ptr.Deref(root.Immutable, false) {
			return nil, fmt.Errorf("it has to change Secret %s, which is immutable; replace that with a copy which is not", root.Name)
		}
	}
	successors := controlplane.Secrets{}
	for _, key := range keys {
		role := controlplane.RoleOf(key)
		switch root, next := r.seen.secrets[role], brought[role]; {
		case isProvided(root):
			return nil, fmt.Errorf("the keys in Secret %s are your own, which Slipway does not change. Leave %s out with annotation %s, or put its successor, "+
				"if you bring one, in Secret %[1]s-next and hand the Secret over: kubectl -n %[4]s label secret %[1]s %[5]s-",
				root.Name, key, v1alpha1.RotateCAKeysAnnotation, root.Namespace, providedLabel)
		case next != nil && !isProvided(next):
			return nil, fmt.Errorf("if Secret %s holds the next key, run: kubectl -n %s label secret %[1]s %[3]s=true; if not, delete it", next.Name, next.Namespace, providedLabel)
		case next != nil:
			if err := controlplane.CheckProvided(role, next.Data, time.Now()); err != nil {
				return nil, fmt.Errorf("mend or delete Secret %s: %w", next.Name, err)
			}
			successors[role] = next.Data
		}
	}
	return controlplane.BeginRotation(r.seen.secretData(), successors, token, keys, time.Now())
}

// commit takes the step whose roots these are.
func (r *rotator) commit(ctx context.Context, roots controlplane.Secrets) error {
	copies, err := copiesOf(r.tenant, r.seen, roots)
	if err != nil {
		return err
	}
	state := rotationState{Superseded: map[controlplane.SecretRole]string{}}
	for role := range roots {
		state.Superseded[role] = controlplane.KeysDigest(role, r.seen.secrets[role].Data)
	}
	next := controlplane.RotationOf(roots)
	if next.IsUnderWay() {
		err = r.record.save(ctx, state, copies)
	} else {
		err = r.record.end(ctx, v1alpha1.ReasonCompleted, fmt.Sprintf("rotation %s has retired the old keys", r.Token), copies)
	}
	if err != nil {
		return err
	}
	r.Rotation = next
	r.rotationJobs.Stop(r.tenant.UID)
	_, err = r.applyRoots(ctx, r.tenant, r.seen)
	return err
}

// show mirrors the step in status. It keeps what a pass that got further has said about that step.
func (r *rotator) show() {
	status := &r.tenant.Status
	if r.Step == "" {
		status.Rotation = nil
		return
	}
	if shown := status.Rotation; shown == nil || shown.Token != r.Token || shown.Step != r.Step {
		status.Rotation = &v1alpha1.RotationStatus{Token: r.Token, Keys: r.Keys, Step: r.Step}
	}
	if shown := meta.FindStatusCondition(status.Conditions, conditionRotating); r.record.state != nil && (shown == nil || shown.Reason != string(r.Step)) {
		r.record.report(string(r.Step), "this step has begun, and ends only while the tenant is Ready")
	}
}
