package main

import (
	"context"
	"errors"
	"net"
	"net/http"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/metrics"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
	"github.com/slipway-dev/slipway/controllers/codercontrolplane"
	"github.com/slipway-dev/slipway/controllers/coderprovisioner"
	"github.com/slipway-dev/slipway/controllers/datastore"
	"github.com/slipway-dev/slipway/controllers/hold"
	hypervisors "github.com/slipway-dev/slipway/controllers/hypervisor"
	"github.com/slipway-dev/slipway/controllers/kubeconfiggenerator"
	"github.com/slipway-dev/slipway/controllers/kubeletcert"
	"github.com/slipway-dev/slipway/controllers/libvirtcluster"
	"github.com/slipway-dev/slipway/controllers/machine"
	"github.com/slipway-dev/slipway/controllers/monitor"
	"github.com/slipway-dev/slipway/controllers/move"
	"github.com/slipway-dev/slipway/controllers/nodepool"
	"github.com/slipway-dev/slipway/controllers/openstacknet"
	"github.com/slipway-dev/slipway/controllers/openstackvmset"
	"github.com/slipway-dev/slipway/controllers/proxmoxcluster"
	"github.com/slipway-dev/slipway/controllers/slipwaycontrolplane"
	"github.com/slipway-dev/slipway/controllers/template"
	"github.com/slipway-dev/slipway/controllers/tenantbackup"
	"github.com/slipway-dev/slipway/controllers/tenantcontrolplane"
	"github.com/slipway-dev/slipway/controllers/tenantquota"
	"github.com/slipway-dev/slipway/controllers/tenantwaker"
	"github.com/slipway-dev/slipway/internal/coder"
	"github.com/slipway-dev/slipway/internal/datastore/pool"
	"github.com/slipway-dev/slipway/internal/family"
	"github.com/slipway-dev/slipway/internal/hypervisor/libvirt"
	"github.com/slipway-dev/slipway/internal/hypervisor/proxmox"
	"github.com/slipway-dev/slipway/internal/openstack"
	"github.com/slipway-dev/slipway/internal/outbound"
	"github.com/slipway-dev/slipway/internal/placement"
	"github.com/slipway-dev/slipway/internal/reconcile"
	"github.com/slipway-dev/slipway/internal/tenantapi"
)

// newControlPlanes returns the tenants' controller with its connections, which the other controllers share.
func newControlPlanes(mgr ctrl.Manager, o options) (*tenantcontrolplane.Controller, *pool.Pool) {
	c := reconcile.NewClient(mgr, o.namespace)
	c.Site, c.Shard = o.site, o.shard
	stores, tenants := pool.New(c), tenantapi.NewPool(c, (&net.Dialer{Timeout: 5 * time.Second}).DialContext)
	return &tenantcontrolplane.Controller{Client: c, Stores: stores, Tenants: tenants, DefaultStore: o.defaultStore, DefaultTenantQuota: o.tenantQuota}, stores
}

func setupControllers(ctx context.Context, mgr ctrl.Manager, o options) error {
	controlPlanes, stores := newControlPlanes(mgr, o)
	c, tenants := controlPlanes.Client, controlPlanes.Tenants
	ledger, err := placement.NewLedger(ctx, mgr, c)
	if err != nil {
		return err
	}
	libvirtDriver := libvirt.NewDriver(outbound.Dial).WithImageProxy(outbound.GuardProxy(http.ProxyFromEnvironment))
	proxmoxDriver := proxmox.NewDriver(outbound.Dial)
	return errors.Join(
		monitor.Setup(mgr, metrics.Registry),
		mgr.Add(tenants),
		hold.Setup(ctx, mgr, c),
		move.Setup(mgr, c),
		hypervisors.Setup(mgr, c, ledger, hypervisors.Probers{
			v1alpha1.HypervisorLibvirt: libvirtDriver,
			v1alpha1.HypervisorProxmox: proxmoxDriver,
		}),
		o.unlessDisabled(family.Tenants, func() error {
			return errors.Join(
				datastore.Setup(ctx, mgr, c, stores),
				tenantquota.Setup(mgr, c, stores),
				controlPlanes.Setup(mgr),
				tenantbackup.Setup(mgr, controlPlanes),
				tenantwaker.Setup(mgr, c),
				kubeconfiggenerator.Setup(mgr, c),
				kubeletcert.Setup(mgr, c, tenants),
				nodepool.Setup(ctx, mgr, c, tenants),
				slipwaycontrolplane.Setup(mgr, c),
			)
		}),
		o.unlessDisabled(family.Libvirt, func() error {
			return errors.Join(machine.SetupLibvirt(mgr, c, ledger, libvirtDriver), libvirtcluster.Setup(mgr, c), template.SetupLibvirt(mgr))
		}),
		o.unlessDisabled(family.Proxmox, func() error {
			return errors.Join(machine.SetupProxmox(mgr, c, ledger, proxmoxDriver), proxmoxcluster.Setup(mgr, c, proxmoxDriver), template.SetupProxmox(mgr))
		}),
		o.unlessDisabled(family.KubeVirt, func() error {
			books := openstack.NewBooks(c)
			return errors.Join(machine.SetupKubeVirt(mgr, c), openstacknet.Setup(mgr, c, books), openstackvmset.Setup(mgr, c, books))
		}),
		o.unlessDisabled(family.Coder, func() error {
			servers := coder.NewPool(outbound.Dial)
			return errors.Join(
				(&codercontrolplane.Controller{Client: c, Servers: servers}).Setup(mgr),
				(&coderprovisioner.Controller{Client: c, Servers: servers}).Setup(mgr),
			)
		}),
	)
}
