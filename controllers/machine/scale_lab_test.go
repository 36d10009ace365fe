//go:build lab && long

package machine

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"net"
	"sync/atomic"
	"testing"
	"time"

	virt "github.com/digitalocean/go-libvirt"
	"github.com/digitalocean/go-libvirt/socket/dialers"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
	hypervisors "github.com/slipway-dev/slipway/controllers/hypervisor"
	"github.com/slipway-dev/slipway/internal/hypervisor/libvirt"
	"github.com/slipway-dev/slipway/internal/outbound"
	"github.com/slipway-dev/slipway/internal/placement"
	"github.com/slipway-dev/slipway/internal/reconcile"
)

const labLibvirt = "10.200.0.1:16509"

// toTestDriver counts calls, and opens libvirt's test driver instead of QEMU's.
type toTestDriver struct {
	net.Conn
	calls *atomic.Int64
}

func (c toTestDriver) Write(packet []byte) (int, error) {
	c.calls.Add(1)
	// Padded to four bytes, the two are equally long.
	text := func(uri string) []byte {
		return append(binary.BigEndian.AppendUint32(nil, uint32(len(uri))), (uri + "\x00\x00")[:16]...)
	}
	return c.Conn.Write(bytes.Replace(packet, text("qemu:///system"), text("test:///default"), 1))
}

func TestManyMachinesCostCallsInProportionAndIdleOnesNone(t *testing.T) {
	defer func(was time.Duration) { pollInterval = was }(pollInterval)
	pollInterval = 2 * time.Second
	// The test driver keeps its state for as long as one connection is open.
	admin := virt.NewWithDialer(dialers.NewRemote("10.200.0.1"))
	require.NoError(t, admin.ConnectToURI(virt.TestDefault))
	t.Cleanup(func() { _ = admin.Disconnect() })
	namespace := env.Namespace(t)
	storage, err := admin.StoragePoolLookupByName("default-pool")
	require.NoError(t, err)
	_, err = admin.StorageVolCreateXML(storage, `<volume><name>`+namespace+`</name><capacity>1024</capacity><target><format type="raw"/></target></volume>`, 0)
	require.NoError(t, err)

	var calls atomic.Int64
	driver := libvirt.NewDriver(func(ctx context.Context, network, address string) (net.Conn, error) {
		switch address {
		case labLibvirt:
			conn, err := outbound.Dial(ctx, network, address)
			return toTestDriver{conn, &calls}, err
		case "hung.test:16509":
			conn, _ := net.Pipe()
			return conn, nil
		}
		return nil, errEarlierTest
	})
	operator := env.Start(t, func(ctx context.Context, mgr ctrl.Manager, c *reconcile.Client) error {
		ledger, err := placement.NewLedger(ctx, mgr, c)
		return errors.Join(err, SetupLibvirt(mgr, c, ledger, driver), hypervisors.Setup(mgr, c, ledger, hypervisors.Probers{v1alpha1.HypervisorLibvirt: driver}))
	})
	everything := []string{"*"}
	require.NoError(t, env.Create(t.Context(), &v1alpha1.Hypervisor{ObjectMeta: metav1.ObjectMeta{Name: namespace}, Spec: v1alpha1.HypervisorSpec{
		Libvirt:    &v1alpha1.LibvirtHypervisor{URI: "qemu+tcp://" + labLibvirt + "/system"},
		Namespaces: everything, Pools: everything, Images: everything, Networks: everything,
	}}))
	apply := func(count int, vm v1alpha1.LibvirtVM) {
		// The test driver takes no uploads, so the machines have their Ignition config there already.
		vm.DomainMemory, vm.DomainVcpu, vm.IgnKey = 32, 1, namespace
		vm.Volume = v1alpha1.LibvirtVolume{PoolName: storage.Name, BaseVolumeID: namespace}
		for range count {
			require.NoError(t, env.Create(t.Context(), &v1alpha1.LibvirtMachine{
				ObjectMeta: metav1.ObjectMeta{Namespace: namespace, GenerateName: "vm-"}, Spec: v1alpha1.LibvirtMachineSpec{LibvirtVM: vm},
			}))
		}
	}
	// More than there are workers.
	apply(80, v1alpha1.LibvirtVM{URI: "qemu+tcp://hung.test/system"})

	var total int
	grow := func(by int) (callsEach float64) {
		start, before := time.Now(), calls.Load()
		apply(by, v1alpha1.LibvirtVM{Placement: v1alpha1.Placement{HypervisorRef: &v1alpha1.LocalReference{Name: namespace}}})
		total += by
		require.EventuallyWithT(t, func(c *assert.CollectT) {
			var machines v1alpha1.LibvirtMachineList
			require.NoError(c, env.List(t.Context(), &machines, client.InNamespace(namespace)))
			messages := map[string]int{}
			for _, machine := range machines.Items {
				messages[machine.Status.ReadyMessage()]++
			}
			assert.Equal(c, total, messages["the VM is running"], fmt.Sprint(messages))
		}, 4*time.Minute, 2*time.Second)
		took := time.Since(start)
		require.EventuallyWithT(t, func(c *assert.CollectT) {
			const polls, callsPerPoll, callsPerProbe = 3, 3, 2
			before, writes := calls.Load(), operator.Writes()
			time.Sleep(polls * pollInterval)
			assert.LessOrEqual(c, calls.Load()-before, int64((polls+1)*callsPerPoll+callsPerProbe))
			assert.Equal(c, writes, operator.Writes())
		}, 2*time.Minute, time.Millisecond)
		callsEach = float64(calls.Load()-before) / float64(by)
		t.Logf("%d more machines: Ready in %.1f s, %.1f calls each", by, took.Seconds(), callsEach)
		return callsEach
	}
	few := grow(50)
	assert.Less(t, grow(450), 1.5*few)
}
