package reconcile

import (
	"context"
	"encoding/json"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"
	"k8s.io/apimachinery/pkg/types"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
)

// madeFor selects what Slipway made for the tenants of a shard, or for "" all else that it made.
func madeFor(shard string) labels.Selector {
	made := labels.Set{v1alpha1.ManagedByLabel: v1alpha1.ManagedBy}
	if shard != "" {
		made[v1alpha1.ShardLabel] = shard
		return labels.SelectorFromSet(made)
	}
	unsharded, err := labels.NewRequirement(v1alpha1.ShardLabel, selection.DoesNotExist, nil)
	utilruntime.Must(err)
	return labels.SelectorFromSet(made).Add(*unsharded)
}

// NarrowToShard has the cache of ManagerOptions hold a shard's tenants and their children, and no others.
func NarrowToShard(options *cache.Options, shard string) {
	options.DefaultLabelSelector = madeFor(shard)
	for obj, kind := range options.ByObject {
		if _, isTenant := obj.(*v1alpha1.TenantControlPlane); isTenant {
			kind.Field = fields.OneTermEqualSelector("status.shard", shard)
			options.ByObject[obj] = kind
		}
	}
}

// Everything returns a reader of all objects of Slipway's kinds, of which a shard caches few.
func (c *Client) Everything() client.Reader {
	if c.Shard != "" {
		return c.Live
	}
	return c
}

// Label gives child, in memory, the labels by which it is owner's and is in this operator's cache.
func (c *Client) Label(owner v1alpha1.Object, child client.Object) {
	all := labels.Merge(child.GetLabels(), Labels(owner))
	if isTenant(owner) {
		if all[v1alpha1.ShardLabel] = c.Shard; c.Shard == "" {
			delete(all, v1alpha1.ShardLabel)
		}
	}
	child.SetLabels(all)
}

func isTenant(obj v1alpha1.Object) bool {
	_, is := obj.(*v1alpha1.TenantControlPlane)
	return is
}

// IsStray reports whether a tenant's child is labelled for another operator's cache.
func (c *Client) IsStray(child client.Object) bool {
	shard, labelled := child.GetLabels()[v1alpha1.ShardLabel]
	return shard != c.Shard || labelled && shard == ""
}

// Relabel brings a tenant's child into this operator's cache, and takes it out of any other.
func (c *Client) Relabel(ctx context.Context, child client.Object, options ...client.PatchOption) error {
	var shard *string
	if c.Shard != "" {
		shard = &c.Shard
	}
	patch, err := json.Marshal(map[string]map[string]map[string]*string{"metadata": {"labels": {v1alpha1.ShardLabel: shard}}})
	if err == nil {
		err = c.Patch(ctx, child, client.RawPatch(types.MergePatchType, patch), options...)
	}
	if err != nil {
		return fmt.Errorf("labelling %s %s with its shard: %w", KindOf(child), child.GetName(), err)
	}
	return nil
}

type gatherKey struct{}

// Serving marks the pass of the operator that serves a tenant. Only there does Find relabel a stray
// child, such as one from a backup, and it then calls gather to do so with the rest.
func Serving(ctx context.Context, gather func() error) context.Context {
	return context.WithValue(ctx, gatherKey{}, gather)
}

func (c *Client) catchStray(ctx context.Context, owner v1alpha1.Object, child client.Object) error {
	// Only a tenant's children have shards. Slipway's own kinds are cached whatever their labels.
	if _, ownKind := child.(v1alpha1.Object); !isTenant(owner) && !ownKind && c.Shard == "" && c.IsStray(child) {
		return c.Relabel(ctx, child)
	}
	gather, serving := ctx.Value(gatherKey{}).(func() error)
	if !serving || !isTenant(owner) || !c.IsStray(child) {
		return nil
	}
	if err := c.Relabel(ctx, child); err != nil {
		return err
	}
	return gather()
}

// FindLabelled is Find for a Secret that another controller makes with owner's labels. It returns an
// empty one if there is none.
func (c *Client) FindLabelled(ctx context.Context, owner v1alpha1.Object, name string) (*corev1.Secret, error) {
	key, secret := client.ObjectKey{Namespace: c.namespaceFor(owner), Name: name}, &corev1.Secret{}
	err := c.Get(ctx, key, secret)
	if !apierrors.IsNotFound(err) {
		return secret, err
	}
	if err := c.Live.Get(ctx, key, secret); err != nil || !hasLabelsOf(owner, secret) {
		return &corev1.Secret{}, client.IgnoreNotFound(err)
	}
	return secret, c.catchStray(ctx, owner, secret)
}

// TakeTurn lets work on a tenant outside its own pass exclude its move to another operator. Read the
// tenant after it. If ok is false, the turn is someone else's.
func (c *Client) TakeTurn(tenant client.ObjectKey) (end func(), ok bool) {
	_, taken := c.turns.LoadOrStore(tenant, true)
	return func() { c.turns.Delete(tenant) }, !taken
}
