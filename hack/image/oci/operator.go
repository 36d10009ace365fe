package oci

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"

	v1 "github.com/google/go-containerregistry/pkg/v1"
)

// Repository is the operator image's own name.
const Repository = "ghcr.io/slipway-dev/slipway"

// TempDir is a /tmp that every user can write.
var TempDir = File{Path: "/tmp/", Mode: 0o1777}

// rootCertificates is where Debian, Fedora and macOS keep the public certificate authorities.
var rootCertificates = []string{"/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/cert.pem"}

// OperatorBuild returns the arguments and the extra environment of the go command that compiles the
// operator for its image. The command runs in the root of the checkout.
func OperatorBuild(architecture, output string) (args, env []string) {
	return goBuild("slipway", "linux", architecture, output)
}

// goBuild leaves out gRPC's debug pages. Their templates would have the linker keep every exported
// method, which makes the operator two fifths larger, in its image and in memory.
func goBuild(program, system, architecture, output string) (args, env []string) {
	return []string{"build", "-buildvcs=false", "-tags=grpcnotrace", "-ldflags=-s -w", "-o", output, "./cmd/" + program},
		[]string{"CGO_ENABLED=0", "GOOS=" + system, "GOARCH=" + architecture}
}

// Compile builds one of the programs in cmd/, from the root of the checkout.
func Compile(ctx context.Context, program, system, architecture, output string) error {
	args, env := goBuild(program, system, architecture, output)
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Env = append(os.Environ(), env...)
	cmd.Stdout, cmd.Stderr = os.Stderr, os.Stderr
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("compile %s for %s/%s: %w", program, system, architecture, err)
	}
	return nil
}

// Operator returns the operator's image: its binary, and this machine's certificate authorities so
// that it can verify a server with a public certificate.
func Operator(architecture, binary string) (v1.Image, error) {
	authorities, err := findRootCertificates()
	if err != nil {
		return nil, err
	}
	return Build(Spec{
		Architecture: architecture,
		Config: v1.Config{
			User:       "65532:65532",
			Entrypoint: []string{"/slipway"},
			WorkingDir: "/",
			Labels: map[string]string{
				"org.opencontainers.image.source":   "https://github.com/slipway-dev/slipway",
				"org.opencontainers.image.licenses": "Apache-2.0",
			},
		},
		Files: []File{
			{Path: "/slipway", Source: binary},
			{Path: "/etc/ssl/certs/ca-certificates.crt", Source: authorities, Mode: 0o644},
			TempDir,
		},
	})
}

// ContentTag returns a tag that changes exactly when the image does.
func ContentTag(image v1.Image) (string, error) {
	digest, err := image.Digest()
	return fmt.Sprintf("sha-%.12s", digest.Hex), err
}

func findRootCertificates() (string, error) {
	for _, path := range rootCertificates {
		if _, err := os.Stat(path); err == nil {
			return path, nil
		}
	}
	return "", errors.New("found no bundle of certificate authorities: install ca-certificates")
}
