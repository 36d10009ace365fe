package nodepool

import (
	"context"
	"errors"
	"flag"
	"log"
	"net"
	"sync"
	"testing"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
	"github.com/slipway-dev/slipway/controllers/machine"
	"github.com/slipway-dev/slipway/internal/hypervisor"
	"github.com/slipway-dev/slipway/internal/hypervisor/hypervisortest"
	"github.com/slipway-dev/slipway/internal/placement"
	"github.com/slipway-dev/slipway/internal/reconcile"
	"github.com/slipway-dev/slipway/internal/tenantapi"
	"github.com/slipway-dev/slipway/tests/testenv"
)

var (
	env      *testenv.Env
	operator *testenv.Operator
	// fixtures holds each fixture by its namespace, which is also the name of its storage pool.
	fixtures sync.Map
	host     = &hypervisortest.Memory[v1alpha1.LibvirtVM]{Gate: func(spec v1alpha1.LibvirtVM, _ hypervisor.Credentials) error {
		if f, found := fixtures.Load(spec.Volume.PoolName); found && f.(*fixture).hostDown.Load() {
			return reconcile.Waiting(hypervisor.ReasonUnreachable, "the host does not answer")
		}
		if spec.Volume.BaseVolumeID == "missing" {
			return reconcile.Stalled(hypervisor.ReasonImageUnavailable, "no such image")
		}
		return nil
	}}
)

func TestMain(m *testing.M) {
	// These tests mostly wait, so more of them can run at once than there are cores.
	if err := flag.Set("test.parallel", "8"); err != nil {
		log.Fatal(err)
	}
	testenv.Run(m, &env)
}

// shared is the operator of the parallel tests, which run once the others are over.
var shared struct {
	sync.Mutex
	*testenv.Operator
}

func shareOperator(t *testing.T) {
	shared.Lock()
	defer shared.Unlock()
	if shared.Operator == nil {
		shared.Operator = env.StartShared(t, setupOperator)
	}
}

// stopSharedOperator has work to do only under -count.
func stopSharedOperator() {
	if shared.Operator != nil {
		shared.Stop()
		shared.Operator = nil
	}
}

func setupOperator(ctx context.Context, mgr ctrl.Manager, c *reconcile.Client) error {
	ledger, err := placement.NewLedger(ctx, mgr, c)
	return errors.Join(err, machine.SetupLibvirt(mgr, c, ledger, host), Setup(ctx, mgr, c, tenantapi.NewPool(c, dialTenant)))
}

// dialTenant leads from a tenant's Service to the proxy of its fixture.
func dialTenant(ctx context.Context, network, address string) (net.Conn, error) {
	var services corev1.ServiceList
	if err := env.List(ctx, &services); err != nil {
		return nil, err
	}
	for _, service := range services.Items {
		if f, found := fixtures.Load(service.Namespace); found && address == net.JoinHostPort(service.Spec.ClusterIP, "6443") && !f.(*fixture).down.Load() {
			return (&net.Dialer{}).DialContext(ctx, network, f.(*fixture).proxy.Listener.Addr().String())
		}
	}
	return nil, errors.New("connection refused")
}
