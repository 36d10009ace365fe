package proxmox

import (
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
	"github.com/slipway-dev/slipway/internal/hypervisor"
	"github.com/slipway-dev/slipway/tests/pvesim"
	"github.com/slipway-dev/slipway/tests/pvesim/pvetest"
)

func TestEverySettingReachesTheServer(t *testing.T) {
	f := newFixture(t, "pve1")
	m := f.machine()
	no, yes, zero := new(false), new(true), new(int32(0))
	m.VMID = 4242
	m.Hardware = v1alpha1.ProxmoxHardware{
		Memory: 2048, CPU: 2, Sockets: 2, CPUType: "host", CPULimit: zero, BIOS: "ovmf", Disk: "10.5G",
		NetworkDevice: v1alpha1.ProxmoxNetworkDevice{
			Model: "virtio", Bridge: "vmbr0", Firewall: no, LinkDown: no, MacAddr: "02:00:00:00:00:0a", MTU: 1, Queues: zero, Rate: "12.5", Tag: 7, Trunks: []int32{8, 9},
		},
	}
	m.AdditionalNetworkDevices = []v1alpha1.ProxmoxAdditionalNetworkDevice{
		{ProxmoxNetworkDevice: v1alpha1.ProxmoxNetworkDevice{Model: "e1000", Bridge: "vmbr0", MacAddr: "02:00:00:00:00:0b"}},
	}
	m.DataDisks = []v1alpha1.ProxmoxDataDisk{{Size: "512M"}, {Size: "1T", Storage: "local-lvm"}}
	m.Options = v1alpha1.ProxmoxOptions{
		ACPI: no, KVM: no, Tablet: no, Reboot: no, Balloon: zero, Shares: zero, LocalTime: yes, NUMA: yes, OnBoot: yes, Protection: yes,
		TimeDriftFix: yes, OSType: "other", VCPUs: 3, Description: "notes, with = and\nlines", Tags: []string{"blue"},
	}
	require.NoError(t, m.check())
	m.running()
	assert.Subset(t, f.config(4242), map[string]string{
		"memory": "2048", "cores": "2", "sockets": "2", "cpu": "host", "cpulimit": "0", "bios": "ovmf", "name": "machine",
		"acpi": "0", "kvm": "0", "tablet": "0", "reboot": "0", "balloon": "0", "shares": "0", "localtime": "1", "numa": "1", "onboot": "1",
		"protection": "1", "tdf": "1", "ostype": "other", "vcpus": "3", "description": m.Options.Description, "tags": "blue;slipway-" + m.owner.ID,
		"net0":     "virtio=02:00:00:00:00:0A,bridge=vmbr0,firewall=0,link_down=0,mtu=1,queues=0,rate=12.5,tag=7,trunks=8;9",
		"net1":     "e1000=02:00:00:00:00:0B,bridge=vmbr0",
		"scsi0":    "local-lvm:vm-4242-disk-0,discard=on,size=10752M",
		"efidisk0": "local-lvm:vm-4242-disk-1,efitype=4m,pre-enrolled-keys=0,size=1G",
		"scsi1":    "local-lvm:vm-4242-disk-2,discard=on,serial=data1,size=512M",
		"scsi2":    "local-lvm:vm-4242-disk-3,discard=on,serial=data2,size=1T",
	})
	assert.Equal(t, []netip.Addr{netip.MustParseAddr("10.100.16.146"), netip.MustParseAddr("10.101.16.146")}, m.instance().Addresses)

	require.NoError(t, m.vm().RemoveSeed(t.Context()))
	require.NoError(t, m.delete(), "the spec's own protection is lifted")
	f.requireNothingLeft()
}

func TestRootOnlyOptions(t *testing.T) {
	f := newFixture(t, "pve1")
	m := f.machine()
	m.Options = v1alpha1.ProxmoxOptions{Arch: "x86_64", HugePages: new(int32(0)), KeepHugePages: new(false), Lock: "backup", VMGenerationID: "0"}
	for _, err := range []error{m.check(), m.create()} {
		requireBlocked(t, err, ReasonRootRequired, "root@pam", "options.arch", "options.hugePages", "options.keepHugePages", "options.lock", "options.vmGenerationID")
	}
	f.requireNothingLeft()

	f.credentials[UserKey], f.credentials[PasswordKey] = []byte(pvesim.Root), []byte(pvesim.Password)
	require.NoError(t, m.check())
	m.running()
	assert.Subset(t, f.config(100), map[string]string{"arch": "x86_64", "hugepages": "any", "keephugepages": "0", "lock": "backup", "vmgenid": "0"})
	require.NoError(t, m.vm().RemoveSeed(t.Context()))
	require.NoError(t, m.delete())
	f.requireNothingLeft()
}

func TestATemplateIsMadeAndNeverStarted(t *testing.T) {
	f := newFixture(t, "pve1")
	m := f.machine()
	m.Options.Template = true
	require.NoError(t, m.create())
	instance := m.instance()
	assert.True(t, instance.Finished)
	assert.False(t, instance.HasSeed)
	assert.Zero(t, f.tasks("qmstart"))
	require.NoError(t, m.delete())
	assert.Nil(t, f.config(100))
	f.requireNothingLeft()
}

func TestObserveShowsStatesAndNoSecret(t *testing.T) {
	f := newFixture(t, "pve1")
	m := f.machine()
	m.Network.IPConfig.IP = "192.0.2.7/24"
	m.running()
	f.Edit(func(s *pvesim.State) {
		s.VMs[100].NoAgent = true
		for key := range strings.FieldsSeq("cipassword sshkeys args cicustom hookscript description added-later") {
			s.VMs[100].Config[key] = "hunter2"
		}
	})
	instance := m.instance()
	assert.Equal(t, []netip.Addr{netip.MustParseAddr("192.0.2.7")}, instance.Addresses)
	assert.Equal(t, "1024", instance.Settings["memory"])
	for key, value := range instance.Settings {
		assert.NotContains(t, value, "hunter2", key)
	}
	f.Edit(func(s *pvesim.State) { s.VMs[100].Paused = true })
	assert.Equal(t, "paused", m.instance().State)
	f.Edit(func(s *pvesim.State) { s.VMs[100].Started = time.Time{} })
	assert.Equal(t, "stopped", m.instance().State)
}

func TestTheSeedHoldsTheSpecsCloudInitAndNetwork(t *testing.T) {
	f := newFixture(t, "pve1")
	m := f.machine()
	m.Hardware.NetworkDevice.MacAddr = "02:00:00:00:00:0a"
	m.Network = v1alpha1.ProxmoxNetwork{
		IPConfig: v1alpha1.ProxmoxIPConfig{IP: "192.0.2.7/32", Gateway: "192.0.2.1", IP6: "auto"}, NameServer: "192.0.2.53, 192.0.2.54", SearchDomain: "example.com",
	}
	m.AdditionalNetworkDevices = []v1alpha1.ProxmoxAdditionalNetworkDevice{
		{ProxmoxNetworkDevice: v1alpha1.ProxmoxNetworkDevice{Model: "virtio", Bridge: "vmbr0", MacAddr: "02:00:00:00:00:0b"}},
	}
	m.CloudInit.User = &v1alpha1.ProxmoxUserData{
		RunCmd: []string{"echo: #1"}, SSHPWAuth: new(false), ChPasswd: v1alpha1.ProxmoxChPasswd{Expire: "false"},
		WriteFiles: []v1alpha1.ProxmoxFile{{Path: "/a", Permissions: "0644", Content: "yes"}},
		Users:      []v1alpha1.ProxmoxUser{{Name: "ops", Inactive: new(int32(0)), ExpireDate: "2030-01-31"}},
	}
	require.NoError(t, settle(t.Context(), func() error { return m.vm().Create(t.Context(), hypervisor.Seed{Hostname: "vm"}) }))
	files := f.Seed(t, 100)
	assert.Equal(t, `#cloud-config
chpasswd:
  expire: false
runcmd:
- 'echo: #1'
ssh_pwauth: false
users:
- expiredate: "2030-01-31"
  inactive: "0"
  name: ops
write_files:
- content: "yes"
  path: /a
  permissions: "0644"
`, files["user-data"])
	assert.JSONEq(t, `{"version": 2, "ethernets": {
		"eth0": {"set-name": "eth0", "match": {"macaddress": "02:00:00:00:00:0a"}, "dhcp4": false, "accept-ra": true, "addresses": ["192.0.2.7/32"],
			"routes": [{"to": "0.0.0.0/0", "via": "192.0.2.1", "on-link": true, "metric": 100}],
			"nameservers": {"addresses": ["192.0.2.53", "192.0.2.54"], "search": ["example.com"]}},
		"eth1": {"set-name": "eth1", "match": {"macaddress": "02:00:00:00:00:0b"}, "dhcp4": true, "dhcp4-overrides": {"route-metric": 200}}}}`, files["network-config"])
	assert.Contains(t, files["vendor-data"], "qemu-guest-agent")
}

func TestPlacement(t *testing.T) {
	f := newFixture(t, "pve1", "pve2", "gpu1")
	f.Edit(func(s *pvesim.State) {
		s.Node("pve1").Memory, s.Node("pve2").Memory, s.Node("gpu1").Memory = 3*pvesim.GiB, 5*pvesim.GiB, 2*pvesim.GiB
		s.VMs[200] = &pvesim.VM{Node: "pve1", Container: true, Config: map[string]string{}}
		s.VMs[201] = &pvesim.VM{Node: "pve1", Config: map[string]string{}}
		s.Accounts[pvesim.TokenID].Grants["/vms/201"] = nil
	})
	annotated := func(annotations map[string]string) *machine {
		m := f.machine()
		m.Placement, _ = ParsePlacement(annotations)
		return m
	}
	assert.Equal(t, "pve2", f.machine().running().Seen.Node, "most free memory")
	inDomain := f.machine()
	inDomain.FailureDomain = "PVE1"
	assert.Equal(t, "pve1", inDomain.running().Seen.Node)
	assert.Equal(t, Sighting{VMID: 202, Node: "gpu1", HasSeed: true},
		annotated(map[string]string{v1alpha1.ProxmoxNodeRegexAnnotation: "^gpu", v1alpha1.ProxmoxVMIDRangeAnnotation: "200 - 202"}).running().Seen)
	requireBlocked(t, annotated(map[string]string{v1alpha1.ProxmoxVMIDRangeAnnotation: "200-202"}).check(), ReasonVMIDUnavailable)
	assert.Equal(t, 700, annotated(map[string]string{v1alpha1.ProxmoxVMIDRegexAnnotation: "^7.0$"}).running().Seen.VMID)
	requireBlocked(t, annotated(map[string]string{v1alpha1.ProxmoxNodeRegexAnnotation: "arm"}).check(), ReasonUnschedulable, `regex "arm"; the nodes are gpu1, pve1, pve2`)
	mistyped := f.machine()
	mistyped.Node = "pve9"
	requireBlocked(t, mistyped.check(), ReasonUnschedulable, `matches spec.node "pve9"; the nodes are`)

	// No statistics show these VMs yet, and the memory that is left takes three more.
	for range 3 {
		f.machine().running()
	}
	last := f.machine()
	requireBlocked(t, last.create(), ReasonUnschedulable, "pve2 has less than 1024 MiB")
	last.Node = "pve1"
	last.running()
}

func TestAPoolSpreadsOverNodesWhateverTheirMemory(t *testing.T) {
	f := newFixture(t, "pve1", "pve2")
	f.Edit(func(s *pvesim.State) { s.Node("pve2").Memory *= 4 })
	var nodes []string
	for _, pool := range []string{"workers", "workers", "others", "workers", "workers"} {
		m := f.machine()
		m.Pool = pool
		nodes = append(nodes, m.running().Seen.Node)
	}
	assert.Equal(t, []string{"pve2", "pve1", "pve2", "pve2", "pve1"}, nodes)
}

func TestChosenSitesAreFitAndHaveTheMostFreeMemory(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var resources []resource
		free, reserved := map[string]int64{}, map[string]int64{}
		for _, node := range []string{"a", "b", "c", "d"} {
			online, gibibytes := rapid.Bool().Draw(t, "online"), rapid.SampledFrom([]scalar{"1073741824", "4294967296", "8589934592"}).Draw(t, "memory")
			reserved[node] = rapid.Int64Range(0, 8).Draw(t, "reserved") * gibibyte
			resources = append(resources,
				resource{Type: "node", Node: node, Status: map[bool]string{true: "online"}[online], MaxMem: gibibytes, MaxCPU: "4"},
				resource{Type: "storage", Node: node, Storage: "all", Status: "available", Content: "images,iso,import"})
			if left := gibibytes.int() - reserved[node]; online && left >= gibibyte {
				free[node] = left
			}
		}
		chosen, err := chooseSite(newInventory(resources), smallVM(Server{}), reserved, nil, func(string) bool { return false })
		require.Equal(t, len(free) == 0, err != nil)
		for _, other := range free {
			require.GreaterOrEqual(t, free[chosen.node], other)
		}
	})
}

func TestCheckNamesWhatIsMissing(t *testing.T) {
	grants := func(s *pvesim.State) map[string][]string { return s.Accounts[pvesim.TokenID].Grants }
	for want, c := range map[string]struct {
		reason string
		edit   func(*pvesim.State)
	}{
		"content type import": {hypervisor.ReasonStorageUnavailable, func(s *pvesim.State) { s.Storages["local"].Content = []string{"iso"} }},
		"content type images": {hypervisor.ReasonStorageUnavailable, func(s *pvesim.State) { delete(grants(s), "/storage/local-lvm") }},
		"no bridge vmbr0":     {hypervisor.ReasonNetworkUnavailable, func(s *pvesim.State) { s.Node("pve1").Bridges = nil }},
		"Sys.Audit":           {ReasonPermissionDenied, func(s *pvesim.State) { delete(grants(s), "/nodes") }},
		"VM.Allocate on /vms": {ReasonPermissionDenied, func(s *pvesim.State) { grants(s)["/vms"] = grants(s)["/vms"][1:] }},
		"Datastore.Allocate ": {ReasonPermissionDenied, func(s *pvesim.State) { grants(s)["/storage/local"] = grants(s)["/storage/local"][:2] }},
		"VM.Monitor":          {ReasonPermissionDenied, func(s *pvesim.State) { s.Version = "8.4.1" }},
		"8.4 or later":        {ReasonUnsupportedVersion, func(s *pvesim.State) { s.Version = "8.2.2" }},
	} {
		t.Run(want, func(t *testing.T) {
			f := newFixture(t, "pve1")
			f.Edit(c.edit)
			requireBlocked(t, f.machine().check(), c.reason, want)
		})
	}
}

func TestADiskSmallerThanItsImageIsRefusedBeforeTheClone(t *testing.T) {
	f := newFixture(t, "pve1")
	m := f.machine()
	m.Hardware.Disk = "1G"
	requireBlocked(t, m.create(), reasonInvalidSpec, "spec.hardware.disk 1G", "3G")
	f.requireNothingLeft()
}

func TestLogin(t *testing.T) {
	f := newFixture(t, "pve1")
	check := func(edit func(hypervisor.Credentials), insecure bool) error {
		credentials := hypervisor.Credentials(f.Credentials())
		edit(credentials)
		_, err := f.driver.Survey(t.Context(), Server{Endpoint: f.Endpoint, InsecureSkipTLSVerify: insecure}, credentials)
		return err
	}
	set := func(pairs ...string) func(hypervisor.Credentials) {
		return func(c hypervisor.Credentials) {
			for i := 0; i < len(pairs); i += 2 {
				c[pairs[i]] = []byte(pairs[i+1])
			}
		}
	}
	assert.NoError(t, check(set(TokenIDKey, pvesim.TokenID+"\r\n", SecretKey, pvesim.TokenSecret+"\n"), false))
	assert.NoError(t, check(set(CAKey, ""), true))
	password := set(SecretKey, "stale", UserKey, pvesim.User+"\n", PasswordKey, pvesim.Password+"\n")
	assert.NoError(t, check(password, false))
	assert.NoError(t, check(password, false))
	assert.Equal(t, 1, pvetest.Read(f.Server, func(s *pvesim.State) int { return s.Calls["POST /access/ticket"] }))

	for want, edit := range map[string]func(hypervisor.Credentials){
		"pve-root-ca.pem, in key ca.crt": set(CAKey, ""),
		"no PEM certificate":             set(CAKey, "hunter2"),
		"refuses the credentials":        set(SecretKey, "hunter2"),
		"correct their Secret":           set(UserKey, pvesim.User, PasswordKey, "hunter2"),
		"name the realm":                 set(UserKey, "root", PasswordKey, "hunter2"),
		"user@realm!name":                set(TokenIDKey, pvesim.TokenID+"=hunter2"),
		"value alone":                    set(SecretKey, "hunter2\nmore"),
		"give keys":                      set(SecretKey, ""),
	} {
		err := check(edit, false)
		requireBlocked(t, err, hypervisor.ReasonInvalidCredentials, want)
		assert.NotContains(t, err.Error(), "hunter2")
	}
}

func FuzzParsers(f *testing.F) {
	for _, text := range []string{"50G", "+1.5T", "100-150", "https://pve:8006/#v1", "local:vm-1,size=8G", `{"message":"x","errors":{"a":"b"}}`} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if size, err := ParseSize(text); err == nil {
			require.GreaterOrEqual(t, size.over(0), size.Bytes)
			require.GreaterOrEqual(t, size.Bytes, int64(0))
		}
		if endpoint, err := ParseEndpoint(text); err == nil {
			again, err := ParseEndpoint(endpoint.String())
			require.NoError(t, err)
			require.Equal(t, endpoint.String(), again.String())
		}
		if p, faults := ParsePlacement(map[string]string{v1alpha1.ProxmoxVMIDRangeAnnotation: text}); faults == nil {
			require.LessOrEqual(t, p.firstVMID, p.lastVMID)
		}
		require.NotContains(t, parseRefusal(500, text, []byte(text)).reason, "\n")
		require.NotEmpty(t, properties(text))
	})
}
