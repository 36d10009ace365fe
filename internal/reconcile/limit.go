package reconcile

import (
	"context"
	"slices"
	"sync"
	"time"
)

const (
	// CallsPerHost is how many calls may be under way to one host.
	CallsPerHost = 4
	// A short queue keeps a busy host's slots filled. The rest give up their workers and come back.
	queuePerHost = 4
	queueWait    = 2 * time.Second
	// busyRetry is for a pass that is not recalled sooner.
	busyRetry = time.Second
)

// Limiter bounds the work on each host, so that one that hangs holds up a few workers and no more.
// The zero value is ready for use.
type Limiter struct {
	mu    sync.Mutex
	hosts map[string]*hostQueue
}

type hostQueue struct {
	slots chan struct{}
	// callers counts those who hold a slot or wait for one.
	callers int
	// turnedAway holds the postponed passes, the earliest first.
	turnedAway []recall
}

// Acquire takes one of host's slots, or postpones the pass if none comes free soon. Such a pass is
// brought back when the host has room.
func (l *Limiter) Acquire(ctx context.Context, host string) (release func(), err error) {
	queue := l.join(ctx, host)
	if queue == nil {
		return nil, Postponed(busyRetry)
	}
	ctx, cancel := context.WithTimeout(ctx, queueWait)
	defer cancel()
	select {
	case queue.slots <- struct{}{}:
		return func() { <-queue.slots; l.leave(host, true) }, nil
	case <-ctx.Done():
		l.mu.Lock()
		queue.turnAway(ctx)
		l.mu.Unlock()
		l.leave(host, false)
		return nil, Postponed(busyRetry)
	}
}

func (l *Limiter) join(ctx context.Context, host string) *hostQueue {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.hosts == nil {
		l.hosts = map[string]*hostQueue{}
	}
	if l.hosts[host] == nil {
		l.hosts[host] = &hostQueue{slots: make(chan struct{}, CallsPerHost)}
	}
	queue := l.hosts[host]
	if queue.callers == CallsPerHost+queuePerHost {
		queue.turnAway(ctx)
		return nil
	}
	queue.callers++
	own, _ := ctx.Value(recallKey{}).(recall)
	queue.turnedAway = slices.DeleteFunc(queue.turnedAway, func(pass recall) bool { return pass == own })
	return queue
}

func (q *hostQueue) turnAway(ctx context.Context) {
	if pass, ok := ctx.Value(recallKey{}).(recall); ok && !slices.Contains(q.turnedAway, pass) {
		q.turnedAway = append(q.turnedAway, pass)
	}
}

// leave recalls a pass after a call has ended, and so never to a host that hangs. It does so only once
// the queue is empty, because the pass that made the call is likely to come back with another.
func (l *Limiter) leave(host string, served bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	queue := l.hosts[host]
	if queue.callers--; served && queue.callers <= CallsPerHost && len(queue.turnedAway) > 0 {
		queue.turnedAway[0].send()
		queue.turnedAway = queue.turnedAway[1:]
	}
	if queue.callers == 0 && len(queue.turnedAway) == 0 {
		delete(l.hosts, host)
	}
}
