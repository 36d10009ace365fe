package reconcile

import (
	"context"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// ReasonSecretMissing is the reason of a wait for a Secret.
const ReasonSecretMissing = "SecretMissing"

// ReadSecret returns a Secret's data, or a wait that describes its content. It asks the API server,
// because the cache does not hold users' Secrets.
func (c *Client) ReadSecret(ctx context.Context, key client.ObjectKey, content string) (map[string][]byte, error) {
	var secret corev1.Secret
	err := c.Live.Get(ctx, key, &secret)
	if apierrors.IsNotFound(err) {
		return nil, Waiting(ReasonSecretMissing, "waiting for Secret %s, with %s", key.Name, content)
	} else if err != nil {
		return nil, fmt.Errorf("reading Secret %s: %w", key.Name, err)
	}
	return secret.Data, nil
}

// ListSecretMetadata finds Secrets in the whole cluster, cached or not, without reading their data.
func (c *Client) ListSecretMetadata(ctx context.Context, selector client.ListOption) ([]metav1.PartialObjectMetadata, error) {
	var secrets metav1.PartialObjectMetadataList
	secrets.SetGroupVersionKind(corev1.SchemeGroupVersion.WithKind("SecretList"))
	err := c.Live.List(ctx, &secrets, selector)
	return secrets.Items, err
}

// ShrinkSecret gives live, which may be nil, exactly this data if it has further keys, and returns it as it
// now is. Applying removes no key of a Secret that was restored, whose keys have another manager.
func (c *Client) ShrinkSecret(ctx context.Context, live *corev1.Secret, data map[string][]byte) (*corev1.Secret, error) {
	if live == nil || !slices.ContainsFunc(slices.Collect(maps.Keys(live.Data)), func(key string) bool { _, kept := data[key]; return !kept }) {
		return live, nil
	}
	shrunk := live.DeepCopy()
	shrunk.Data = maps.Clone(data)
	if err := c.Patch(ctx, shrunk, client.MergeFromWithOptions(live, client.MergeFromWithOptimisticLock{})); err != nil {
		return live, fmt.Errorf("removing keys from Secret %s: %w", live.Name, err)
	}
	return shrunk, nil
}
