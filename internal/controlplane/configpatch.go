package controlplane

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"

	jsonpatch "github.com/evanphx/json-patch/v5"
	"sigs.k8s.io/yaml"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
)

// KubeletConfig returns, as YAML, the configuration that the cluster's kubelets get.
func KubeletConfig(cluster Cluster) ([]byte, error) {
	return PatchedYAML(kubeletConfigOf(cluster), cluster.Kubelet.ConfigurationJSONPatches)
}

// PatchedYAML returns a program's configuration file, with a user's changes to Slipway's settings.
func PatchedYAML[T any](settings T, patches []v1alpha1.JSONPatch) ([]byte, error) {
	config, err := json.Marshal(settings)
	if err != nil {
		return nil, err
	}
	for i, patch := range patches {
		if config, err = applyPatch(config, patch); err != nil {
			return nil, fmt.Errorf("patch %d (%s %s): %w", i, patch.Op, patch.Path, err)
		}
	}
	return yaml.JSONToYAML(config)
}

// largeIndex finds an index up to which the library would pad a list, in quadratic time.
var largeIndex = regexp.MustCompile(`/[+-]?[0-9]{3,}(/|$)`)

// applyPatch treats a field that is left to its default as if it were there.
func applyPatch(document []byte, operation v1alpha1.JSONPatch) ([]byte, error) {
	if largeIndex.MatchString(operation.Path) {
		return nil, errors.New("a list index may have two digits at most")
	}
	text, err := json.Marshal([]v1alpha1.JSONPatch{operation})
	if err != nil {
		return nil, err
	}
	patch, err := jsonpatch.DecodePatch(text)
	if err != nil {
		return nil, err
	}
	patched, err := patch.ApplyWithOptions(document, &jsonpatch.ApplyOptions{
		EnsurePathExistsOnAdd:    true,
		AllowMissingPathOnRemove: true,
		AccumulatedCopySizeLimit: 64 << 10, // each copy could double the document
	})
	if operation.Op == "replace" && errors.Is(err, jsonpatch.ErrMissing) {
		operation.Op = "add"
		return applyPatch(document, operation)
	}
	return patched, err
}
