// Package testenv runs controllers under test against a real API server.
package testenv

import (
	"context"
	"log"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/go-logr/logr"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/controller-runtime/pkg/log/zap"

	"github.com/slipway-dev/slipway/controllers/hold"
	"github.com/slipway-dev/slipway/internal/reconcile"
)

// OperatorNamespace is where the operator under test keeps its own objects.
const OperatorNamespace = "slipway-system"

// Env is a kube-apiserver and an etcd with Slipway's CRDs. Nothing else runs: there is no garbage
// collector, and no pod starts.
type Env struct {
	// Client is an administrator's, with no cache.
	client.Client
	Config *rest.Config

	operators  []*Operator
	clusterAPI sync.Once
}

// Run starts an Env in *env, runs the package's tests and stops it. Call it from TestMain.
func Run(m *testing.M, env **Env) {
	// A fuzzer's workers run no test, and are ended with no chance to stop a server.
	if slices.Contains(os.Args, "-test.fuzzworker") {
		m.Run()
		return
	}
	if os.Getenv("KUBEBUILDER_ASSETS") == "" {
		log.Fatal("no API server to test against: run `make test-unit`, or export KUBEBUILDER_ASSETS=$(bin/lab tools)")
	}
	ctrl.SetLogger(logr.Discard())
	if os.Getenv("SLIPWAY_TEST_LOG") != "" {
		ctrl.SetLogger(zap.New(zap.UseDevMode(true)))
	}
	server := Server()
	*env = Serve(server)
	m.Run()
	for _, operator := range (*env).operators {
		operator.Stop()
	}
	must(server.Stop())
}

// Server returns the settings of an Env's servers.
func Server() *envtest.Environment {
	server := &envtest.Environment{CRDDirectoryPaths: []string{RepoPath("config", "crd")}, ErrorIfCRDPathMissing: true}
	server.ControlPlaneStartTimeout, server.ControlPlaneStopTimeout, server.CRDInstallOptions.MaxTime = patience, patience, patience
	server.ControlPlane.GetAPIServer().Configure().Set("service-cluster-ip-range", "10.0.0.0/16")
	// Nothing dials this. Without it the server looks for a default route, which the lab lacks.
	server.ControlPlane.GetAPIServer().Configure().Set("advertise-address", "192.0.2.1")
	return server
}

// Serve starts server, which the caller stops.
func Serve(server *envtest.Environment) *Env {
	config, err := server.Start()
	must(err)
	admin, err := client.New(config, client.Options{Scheme: reconcile.Scheme})
	must(err)
	namespace := &corev1.Namespace{}
	namespace.Name = OperatorNamespace
	must(admin.Create(context.Background(), namespace))
	return &Env{Client: admin, Config: config}
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// RepoPath returns the absolute path of a file in this checkout.
func RepoPath(elements ...string) string {
	goMod, err := exec.CommandContext(context.Background(), "go", "env", "GOMOD").Output()
	must(err)
	return filepath.Join(append([]string{filepath.Dir(strings.TrimSpace(string(goMod)))}, elements...)...)
}

// AtExit has stop called before the API server ends, which waits for its watchers.
func (e *Env) AtExit(stop func()) { e.operators = append(e.operators, &Operator{Stop: stop}) }

// Namespace makes a namespace for one test.
func (e *Env) Namespace(t testing.TB) string {
	t.Helper()
	namespace := &corev1.Namespace{}
	namespace.GenerateName = "test-"
	require.NoError(t, e.Create(t.Context(), namespace))
	return namespace.Name
}

// Operator is a running manager.
type Operator struct {
	// Stop ends the manager, and with it any pass under way. The end of the test calls it too.
	Stop func()

	writes atomic.Int64
}

// Writes returns how many requests other than reads the manager has sent.
func (o *Operator) Writes() int64 { return o.writes.Load() }

// Start runs a manager with the controllers that setup adds. It sees every namespace, so tests
// that start one cannot run in parallel.
func (e *Env) Start(t testing.TB, setup func(context.Context, ctrl.Manager, *reconcile.Client) error) *Operator {
	t.Helper()
	operator := e.StartShared(t, setup)
	t.Cleanup(operator.Stop)
	return operator
}

// StartShared is Start for a manager that outlives t, so that parallel tests can share it. It runs
// until it is stopped, or the Env is.
func (e *Env) StartShared(t testing.TB, setup func(context.Context, ctrl.Manager, *reconcile.Client) error) *Operator {
	t.Helper()
	return e.start(t, "", setup)
}

func (e *Env) start(t testing.TB, shard string, setup func(context.Context, ctrl.Manager, *reconcile.Client) error) *Operator {
	t.Helper()
	operator := &Operator{}
	config := rest.CopyConfig(e.Config)
	config.Wrap(func(next http.RoundTripper) http.RoundTripper { return writeCounter{next, &operator.writes} })

	options := managerOptions()
	if shard != "" {
		reconcile.NarrowToShard(&options.Cache, shard)
	}
	mgr, err := ctrl.NewManager(config, options)
	require.NoError(t, err)
	ctx, cancel := context.WithCancel(context.WithoutCancel(t.Context()))
	stopped := make(chan struct{})
	operator.Stop = func() { cancel(); <-stopped }

	c := reconcile.NewClient(mgr, OperatorNamespace)
	c.Shard = shard
	require.NoError(t, hold.Setup(ctx, mgr, c))
	require.NoError(t, setup(ctx, mgr, c))
	go func() {
		defer close(stopped)
		must(mgr.Start(ctx))
	}()
	e.operators = append(e.operators, operator)
	return operator
}

func managerOptions() ctrl.Options {
	options := reconcile.ManagerOptions()
	options.Metrics.BindAddress = "0"
	options.Controller.SkipNameValidation = new(true)
	return options
}

type writeCounter struct {
	next   http.RoundTripper
	writes *atomic.Int64
}

func (w writeCounter) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.Method != http.MethodGet {
		w.writes.Add(1)
	}
	return w.next.RoundTrip(request)
}

// Background runs a manager until stop is called.
func Background(mgr ctrl.Manager) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		must(mgr.Start(ctx))
	}()
	return func() { cancel(); <-stopped }
}
