// Package pool keeps one connection to each DataStore.
package pool

import (
	"context"
	"fmt"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
	"github.com/slipway-dev/slipway/internal/datastore"
	"github.com/slipway-dev/slipway/internal/datastore/etcd"
	"github.com/slipway-dev/slipway/internal/memo"
	"github.com/slipway-dev/slipway/internal/reconcile"
)

const (
	// maxAge is how long Connect trusts what was read of a store's Secrets. The store's controller
	// reads them more often, unless the store is paused.
	maxAge = time.Minute
	// drainTime lets calls finish on a connection that was replaced.
	drainTime = 5 * time.Minute
	// forgottenFor outlasts the longest job that holds a store, which is a backup.
	forgottenFor = 24 * time.Hour
)

// Pool implements datastore.Connector.
type Pool struct {
	// Dial, if set before the first use, opens the connections to etcd.
	Dial etcd.Dialer

	client  *reconcile.Client
	mu      sync.Mutex
	entries map[types.UID]entry
	// forgotten keeps a caller that still holds a deleted store from opening what nothing would close.
	forgotten memo.Map[types.UID, bool]
}

type entry struct {
	store      *Connection
	checksum   string
	generation int64
	readAt     time.Time
}

// New returns an empty Pool.
func New(c *reconcile.Client) *Pool {
	return &Pool{client: c, entries: map[types.UID]entry{}, forgotten: memo.New[types.UID, bool]()}
}

// Connect implements datastore.Connector. While the store's spec stays the same it is a map lookup.
// Its errors are waits and stalls that say what the store lacks.
func (p *Pool) Connect(ctx context.Context, store *v1alpha1.DataStore) (datastore.Store, error) {
	connection, err := p.Get(ctx, store)
	if err != nil {
		return nil, err
	}
	return connection, nil
}

// Get is Connect for a caller that needs the driver itself.
func (p *Pool) Get(ctx context.Context, store *v1alpha1.DataStore) (*Connection, error) {
	p.mu.Lock()
	known, found := p.entries[store.UID]
	p.mu.Unlock()
	if found && known.generation >= store.Generation && time.Since(known.readAt) < maxAge {
		return known.store, nil
	}
	return p.Refresh(ctx, store)
}

// Refresh reads the store's Secrets, and replaces its connection if they or its endpoints changed.
func (p *Pool) Refresh(ctx context.Context, store *v1alpha1.DataStore) (*Connection, error) {
	readAt := time.Now()
	config, err := p.configOf(ctx, store)
	if err != nil {
		return nil, err
	}
	checksum := reconcile.Checksum(config)

	p.mu.Lock()
	defer p.mu.Unlock()
	if _, gone := p.forgotten.Get(store.UID); gone {
		return nil, fmt.Errorf("%w: DataStore %s has been deleted", datastore.ErrUnavailable, store.Name)
	}
	known, found := p.entries[store.UID]
	if found && (known.generation > store.Generation || known.generation == store.Generation && known.readAt.After(readAt)) {
		return known.store, nil
	}
	connection := known.store
	if checksum != known.checksum {
		driver, err := OpenDriver(store.Spec.Driver, config, p.Dial)
		if err != nil {
			return nil, reconcile.Stalled("InvalidCredentials", "%v", err)
		}
		connection = newConnection(store.Spec.Driver, driver)
		if found {
			time.AfterFunc(drainTime, known.store.Close)
		}
	}
	p.entries[store.UID] = entry{store: connection, checksum: checksum, generation: store.Generation, readAt: readAt}
	return connection, nil
}

// Forget closes the connection of a store that is gone.
func (p *Pool) Forget(store types.UID) {
	p.mu.Lock()
	known, found := p.entries[store]
	delete(p.entries, store)
	p.forgotten.Set(store, true, forgottenFor)
	p.mu.Unlock()
	if found {
		known.store.Close()
	}
}

// Close closes every store's connection.
func (p *Pool) Close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, known := range p.entries {
		known.store.Close()
	}
	clear(p.entries)
}
