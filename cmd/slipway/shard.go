package main

import (
	"context"
	"errors"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/healthz"
	"sigs.k8s.io/controller-runtime/pkg/metrics"

	"github.com/slipway-dev/slipway/controllers/datastore"
	"github.com/slipway-dev/slipway/controllers/hold"
	"github.com/slipway-dev/slipway/controllers/kubeletcert"
	"github.com/slipway-dev/slipway/controllers/monitor"
	"github.com/slipway-dev/slipway/controllers/tenantshard"
	"github.com/slipway-dev/slipway/internal/reconcile"
	"github.com/slipway-dev/slipway/internal/version"
)

func (o *options) nameShard(name string) error {
	o.shard = strings.ToLower(strings.TrimSpace(name))
	if len(validation.IsDNS1123Label(o.shard)) > 0 || len(o.shard) > 40 {
		return errors.New("give up to 40 letters, digits and dashes, with no dash at either end")
	}
	return nil
}

// runShard runs the tenants of one shard. The webhooks and every other kind are the main operator's.
func runShard(ctx context.Context, config *rest.Config, settings ctrl.Options, uncached client.Client, o options) error {
	settings.LeaderElectionID = tenantshard.NameOf(o.shard)
	reconcile.NarrowToShard(&settings.Cache, o.shard)
	certificate := configureMetrics(&settings, uncached, o)
	mgr, err := newManager(config, settings)
	if err != nil {
		return err
	}
	controlPlanes, stores := newControlPlanes(mgr, o)
	if err := errors.Join(
		mgr.Add(certificate),
		mgr.AddReadyzCheck("certificate", certificate.Ready),
		mgr.AddHealthzCheck("ping", healthz.Ping),
		monitor.SetupShard(mgr, metrics.Registry),
		mgr.Add(controlPlanes.Tenants),
		hold.Setup(ctx, mgr, controlPlanes.Client),
		datastore.SetupShard(ctx, mgr, stores),
		controlPlanes.Setup(mgr),
		kubeletcert.Setup(mgr, controlPlanes.Client, controlPlanes.Tenants),
	); err != nil {
		return err
	}
	ctrl.Log.Info("Starting Slipway", "version", version.Version, "shard", o.shard)
	return mgr.Start(ctx)
}
