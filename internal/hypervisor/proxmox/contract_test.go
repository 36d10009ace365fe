package proxmox

import (
	"bytes"
	"context"
	"errors"
	"io"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
	"github.com/slipway-dev/slipway/internal/hypervisor"
	"github.com/slipway-dev/slipway/internal/hypervisor/hypervisortest"
	"github.com/slipway-dev/slipway/internal/outbound"
	"github.com/slipway-dev/slipway/tests/pvesim"
	"github.com/slipway-dev/slipway/tests/pvesim/pvetest"
)

func TestContractOnTheSimulator(t *testing.T) {
	f := newFixture(t, "pve1", "pve2")
	// The VM goes to another node than the one that takes the requests.
	f.Edit(func(s *pvesim.State) { s.Node("pve1").Memory /= 2 })
	spec := f.machine().Spec
	spec.DataDisks = []v1alpha1.ProxmoxDataDisk{{Size: "1G"}}
	hypervisortest.Contract(t, newSubject(t, spec, f.credentials, pvetest.Dial))
	f.requireNothingLeft()
}

// subject knows the server through its API alone, so it serves for a real one too.
type subject struct {
	spec        Spec
	credentials hypervisor.Credentials
	dial        outbound.DialFunc
	admin       *server

	mu sync.Mutex
	// uploads holds the last seed that was sent for each owner, because the API reads no ISO back.
	uploads map[string][]byte
	// vmids holds those that each owner has asked for, because a disk has no other mark.
	vmids map[string][]int
}

func newSubject(t *testing.T, spec Spec, credentials hypervisor.Credentials, dial outbound.DialFunc) *subject {
	admin, err := NewDriver(dial).server(spec.Server, credentials)
	require.NoError(t, err)
	s := &subject{spec: spec, credentials: credentials, dial: dial, admin: admin, uploads: map[string][]byte{}, vmids: map[string][]int{}}
	// The image's template outlives every machine, so it is made before the faults are counted.
	first, _ := s.VM(t, hypervisortest.NewOwner(), hypervisortest.Fault{})
	require.NoError(t, settle(t.Context(), func() error { return first.Create(t.Context(), seed) }))
	require.NoError(t, settle(t.Context(), func() error { return first.Delete(t.Context()) }))
	return s
}

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(request *http.Request) (*http.Response, error) { return f(request) }

// inject makes a driver lose the server at a fault.
func inject(driver *Driver, fault hypervisortest.Fault, sent func(body []byte)) (struck func() bool) {
	calls := 0
	struck = func() bool { return fault.Call > 0 && calls >= fault.Call }
	driver.intercept = func(next http.RoundTripper) http.RoundTripper {
		return roundTripper(func(request *http.Request) (*http.Response, error) {
			lost := errors.New("connection lost")
			if calls++; struck() && (calls > fault.Call || !fault.Applied) {
				return nil, lost
			}
			if request.Body != nil {
				body, _ := io.ReadAll(request.Body)
				request.Body = io.NopCloser(bytes.NewReader(body))
				sent(body)
			}
			response, err := next.RoundTrip(request)
			if err == nil && struck() {
				return nil, errors.Join(lost, response.Body.Close())
			}
			return response, err
		})
	}
	return struck
}

func (s *subject) VM(t *testing.T, owner hypervisor.Owner, fault hypervisortest.Fault) (hypervisor.VM, func() bool) {
	driver := NewDriver(s.dial)
	struck := inject(driver, fault, func(body []byte) {
		s.mu.Lock()
		defer s.mu.Unlock()
		if _, iso, isUpload := bytes.Cut(body, []byte("application/octet-stream\r\n\r\n")); isUpload {
			s.uploads[owner.ID] = iso
		} else if _, rest, isClone := strings.Cut(string(body), `"newid":"`); isClone {
			digits, _, _ := strings.Cut(rest, `"`)
			vmid, _ := strconv.Atoi(digits)
			s.vmids[owner.ID] = append(s.vmids[owner.ID], vmid)
		}
	})
	vm, err := driver.VM(s.spec, owner, s.credentials)
	require.NoError(t, err)
	return vm, struck
}

// quiet waits for the server's tasks, and returns what it then holds.
func (s *subject) quiet(t *testing.T) (context.Context, *inventory) {
	ctx := context.WithoutCancel(t.Context())
	require.NoError(t, settle(ctx, func() error {
		active, err := s.admin.activeTasks(ctx)
		if err == nil {
			_, err = s.admin.outlast(ctx, active, "rest", func(task upid) bool { return task.user() == s.admin.login.id })
		}
		return err
	}))
	inv, err := s.admin.currentInventory(ctx)
	require.NoError(t, err)
	return ctx, inv
}

func (s *subject) Traces(t *testing.T, owner hypervisor.Owner) (traces []string) {
	ctx, inv := s.quiet(t)
	own := s.vmids[owner.ID]
	for vmid, listed := range inv.guests {
		if !slices.Contains(own, vmid) {
			continue
		}
		g, err := s.admin.read(ctx, location{listed.Node, vmid})
		require.NoError(t, err)
		if strings.Contains(g.get("description")+g.get("tags"), owner.ID) {
			traces = append(traces, "VM "+strconv.Itoa(vmid))
		} else {
			own = slices.DeleteFunc(slices.Clone(own), func(id int) bool { return id == vmid })
		}
	}
	for node := range inv.nodes {
		for _, content := range []string{"iso", "images"} {
			for _, storage := range inv.usable(node, content, "") {
				volumes, err := s.admin.volumes(ctx, node, storage.Storage, content)
				require.NoError(t, err)
				traces = append(traces, slices.DeleteFunc(volumes, func(volume string) bool {
					return !strings.Contains(volume, owner.ID) &&
						!slices.ContainsFunc(own, func(vmid int) bool { return strings.Contains(volume, "vm-"+strconv.Itoa(vmid)+"-disk") })
				})...)
			}
		}
	}
	slices.Sort(traces)
	return slices.Compact(traces)
}

func (s *subject) UserData(t *testing.T, owner hypervisor.Owner) []byte {
	if !slices.ContainsFunc(s.Traces(t, owner), func(trace string) bool { return strings.HasSuffix(trace, ".iso") }) {
		return nil
	}
	return []byte(pvetest.Files(t, s.uploads[owner.ID])["user-data"])
}

func (s *subject) do(t *testing.T, node, method, path string, body params) {
	ctx := context.WithoutCancel(t.Context())
	var task upid
	require.NoError(t, s.admin.on(ctx, node, method, path, body, &task))
	require.NoError(t, settle(ctx, func() error { return s.admin.await(ctx, task, path) }))
}

func (s *subject) Reboot(t *testing.T, owner hypervisor.Owner) {
	_, inv := s.quiet(t)
	listed := inv.withTag(marks{owner}.tag())[0]
	for _, action := range []string{"/status/stop", "/status/start"} {
		s.do(t, listed.Node, http.MethodPost, location{vmid: listed.VMID}.path(action), nil)
	}
}

// Squat makes what a backup of the owner's VM would be if it were restored under another VMID.
func (s *subject) Squat(t *testing.T, owner hypervisor.Owner) func() bool {
	ctx, inv := s.quiet(t)
	var next scalar
	require.NoError(t, s.admin.get(ctx, "/cluster/nextid", &next))
	at, m := location{slices.Min(slices.Collect(maps.Keys(inv.nodes))), int(next.int())}, marks{owner}
	s.do(t, at.node, http.MethodPost, "/qemu", params{
		"vmid": string(next), "name": owner.Name, "tags": m.tag() + ";" + imageTag, "smbios1": m.smbios(at.vmid + 1), "description": m.cloneNote(at.vmid+1, 0),
	})
	t.Cleanup(func() { s.do(t, at.node, http.MethodDelete, at.path(""), nil) })
	before, err := s.admin.read(ctx, at)
	require.NoError(t, err)
	return func() bool {
		now, _ := s.admin.read(ctx, at)
		power, _ := s.admin.power(ctx, at)
		return now != nil && maps.Equal(before.config, now.config) && power.Status == stopped
	}
}
