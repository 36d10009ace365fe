package nodepool

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
	"github.com/slipway-dev/slipway/internal/bootstrap"
	"github.com/slipway-dev/slipway/internal/reconcile"
)

const (
	// removedForAnnotation says why a pool deleted a machine that it would otherwise need.
	removedForAnnotation = "slipway.dev/removed-for"
	outdated             = "Outdated"

	reasonRollingOut     = "RollingOut"
	reasonRolloutPaused  = "RolloutPaused"
	reasonRolloutStalled = "RolloutStalled"

	// createsPerPass keeps a pass short. Each new machine brings another.
	createsPerPass = 25
)

// resize takes the planner's next step, and gives the machines that have yet to boot their data.
func (p *pass) resize(ctx context.Context) error {
	standings := p.standings()
	next := limitsOf(p.pool.Spec).plan(p.pace(), standings, p.departing())

	// No machine gives way to a successor that cannot be made.
	var extra bootstrap.Extra
	if next.create > 0 || slices.ContainsFunc(standings, func(m standing) bool { return !m.current || !m.started }) {
		if extra, p.hindrance = p.checkCreation(ctx); p.hindrance != nil {
			next = limitsOf(p.pool.Spec).plan(max(p.pace(), held), standings, 0)
			next.create = 0
		}
	}
	reasons := map[string]string{}
	for _, m := range next.remove {
		if reasons[m.name] = "Surplus"; !m.current && m.started {
			reasons[m.name] = outdated
		}
	}
	if err := p.dismissFor(ctx, reasons); err != nil || p.hindrance != nil {
		return err
	}

	created := p.createMachines(ctx, min(next.create, createsPerPass))
	for _, m := range p.staying {
		if !m.hasStarted() && p.isCurrent(m) {
			if err := p.writeBootstrapData(ctx, m, extra); err != nil {
				return err
			}
		}
	}
	return created
}

// checkCreation returns the user's part of a new machine's data, or why no machine can be made.
func (p *pass) checkCreation(ctx context.Context) (bootstrap.Extra, error) {
	switch {
	case !p.tenant.isJoinable():
		return bootstrap.Extra{}, p.tenant.unjoinable
	case p.release.version == "":
		return bootstrap.Extra{}, p.release.refusal
	}
	return p.extraCloudInit(ctx)
}

func (p *pass) pace() pace {
	switch {
	case p.tenant.nodes == nil || !p.tenant.isJoinable():
		return blind
	// A template often changes with the version, and would be rolled out twice.
	case p.pool.Spec.Rollout.Paused || p.release.refusal != nil:
		return held
	}
	return rolling
}

func (p *pass) standings() (standings []standing) {
	onHost := map[string]int{}
	for _, m := range slices.SortedStableFunc(slices.Values(p.staying), byAge) {
		node, host := p.tenant.nodes[m.GetName()], m.GetMachineStatus().Hypervisor
		standings = append(standings, standing{
			name: m.GetName(), created: m.GetCreationTimestamp().Time,
			current:    p.isCurrent(m),
			started:    m.hasStarted(),
			joined:     m.hasJoined() || node != nil || p.tenant.nodes == nil && m.mayHaveNode(),
			available:  p.isAvailable(m),
			cordoned:   node != nil && node.Spec.Unschedulable,
			pinned:     m.isPinned(),
			neighbours: onHost[host],
		})
		onHost[host]++
	}
	return standings
}

// departing leaves out machines on a host that cannot be reached, or no rollout could leave one.
func (p *pass) departing() int {
	return count(p.leaving, func(m member) bool {
		return m.GetAnnotations()[removedForAnnotation] == outdated && !m.isCutOff()
	})
}

// reportRollout sets the UpToDate condition.
func (p *pass) reportRollout() {
	reason, message := p.rolloutState()
	status := metav1.ConditionFalse
	if reason == v1alpha1.ConditionUpToDate {
		status = metav1.ConditionTrue
	}
	reconcile.SetCondition(p.pool, v1alpha1.ConditionUpToDate, status, reason, message)
}

func (p *pass) rolloutState() (reason, message string) {
	if refusal, refused := errors.AsType[*reconcile.Blocked](p.release.refusal); refused {
		return refusal.Reason, refusal.Error()
	}
	current := slices.DeleteFunc(slices.Clone(p.staying), func(m member) bool { return !p.isCurrent(m) })
	// With a surge there are more machines than wanted, and the outdated ones must show.
	tally := fmt.Sprintf("%d of %d machines are up to date", len(current), max(p.wanted(), len(p.staying)))
	awaited, stall := p.firstUnavailable(current)
	// A rollout is not over until its last machine has a Node, which maxUnavailable lets come late.
	settled := p.departing()+p.outdatedDismissed == 0 && (!p.wasRollingOut() || awaited == "" && len(current) >= p.wanted())

	switch {
	case len(current) == len(p.staying) && settled:
		return v1alpha1.ConditionUpToDate, "no machine is outdated"
	case p.pool.Spec.Rollout.Paused:
		return reasonRolloutPaused, tally + "; spec.rollout.paused keeps the others"
	case !p.tenant.answers():
		return reasonRollingOut, tally + "; " + p.tenant.silent.Error()
	case stall != "":
		return reasonRolloutStalled, tally + "; " + awaited
	case p.hindrance != nil && awaited == "" && len(p.leaving)+p.dismissed == 0:
		return reasonRolloutStalled, tally + "; " + p.hindrance.Error()
	case awaited == "" && slices.ContainsFunc(p.staying, func(m member) bool { return m.isPinned() && !p.isCurrent(m) }):
		return reasonRollingOut, tally + "; a machine with annotation " + v1alpha1.PausedAnnotation + ", or spec.deletionProtection of its own, is not replaced"
	}
	return reasonRollingOut, tally + "; " + cmp.Or(awaited, "removing outdated machines")
}

func (p *pass) wasRollingOut() bool {
	return slices.ContainsFunc(p.pool.Status.Conditions, func(c metav1.Condition) bool {
		return c.Type == v1alpha1.ConditionUpToDate && slices.Contains([]string{reasonRollingOut, reasonRolloutPaused, reasonRolloutStalled}, c.Reason)
	})
}
