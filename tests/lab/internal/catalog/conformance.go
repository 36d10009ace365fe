package catalog

import (
	"context"
	"path"
	"path/filepath"

	v1 "github.com/google/go-containerregistry/pkg/v1"

	"github.com/slipway-dev/slipway/hack/image/oci"
	"github.com/slipway-dev/slipway/internal/images"
	"github.com/slipway-dev/slipway/tests/lab/internal/programs"
)

// Conformance is the peer that holds the images of Kubernetes' conformance tests.
const Conformance = "conformance"

// conformance defines them under the names in Kubernetes' test/utils/image.
func conformance() []definition {
	const repository = "registry.k8s.io/e2e-test-images/"
	webServer := func(name, page, source string) definition {
		// As process 1, httpd would ignore SIGTERM, and each pod take its whole grace period to go.
		serve := "trap exit TERM; httpd -f -h " + path.Dir(page) + " & wait"
		return definition{
			reference: repository + name,
			config:    v1.Config{Cmd: []string{"sh", "-c", serve}},
			parts:     []part{busybox, testImageFile(source, page)},
		}
	}
	return []definition{
		{
			reference: repository + "agnhost:2.56",
			config:    v1.Config{Entrypoint: []string{"/agnhost"}, Cmd: []string{"pause"}},
			parts: []part{
				built(programs.Agnhost, oci.File{Path: "/agnhost"}), busybox, bashAt("/bin/sh"), networkTools,
				testImageFile("agnhost/porter/localhost.crt", "/localhost.crt"), testImageFile("agnhost/porter/localhost.key", "/localhost.key"),
				given(oci.File{Path: "/agnhost-2", Link: "agnhost"}, oci.File{Path: "/uploads/"}),
			},
		},
		// Tests need `sh` to pass on variables with names such as data-1, which Debian's older busybox drops,
		// and `/bin/sh` to fail in busybox's words.
		{reference: repository + "busybox:1.37.0-1", config: v1.Config{Cmd: []string{"sh"}}, parts: []part{busybox, bashAt("/usr/local/bin/sh")}},
		{reference: repository + "jessie-dnsutils:1.7", config: v1.Config{Cmd: []string{"sh"}}, parts: []part{busybox, bashAt("/bin/sh"), networkTools}},
		{
			reference: repository + "nonewprivs:1.3",
			config:    v1.Config{Cmd: []string{"nnp"}},
			parts:     []part{built(programs.NoNewPrivs, oci.File{Path: "/usr/local/bin/nnp", Mode: 0o4755})},
		},
		{
			reference: repository + "sample-apiserver:1.29.2",
			config:    v1.Config{Entrypoint: []string{"/sample-apiserver"}},
			parts:     []part{built(programs.SampleAPIServer, oci.File{Path: "/sample-apiserver"})},
		},
		{reference: images.EtcdAt("3.6.4"), parts: []part{built(programs.Etcd, oci.File{Path: "/usr/local/bin/etcd"})}},
		webServer("httpd:2.4.38-4", "/usr/local/apache2/htdocs/index.html", "httpd/index.html"),
		webServer("httpd:2.4.39-4", "/usr/local/apache2/htdocs/index.html", "httpd/index.html"),
		webServer("nginx:1.14-4", "/usr/share/nginx/html/index.html", "httpd/index.html"),
		webServer("nautilus:1.7", "/www/data.json", "nautilus/html/data.json"),
	}
}

// testImageFile puts a file of Kubernetes' test/images at target.
func testImageFile(source, target string) part {
	return func(ctx context.Context, store programs.Store) ([]oci.File, error) {
		dir, err := store.Source(ctx, programs.Agnhost, "k8s.io/kubernetes")
		return []oci.File{{Path: target, Source: filepath.Join(dir, "test", "images", source), Mode: 0o644}}, err
	}
}

func bashAt(link string) part {
	return given(oci.File{Path: "/bin/bash", Source: "/bin/bash"}, oci.File{Path: link, Link: "/bin/bash"})
}

// networkTools are this machine's, in the place of busybox's. Its shell would prefer those, so they need bash.
var networkTools = given(
	oci.File{Path: "/bin/nc", Source: "/bin/nc.openbsd"},
	oci.File{Path: "/usr/bin/curl", Source: "/usr/bin/curl"},
	oci.File{Path: "/usr/bin/dig", Source: "/usr/bin/dig"},
	oci.File{Path: "/usr/bin/getent", Source: "/usr/bin/getent"},
)
