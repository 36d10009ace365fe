package etcd

import (
	"context"
	"errors"
	"math"
	"sync"
	"time"

	"go.etcd.io/etcd/api/v3/etcdserverpb"
	"go.etcd.io/etcd/api/v3/mvccpb"
	"go.etcd.io/etcd/api/v3/v3rpc/rpctypes"
	clientv3 "go.etcd.io/etcd/client/v3"
	"google.golang.org/grpc"

	"github.com/slipway-dev/slipway/internal/datastore"
)

// maxReplay bounds the revisions that a watch which broke catches up on. etcd reads all that is
// left again for each thousand that it sends.
const maxReplay = 20_000

var errNotWatched = datastore.Unavailable("the watch on etcd has not started")

// meter reads each share once, and follows all of them from there by one watch. etcd itself tells
// the size of no prefix.
type meter struct {
	store *Store

	mu     sync.Mutex
	shares map[string]*tally
	// revision is the last that the tallies include, and compacted the first that etcd still has.
	revision, compacted int64
	watch               *watch
}

// Meter implements datastore.Store.
func (s *Store) Meter() datastore.Meter { return &meter{store: s} }

// Written implements datastore.Meter.
func (m *meter) Written(ctx context.Context, schemas []string) (map[string]int64, error) {
	if !m.isWatching() {
		if err := m.store.bound(ctx, m.resume); err != nil {
			return nil, err
		}
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	shares, written := make(map[string]*tally, len(schemas)), make(map[string]int64, len(schemas))
	for _, schema := range schemas {
		if shares[schema] = m.shares[schema]; shares[schema] == nil {
			shares[schema] = &tally{since: m.revision}
		}
		written[schema] = shares[schema].written
	}
	m.shares = shares
	return written, nil
}

func (m *meter) isWatching() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.watch != nil && !m.watch.ended
}

// noteCompaction learns of one, whoever made it, and returns etcd's revision.
func (m *meter) noteCompaction(ctx context.Context) (now int64, err error) {
	m.mu.Lock()
	known := m.compacted
	m.mu.Unlock()
	compacted, now, err := m.store.findCompacted(ctx, known)
	m.mu.Lock()
	defer m.mu.Unlock()
	// Of two who ask at once, the slower must not undo the other.
	if err == nil && m.compacted == known {
		m.compacted = compacted
	}
	return now, err
}

// resume starts the watch where the last one ended, or else anew.
func (m *meter) resume(ctx context.Context) error {
	now, err := m.noteCompaction(ctx)
	if err != nil {
		return err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.watch == nil || m.revision < m.compacted || m.revision > now || now-m.revision > maxReplay {
		m.revision, m.shares = now, nil
	}
	m.watch = m.startWatch(context.WithoutCancel(ctx), m.revision+1)
	return nil
}

// findCompacted returns the first and last revisions that can be read. It takes one call if the
// first is still known.
func (s *Store) findCompacted(ctx context.Context, known int64) (first, last int64, err error) {
	readable := func(revision int64) (ok bool, err error) {
		err = s.send(ctx, func(ctx context.Context) error {
			response, err := s.client.Get(ctx, compactRevKey, clientv3.WithRev(revision), clientv3.WithCountOnly())
			if ok = err == nil; ok {
				last = response.Header.Revision
			}
			return unless(rpctypes.ErrCompacted, err)
		})
		return ok, err
	}
	gone := max(known, 1)
	ok, err := readable(gone)
	if errors.Is(err, rpctypes.ErrFutureRev) { // etcd was restored
		return s.findCompacted(ctx, 0)
	} else if ok || err != nil {
		return gone, last, err
	}
	_, err = readable(0)
	for first = last; err == nil && first-gone > 1; {
		middle := (gone + first) / 2
		if ok, err = readable(middle); ok {
			first = middle
		} else {
			gone = middle
		}
	}
	return first, last, err
}

// Measure implements datastore.Meter.
func (m *meter) Measure(ctx context.Context, claim datastore.Claim, last datastore.Usage) (usage datastore.Usage, err error) {
	err = m.store.owning(ctx, claim, func(ctx context.Context) (err error) {
		// A share that is being removed loses its role before its data.
		if usage.Fenced, err = m.store.isFenced(ctx, claim); unless(rpctypes.ErrRoleNotFound, err) == nil {
			_, err = m.noteCompaction(ctx)
		}
		return err
	})
	if err != nil {
		return usage, err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	share := m.shares[claim.Schema]
	if share == nil || m.watch.ended {
		return usage, errNotWatched
	}
	if !share.counted {
		// The watch goes on meanwhile, and adds what changes after this revision.
		revision := m.revision
		share.data, share.counted = 0, true
		m.mu.Unlock()
		data, err := m.store.sizeAt(ctx, claim, revision)
		m.mu.Lock()
		if share.data += data; err != nil {
			share.counted = false
			return usage, err
		}
		share.inherit(last.History)
	}
	usage.Data, usage.History, usage.Revision = share.data, share.historySince(m.compacted), m.revision
	return usage, nil
}

func (s *Store) sizeAt(ctx context.Context, claim datastore.Claim, revision int64) (bytes int64, err error) {
	err = s.readPages(ctx, claim, revision, func(kv *mvccpb.KeyValue) error {
		bytes += sizeOf(kv)
		return nil
	})
	return bytes, err
}

// Trim implements datastore.Meter. Only the whole of an etcd can be compacted.
func (*meter) Trim(context.Context, datastore.Claim, int64) error { return nil }

// Close implements datastore.Meter.
func (m *meter) Close() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.watch != nil {
		m.watch.stop()
	}
}

type watch struct {
	stop  context.CancelFunc
	ended bool
}

func (m *meter) startWatch(ctx context.Context, from int64) *watch {
	ctx, stop := context.WithCancel(ctx)
	w := &watch{stop: stop}
	go func() {
		m.follow(ctx, from)
		stop()
		m.mu.Lock()
		defer m.mu.Unlock()
		w.ended = true
	}()
	return w
}

// follow returns when the watch breaks. It does without etcd's own client, which would gather all
// the fragments of a revision in memory, and one revision can erase a whole tenant.
func (m *meter) follow(ctx context.Context, from int64) {
	stream, err := etcdserverpb.NewWatchClient(m.store.client.ActiveConnection()).Watch(ctx, grpc.MaxCallRecvMsgSize(math.MaxInt32))
	if err != nil {
		return
	}
	everything := []byte{0}
	err = stream.Send(&etcdserverpb.WatchRequest{RequestUnion: &etcdserverpb.WatchRequest_CreateRequest{CreateRequest: &etcdserverpb.WatchCreateRequest{
		Key: everything, RangeEnd: everything, StartRevision: from, PrevKv: true, Fragment: true,
	}}})
	for changes := []change(nil); err == nil; {
		var response *etcdserverpb.WatchResponse
		if response, err = stream.Recv(); err != nil || response.Canceled {
			return
		}
		for _, event := range response.Events {
			changes = append(changes, changeOf(event))
		}
		if !response.Fragment {
			m.apply(changes)
			changes = nil
		}
	}
}

func (m *meter) apply(changes []change) {
	now := time.Now()
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, c := range changes {
		if m.revision = c.revision; m.shares[c.schema] != nil {
			m.shares[c.schema].add(c, now)
		}
	}
}
