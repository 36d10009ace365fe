package sandbox

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/slipway-dev/slipway/tests/lab/internal/host"
	"github.com/slipway-dev/slipway/tests/lab/internal/network"
)

// stateDirs are replaced by directories of the sandbox, so that every daemon keeps its default paths.
var stateDirs = []string{"/var/cache", "/var/lib", "/var/log"}

// kubeletSysctls are settings that the kubelet would change for the whole machine. It is shown files
// that already hold the values it wants.
var kubeletSysctls = map[string]string{
	"kernel/keys/root_maxbytes": "25000000",
	"kernel/keys/root_maxkeys":  "1000000",
	"kernel/panic":              "10",
	"kernel/panic_on_oops":      "1",
	"vm/overcommit_memory":      "1",
	"vm/panic_on_oom":           "0",
}

// checkVisible refuses a directory that the sandbox's own mounts would hide.
func checkVisible(dir string) error {
	for _, hidden := range append([]string{"/etc", "/run"}, stateDirs...) {
		if strings.HasPrefix(dir, hidden+"/") {
			return fmt.Errorf("needs LAB_HOME outside %s, which the lab replaces with its own", hidden)
		}
	}
	return nil
}

func (s Sandbox) furnishFiles(saved record) error {
	for _, step := range []func() error{
		func() error { return mount("", "/", "", unix.MS_REC|unix.MS_PRIVATE, "") },
		func() error { return mount("proc", "/proc", "proc", 0, "") },
		func() error { return mount("tmpfs", "/run", "tmpfs", 0, "mode=755") },
		func() error { return replaceEtc(saved.Spec.Machine) },
		s.replaceStateDirs,
		replaceSys,
		saved.Cgroups.mount,
		pinSysctls,
		saved.Spec.apply,
		// Pods' volumes need propagation. The tie to the host was cut above, so it stays in the sandbox.
		func() error { return mount("", "/", "", unix.MS_REC|unix.MS_SHARED, "") },
	} {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

// replaceEtc makes /etc copy-on-write, and takes away the host's name servers.
func replaceEtc(machine network.Machine) error {
	if err := overlay("/etc"); err != nil {
		return err
	}
	var resolvConf string
	if machine.Gateway != "" {
		resolvConf = "nameserver " + machine.Gateway + "\n"
	}
	for path, content := range map[string]string{
		"/etc/hosts":       "127.0.0.1 localhost\n" + machine.IP + " " + machine.Name + "\n",
		"/etc/resolv.conf": resolvConf,
	} {
		if err := host.WriteStream(path, strings.NewReader(content), 0o644); err != nil {
			return err
		}
	}
	return nil
}

func overlay(target string) error {
	upper, work := filepath.Join("/run", target, "upper"), filepath.Join("/run", target, "work")
	for _, dir := range []string{upper, work} {
		if err := os.MkdirAll(dir, 0o755); err != nil {
			return err
		}
	}
	return mount("overlay", target, "overlay", 0, "lowerdir="+target+",upperdir="+upper+",workdir="+work)
}

func (s Sandbox) replaceStateDirs() error {
	for _, dir := range stateDirs {
		if err := bindDir(s.Path(dir), dir); err != nil {
			return err
		}
	}
	return nil
}

// replaceSys mounts a /sys that shows the sandbox's interfaces and none of the host's cgroups.
func replaceSys() error {
	if err := unix.Unmount("/sys", unix.MNT_DETACH); err != nil {
		return fmt.Errorf("unmount /sys: %w", err)
	}
	return mount("sysfs", "/sys", "sysfs", 0, "")
}

func pinSysctls() error {
	for name, value := range kubeletSysctls {
		if _, err := cover(filepath.Join("/proc/sys", name), value+"\n"); err != nil {
			return err
		}
	}
	return nil
}

func (spec Spec) apply() error {
	for _, dir := range spec.Overlays {
		if err := overlay(dir); err != nil {
			return err
		}
	}
	for target, source := range spec.Binds {
		if err := bindDir(source, target); err != nil {
			return err
		}
	}
	for _, path := range spec.Masks {
		if err := mask(path); err != nil {
			return err
		}
	}
	return nil
}

// mask covers path with an empty file. It is read-only because libvirt takes a writable /dev/kvm
// for a usable one, and then probes QEMU again before every start.
func mask(path string) error {
	if covered, err := cover(path, ""); err != nil || !covered {
		return err
	}
	return mount("", path, "", unix.MS_REMOUNT|unix.MS_BIND|unix.MS_RDONLY, "")
}

// cover mounts a file with content over path, if there is anything at path.
func cover(path, content string) (covered bool, err error) {
	if !host.Exists(path) {
		return false, nil
	}
	file := filepath.Join("/run/covers", path)
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		return false, err
	}
	if err := os.WriteFile(file, []byte(content), 0o644); err != nil {
		return false, err
	}
	return true, mount(file, path, "", unix.MS_BIND, "")
}

func bindDir(source, target string) error {
	if err := os.MkdirAll(source, 0o755); err != nil {
		return err
	}
	return mount(source, target, "", unix.MS_BIND, "")
}

func mount(source, target, filesystem string, flags uintptr, options string) error {
	if err := unix.Mount(source, target, filesystem, flags, options); err != nil {
		return fmt.Errorf("mount %s: %w", target, err)
	}
	return nil
}
