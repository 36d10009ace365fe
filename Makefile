# One setting for every build, so that they all share Go's build cache.
export CGO_ENABLED := 0
SHELL := bash
.SHELLFLAGS := -euo pipefail -c
.DEFAULT_GOAL := help
.NOTPARALLEL:

CHART := helm/slipway
GENERATED := apis/v1alpha1/zz_generated.deepcopy.go config $(CHART) bundle bundle.Dockerfile docs/api.md
# Only the command line changes this. Many shells and test runners export a NAMESPACE of their own.
NAMESPACE := slipway-system
PKGS ?= ./...

.PHONY: help
help:
	@sed -n 's/^\([a-z-]*\):.* ## /\1|/p' Makefile | awk -F'|' '{printf "%-12s %s\n", $$1, $$2}'

.PHONY: demo lab lab-down
demo: bin/lab bin/helm ## Start the lab, and make a cluster with one VM worker in it
	@bin/lab demo

lab: bin/lab bin/helm ## Start the lab with this checkout's operator, or update it
	bin/lab up
	bin/lab install

lab-down: bin/lab ## Remove every trace of the lab
	bin/lab down

.PHONY: plugin
plugin: ## Build the kubectl plugin in bin/, with the link by which kubectl completes it
	go build -o bin/ ./cmd/kubectl-slipway
	ln -sf kubectl-slipway bin/kubectl_complete-slipway

.PHONY: image node-image deploy
image: ## Build the operator's image, without Docker
	go run ./hack/image

node-image: bin/lab ## Build a worker's disk image in bin/, of Kubernetes KUBERNETES_VERSION, fetched from MIRROR if given
	bin/lab node-image $(if $(KUBERNETES_VERSION),-version '$(KUBERNETES_VERSION)') -mirror '$(MIRROR)'

deploy: bin/helm ## Push the image to IMAGE and install the chart on the current cluster
	@test -n '$(IMAGE)' || { echo 'say where to push the image: make deploy IMAGE=registry.example.com/slipway' >&2; exit 1; }
	values=$$(go run ./hack/image -push -image '$(IMAGE)'); \
	bin/helm upgrade --install slipway $(CHART) --namespace $(NAMESPACE) --create-namespace --wait \
		--reset-then-reuse-values --set-string "$$values" $(HELM_FLAGS)

.PHONY: catalog release
release-flags = $(if $(IMAGE),-image '$(IMAGE)') $(if $(PUSH),-push='$(PUSH)') $(if $(PIN),-pin='$(PIN)') $(if $(PLATFORMS),-platforms '$(PLATFORMS)')

catalog: ## Build the operator, bundle and catalog images in dist/; with PUSH=1, push them next to IMAGE
	go run ./hack/release -catalog-only $(release-flags)

release: bin/helm ## Do that, and put the chart, bundle, plugin, SBOM and checksums in dist/release
	go run ./hack/release $(release-flags)

.PHONY: generate bundle check-generated
generate: bundle bin/crd-ref-docs ## Write the generated files
	bin/crd-ref-docs --config hack/api-reference.yaml --source-path apis --renderer markdown --output-path docs/api.md --log-level error

bundle: bin/controller-gen ## Write config/ from the markers, and from it the OLM bundle and the chart's share
	rm -rf config/crd config/rbac config/webhook $(CHART)/generated bundle
	bin/controller-gen object crd:generateEmbeddedObjectMeta=true rbac:roleName=slipway webhook \
		paths='./apis/...;./cmd/...;./controllers/...;./internal/...;./webhooks/...' \
		output:crd:dir=config/crd output:rbac:dir=config/rbac output:webhook:dir=config/webhook
	go run ./hack/generate

check-generated:
	@digest() { find $(GENERATED) -type f -exec sha256sum {} + | sort -k2; }; before=$$(digest); \
	$(MAKE) -s generate; \
	diff <(echo "$$before") <(digest) || { echo 'those generated files were stale, and are rewritten now: commit them' >&2; exit 1; }

# tagged-tests runs, in the lab, the tests in files with build constraint $1 and no others, with tags $2.
comma := ,
tagged = $$(grep -rlx '//go:build $1' --include='*_test.go' .)
tagged-tests = bin/lab run -- go test -tags $2 -count=1 -p=1 -timeout=1h \
	-run "^($$(grep -ohP '^func \KTest\w+' $(tagged) | paste -sd'|'))$$" $$(dirname $(tagged) | sort -u)

lint-modules = for module in $1; do (cd $$module && $(CURDIR)/bin/golangci-lint run); done

.PHONY: vuln
vuln: bin/govulncheck ## Look for known vulnerabilities in the operator and the plugin; VULNDB names another database
	bin/govulncheck $(if $(VULNDB),-db '$(VULNDB)') ./cmd/...

FUZZTIME ?= 10s
FUZZ_DIRS ?= $$(dirname $$(grep -rl --include='*_test.go' '^func Fuzz' apis cmd controllers internal webhooks) | sort -u)

# Only the package under test is instrumented. `go test -fuzz` would compile all of Kubernetes again.
.PHONY: fuzz
fuzz: bin/lab ## Run each fuzz target for FUZZTIME
	export KUBEBUILDER_ASSETS=$$(bin/lab tools); for dir in $(FUZZ_DIRS); do \
		go test -c -gcflags=-d=libfuzzer -o bin/fuzz.test ./$$dir; \
		for target in $$(grep -ohP '^func \KFuzz\w+' $$dir/*_test.go); do echo "$$dir: $$target"; \
			(cd $$dir && $(CURDIR)/bin/fuzz.test -test.run '^$$' -test.fuzz "^$$target\$$" -test.fuzztime $(FUZZTIME) -test.fuzzcachedir $(CURDIR)/bin/fuzz/$$dir); \
		done; \
	done

.PHONY: lint test test-unit test-lab test-long test-kubevirt bench bench-paths bench-scale
lint: bin/golangci-lint ## Run go vet and golangci-lint
	go vet -tags lab,long,proxmox $(PKGS)
	bin/golangci-lint run $(PKGS)
	$(call lint-modules,hack/operands/pause hack/operands/coredns)

test: check-generated lint test-unit test-lab ## Run everything that CI runs

test-unit: bin/lab bin/helm bin/kubevirt-crds ## Run the tests that need no root
	go -C hack/operands/cluster-api mod download sigs.k8s.io/cluster-api # For its CRDs.
	KUBEBUILDER_ASSETS=$$(bin/lab tools) go test $(PKGS)

test-lab: lab bin/kubectl-kuttl plugin bin/kubevirt-crds
	$(call tagged-tests,lab,lab)
	bin/lab run -- kubectl-kuttl test --config tests/kuttl/kuttl-test.yaml $(KUTTL_FLAGS)
	bin/lab run -- go run ./tests/kubevirtsim/run kubectl-kuttl test --config tests/kuttl-kubevirt/kuttl-test.yaml $(KUTTL_FLAGS)

test-long: lab plugin bin/golangci-lint bin/kubectl-kuttl bin/coder bin/clusterctl bin/cluster-api-core test-kubevirt ## Run the scenarios that are too slow for CI
	$(call lint-modules,hack/kubevirt hack/operands/cert-manager) # Each compiles a whole server.
	bin/lab guest ssh
	bin/lab s3
	for peer in cert-manager cluster-api olm; do go -C hack/operands/$$peer mod download; done # The lab has no route out.
	$(call tagged-tests,lab && long,lab$(comma)long)
	bin/lab run -- kubectl-kuttl test --config tests/kuttl-long/kuttl-test.yaml $(KUTTL_FLAGS)

# The same tests as in CI, with KubeVirt's own CRDs, admission and virt-controller.
test-kubevirt: bin/lab bin/kubevirt-crds bin/kubevirt-admission bin/virt-controller
	KUBEVIRT_ADMISSION=$(CURDIR)/bin/kubevirt-admission KUBEVIRT_CONTROLLER=$(CURDIR)/bin/virt-controller \
		KUBEBUILDER_ASSETS=$$(bin/lab tools) go test -count=1 -timeout=30m ./tests/kubevirt

.PHONY: conformance
conformance: $(if $(VM),demo,lab) plugin bin/ginkgo bin/e2e.test ## Run Kubernetes' conformance tests, or those that match FOCUS; with VM=1, a few on the demo's VM
	bin/lab peer conformance
	bin/lab run -- tests/conformance/run

bench: lab ## Measure each feature's speed and cost; with PEER=APIVERSION, compare tenants with that operator's
	go build -o bin/bench ./tests/bench
ifdef PEER
	bin/lab run -- bin/bench -peer '$(PEER)' $(BENCH_FLAGS)
else
	bin/lab run -- bin/bench $(BENCH_FLAGS)
	bin/lab run -- bin/bench -wake $(BENCH_FLAGS)
	bin/lab run -- bin/bench -coder $(BENCH_FLAGS)
	go build -o bin/bench-libvirt ./tests/bench/libvirt
	bin/lab run -- bin/bench-libvirt
	go -C hack/operands/cluster-api mod download sigs.k8s.io/cluster-api # For its CRDs.
	bin/lab run -- tests/bench/libvirt/cluster-api
	bin/lab s3
	bin/lab run -- go run ./tests/bench/backup
	bin/lab run -- go test -tags lab,long -run '^$$' -bench . -benchtime 1x -timeout 30m ./tests/migration
	$(MAKE) bench-paths BENCH_FLAGS=
endif

bench-paths: lab plugin bin/kwok bin/kubevirt-crds ## Time each kind, each verb of the plugin, Helm and the operator's start, small and large
	go -C hack/operands/cluster-api mod download sigs.k8s.io/cluster-api # For its CRDs.
	bin/lab run -- go test ./tests/bench -run '^$$' -bench Paths -benchtime 1x -timeout 1h $(BENCH_FLAGS)

bench-scale: bin/lab bin/kwok ## Measure one operator with a thousand simulated tenants
	bin/lab up
	go build -tags=grpcnotrace -o bin/ ./cmd/slipway # As for its image.
	bin/lab run -- go test ./tests/bench -run '^$$' -bench Fleet -benchtime 1x -timeout 3h $(BENCH_FLAGS)

.PHONY: bin/lab
bin/lab:
	@go build -o $@ ./tests/lab

package.controller-gen := sigs.k8s.io/controller-tools/cmd/controller-gen
package.crd-ref-docs := github.com/elastic/crd-ref-docs
package.helm := helm.sh/helm/v4/cmd/helm
package.kubectl-kuttl := github.com/kudobuilder/kuttl/cmd/kubectl-kuttl

bin/controller-gen bin/crd-ref-docs bin/helm bin/kubectl-kuttl: bin/%: hack/tools/go.mod
	go -C hack/tools build -o $(CURDIR)/$@ $(package.$*)
	@touch $@

bin/coder: hack/operands/coder/go.mod
	go -C hack/operands/coder build -buildvcs=false -ldflags='-s -w' -o $(CURDIR)/$@ github.com/coder/coder/v2/cmd/coder
	@touch $@

package.clusterctl := sigs.k8s.io/cluster-api/cmd/clusterctl
package.cluster-api-core := sigs.k8s.io/cluster-api/core

bin/clusterctl bin/cluster-api-core: bin/%: hack/operands/cluster-api/go.mod
	go -C hack/operands/cluster-api build -buildvcs=false -ldflags='-s -w' -o $(CURDIR)/$@ $(package.$*)
	@touch $@

bin/kwok: hack/operands/kwok/go.mod
	go -C hack/operands/kwok build -o $(CURDIR)/$@ sigs.k8s.io/kwok/cmd/kwok
	@touch $@

bin/ginkgo: hack/operands/conformance/go.mod
	go -C hack/operands/conformance build -o $(CURDIR)/$@ github.com/onsi/ginkgo/v2/ginkgo
	@touch $@

# It mostly waits for the cluster, so the time to optimise it would be lost.
bin/e2e.test: hack/operands/conformance/go.mod
	go -C hack/operands/conformance test -c -vet=off -gcflags='k8s.io/...=-N -l -dwarf=false' -ldflags='-s -w' -o $(CURDIR)/$@ k8s.io/kubernetes/test/e2e
	@touch $@

bin/govulncheck: hack/vuln/go.mod
	go -C hack/vuln build -o $(CURDIR)/$@ golang.org/x/vuln/cmd/govulncheck
	@touch $@

# The linter has a module of its own, because its makers support only their own dependency versions.
bin/golangci-lint: hack/lint/go.mod
	go -C hack/lint build -o $(CURDIR)/$@ github.com/golangci/golangci-lint/v2/cmd/golangci-lint
	@touch $@

bin/kubevirt-crds: go.mod | bin/controller-gen
	rm -rf $@ $@.new
	bin/controller-gen crd:generateEmbeddedObjectMeta=true,allowDangerousTypes=true,maxDescLen=0 output:crd:dir=$@.new \
		paths=kubevirt.io/api/core/v1 paths=kubevirt.io/containerized-data-importer-api/pkg/apis/core/v1beta1
	install -m 644 $$(go list -m -f '{{.Dir}}' github.com/k8snetworkplumbingwg/network-attachment-definition-client)/artifacts/networks-crd.yaml $@.new
	mv $@.new $@

package.kubevirt-admission := .
package.virt-controller := kubevirt.io/kubevirt/cmd/virt-controller

bin/kubevirt-admission bin/virt-controller: bin/%: hack/kubevirt/go.mod hack/kubevirt/main.go
	go -C hack/kubevirt build -o $(CURDIR)/$@ $(package.$*)
	@touch $@
