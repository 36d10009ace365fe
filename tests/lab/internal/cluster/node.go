package cluster

import (
	"path/filepath"

	"github.com/slipway-dev/slipway/tests/lab/internal/catalog"
	"github.com/slipway-dev/slipway/tests/lab/internal/registry"
	"github.com/slipway-dev/slipway/tests/lab/internal/render"
	"github.com/slipway-dev/slipway/tests/lab/internal/sandbox"
)

// nodeDir holds what containerd and a kubelet need to run in a sandbox, whichever cluster they serve.
type nodeDir string

func (d nodeDir) path(name string) string {
	return filepath.Join(string(d), name)
}

func (d nodeDir) configure(cniDir string) error {
	values := render.Values{"CNIDir": cniDir, "Mirrors": d.path("mirrors"), "PauseImage": catalog.Pause}
	if err := render.Tree(templates, "node", string(d), values); err != nil {
		return err
	}
	return registry.WriteMirrors(d.path("mirrors"))
}

func (d nodeDir) containerd() sandbox.Daemon {
	return sandbox.Daemon{Name: "containerd", Command: []string{"containerd", "--config=" + d.path("containerd.toml")}}
}

func (d nodeDir) kubeletFlag() string {
	return "--config-dir=" + d.path("kubelet.d")
}
