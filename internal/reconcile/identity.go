package reconcile

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
)

const (
	// ReasonIdentityLost is the reason of a stall on an identity Secret that is gone or altered.
	ReasonIdentityLost = "IdentityLost"
	// ReasonIdentityCopied is the reason of a stall on an identity that another object held first.
	ReasonIdentityCopied = "IdentityCopied"

	tokenKey      = "identity-token"
	identityIndex = "identity"
)

// Identity proves that an object owns what it made outside Kubernetes. The proof is a random token
// in a Secret, and the ID is a digest of it: the ID can be shown anywhere, survives a restore of
// the Secret, and cannot be claimed without it.
type Identity struct {
	// ID is 32 hexadecimal digits. Everything made outside carries it.
	ID string
	// Kept is what the owner stored beside the token. The Secret outlives the rest of the
	// namespace, so this is where a teardown finds what it needs.
	Kept map[string][]byte

	secret *corev1.Secret
}

// Derive returns 64 hexadecimal digits that only a holder of the identity's Secret can know. They
// are the same for one purpose, after a restore too.
func (i *Identity) Derive(purpose string) string {
	mac := hmac.New(sha256.New, i.secret.Data[tokenKey])
	mac.Write([]byte(purpose))
	return hex.EncodeToString(mac.Sum(nil))
}

// IdentitySecretName returns the name of the Secret that proves owner's identity.
func IdentitySecretName(owner v1alpha1.Object) string {
	return owner.GetName() + "-" + strings.ToLower(KindOf(owner)) + "-identity"
}

// idOf is part of the stored format: changing it would orphan every VM and key prefix.
func idOf(token []byte) string {
	digest := sha256.Sum256(token)
	return hex.EncodeToString(digest[:16])
}

// +kubebuilder:rbac:groups="",resources=secrets,verbs=get;list;watch;create;patch;delete

// IndexIdentities prepares a manager's cache for FindIdentity.
func IndexIdentities(ctx context.Context, mgr ctrl.Manager) error {
	return mgr.GetFieldIndexer().IndexField(ctx, &corev1.Secret{}, identityIndex, func(obj client.Object) []string {
		if token := obj.(*corev1.Secret).Data[tokenKey]; len(token) > 0 {
			return []string{idOf(token)}
		}
		return nil
	})
}

// FindIdentity returns owner's identity, or nil if it never had one. It stalls if the identity is
// lost, or is a copy of another object's.
func (c *Client) FindIdentity(ctx context.Context, owner v1alpha1.Object) (*Identity, error) {
	name, status := IdentitySecretName(owner), owner.GetCommonStatus()
	secret, err := Find[corev1.Secret](ctx, c, owner, name)
	if err != nil || secret == nil && status.ID == "" {
		return nil, err
	}
	if secret == nil || len(secret.Data[tokenKey]) == 0 || status.ID != "" && status.ID != idOf(secret.Data[tokenKey]) {
		return nil, Stalled(ReasonIdentityLost, "Secret %s, which proves what this %s owns, is missing or altered; restore it from a backup, "+
			"or set spec.deletionPolicy to Retain and delete the %[2]s to leave its things in place", name, KindOf(owner))
	}
	identity := identityOf(secret)
	if status.ID == "" {
		if err := c.refuseCopy(ctx, owner, identity); err != nil {
			return nil, err
		}
		status.ID = identity.ID
	}
	return identity, nil
}

// refuseCopy keeps a second restore of one backup from sharing, and later deleting, the first's things.
func (c *Client) refuseCopy(ctx context.Context, owner v1alpha1.Object, identity *Identity) error {
	var holders corev1.SecretList
	if err := c.List(ctx, &holders, client.MatchingFields{identityIndex: identity.ID}); err != nil {
		return fmt.Errorf("looking for other holders of the identity: %w", err)
	}
	held, err := c.isHeldAcrossShards(ctx, owner, identity.ID)
	if held || slices.ContainsFunc(holders.Items, func(other corev1.Secret) bool {
		return other.UID != identity.secret.UID && holdsFirst(&other, identity.secret)
	}) {
		return Stalled(ReasonIdentityCopied, "Secret %s is a copy of an identity that is in use in this cluster; "+
			"delete this object and its Secrets, or delete the original with spec.deletionPolicy Retain", identity.secret.Name)
	}
	return err
}

// isHeldAcrossShards reports whether another tenant has the identity, whose Secret may be in another
// operator's cache.
func (c *Client) isHeldAcrossShards(ctx context.Context, owner v1alpha1.Object, id string) (bool, error) {
	if !isTenant(owner) {
		return false, nil
	}
	var narrowed client.ListOption = client.UnsafeDisableDeepCopy
	if c.Shard != "" {
		narrowed = client.MatchingFields{"status.id": id}
	}
	var tenants v1alpha1.TenantControlPlaneList
	if err := c.Everything().List(ctx, &tenants, narrowed); err != nil {
		return false, fmt.Errorf("looking for other holders of the identity: %w", err)
	}
	return slices.ContainsFunc(tenants.Items, func(other v1alpha1.TenantControlPlane) bool {
		return other.Status.ID == id && other.UID != owner.GetUID() && (c.Shard != "" || other.Sharding().Type != "")
	}), nil
}

// holdsFirst reports whether a is in use, and b either is not yet or came later.
func holdsFirst(a, b *corev1.Secret) bool {
	return metav1.GetControllerOfNoCopy(a) != nil && (metav1.GetControllerOfNoCopy(b) == nil || !b.CreationTimestamp.Before(&a.CreationTimestamp))
}

// SaveIdentity stores kept beside the token of identity, which FindIdentity returned. If that is
// nil it makes a new identity. Call it before making anything outside Kubernetes.
func (c *Client) SaveIdentity(ctx context.Context, owner v1alpha1.Object, identity *Identity, kept map[string][]byte) (*Identity, error) {
	desired := &corev1.Secret{Data: map[string][]byte{}}
	desired.Name = IdentitySecretName(owner)
	desired.Finalizers = []string{v1alpha1.HoldFinalizer}
	maps.Copy(desired.Data, kept)

	var live *corev1.Secret
	if identity != nil {
		live = identity.secret
		desired.Data[tokenKey] = live.Data[tokenKey]
	} else {
		desired.Data[tokenKey] = []byte(rand.Text())
	}
	live, err := c.ShrinkSecret(ctx, live, desired.Data)
	if err != nil {
		return nil, err
	}
	secret, err := Apply(ctx, c, owner, desired, live)
	if err != nil {
		return nil, err
	}
	identity = identityOf(secret)
	owner.GetCommonStatus().ID = identity.ID
	return identity, nil
}

// IdentityToTearDown returns the identity whose things a Teardown must delete, or nil if there are
// none: owner never had an identity, holds only a copy, or retains them. In the last case it first
// copies the identity and the named Secrets of owner to the operator's namespace.
func (c *Client) IdentityToTearDown(ctx context.Context, owner v1alpha1.Object, keySecrets ...string) (*Identity, error) {
	identity, err := c.FindIdentity(ctx, owner)
	switch {
	case IsBlocked(err, ReasonIdentityCopied), IsBlocked(err, ReasonNotOwned) && owner.GetCommonStatus().ID == "":
		return nil, nil
	case !owner.GetDeletion().Retains():
		return identity, err
	case identity != nil, IsBlocked(err, ReasonIdentityLost), IsBlocked(err, ReasonNotOwned):
		return nil, c.retain(ctx, owner, append([]string{IdentitySecretName(owner)}, keySecrets...))
	}
	return nil, err
}

func identityOf(secret *corev1.Secret) *Identity {
	kept := maps.Clone(secret.Data)
	delete(kept, tokenKey)
	return &Identity{ID: idOf(secret.Data[tokenKey]), Kept: kept, secret: secret}
}
