// Package tenantcontrolplane runs hosted control planes.
package tenantcontrolplane

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
	"github.com/slipway-dev/slipway/internal/background"
	"github.com/slipway-dev/slipway/internal/bucket"
	"github.com/slipway-dev/slipway/internal/clusterapi"
	"github.com/slipway-dev/slipway/internal/controlplane"
	"github.com/slipway-dev/slipway/internal/datastore"
	"github.com/slipway-dev/slipway/internal/destination"
	"github.com/slipway-dev/slipway/internal/reconcile"
	"github.com/slipway-dev/slipway/internal/tenantapi"
	"github.com/slipway-dev/slipway/internal/workload"
)

// +kubebuilder:rbac:groups=slipway.dev,resources=tenantcontrolplanes,verbs=get;list;watch;patch
// +kubebuilder:rbac:groups=slipway.dev,resources=tenantcontrolplanes/status,verbs=patch
// +kubebuilder:rbac:groups="",resources=services;configmaps,verbs=get;list;watch;create;patch;delete

// Controller is the reconcile.Handler of TenantControlPlanes.
type Controller struct {
	Client  *reconcile.Client
	Stores  datastore.Connector
	Tenants *tenantapi.Pool
	// DefaultStore describes the DataStore "default", which is created when a tenant first needs it.
	DefaultStore v1alpha1.ManagedEtcd
	// DefaultTenantQuota is the quota of its tenants. Nil means a share of its own.
	DefaultTenantQuota *resource.Quantity
	// Lookup resolves the names of load balancers, stores and OIDC issuers. Nil means DNS.
	Lookup destination.LookupFunc
	// Buckets is the way to the S3 servers that users name.
	Buckets bucket.Network
	// Stillness is how long nothing may write to a moved tenant's data before it starts. Zero means 12 s.
	Stillness time.Duration
	// ShardSilence is the Silence of its tenantshard.Gate.
	ShardSilence time.Duration

	restores  *background.Jobs[restoreResult]
	clusters  *clusterapi.Clusters
	handovers *background.Jobs[bool]
	// wakerObjects has the waker's routes and addresses.
	wakerObjects client.Reader

	destinations                     *destination.Finder
	routes, certificates             *reconcile.Optional
	healthChanged                    chan event.GenericEvent
	furnished, manifested, addressed freshness
	fenced                           freshness
	migrations                       *background.Jobs[migrationState]
	traffic                          traffic
	rehearsed                        freshness
	// selecting lets each tenant that is given a store count the one before it.
	selecting    sync.Mutex
	rotationJobs *background.Jobs[struct{}]
	// idleClocks holds a sleep.Clock for each tenant that waits to fall asleep, by its UID.
	idleClocks sync.Map
}

// Converge implements reconcile.Handler.
func (c *Controller) Converge(ctx context.Context, tenant *v1alpha1.TenantControlPlane) (reconcile.Outcome, error) {
	if tenant.Spec.AwaitsSelection() {
		return reconcile.Outcome{}, c.selectStore(ctx, tenant)
	}
	recordQuota(tenant)
	seen, err := c.observe(ctx, tenant)
	var plan controlplane.Plan
	if err == nil {
		recordDeployment(tenant, seen.deployment)
		plan, err = c.apply(ctx, tenant, &seen)
	}
	if err == nil {
		err = c.serve(ctx, plan, &seen)
	}
	if err == nil {
		err = c.advanceRotation(ctx, tenant, &seen)
	}
	if err == nil {
		mendOperationConditions(tenant, &seen)
	}
	if reconcile.IsConclusive(ctx, err) {
		tenant.Status.Kubernetes.Version.Status = phaseOf(tenant, seen.deployment, seen.health)
	}
	if err == nil && seen.rest.dormant {
		tenant.Status.Kubernetes.Version.Status = v1alpha1.PhaseSleeping
	}
	if err != nil {
		return reconcile.Outcome{}, err
	}
	recheck := recheckOf(tenant)
	if !workload.RolledOut(seen.deployment) {
		// No watch tells of a new pod that fails.
		recheck = min(recheck, slowStartRecheck)
	}
	outcome, err := seen.exposed.amend(withCertificateProgress(tenant, withMigration(tenant, reconcile.Outcome{
		Message:      "the API server answers, and its clients are given " + plan.Exposure.Published.Clients.URL(),
		Progress:     cmp.Or(operationProgress(tenant), seen.restoreHeld, seen.upgradeHeld, c.rolloutProgress(ctx, tenant, seen.deployment)),
		RecheckAfter: cmp.Or(seen.rotationRecheck, recheck),
	})))
	return seen.rest.amend(plan, outcome), err
}

// apply brings the tenant's objects in the management cluster, and its share of the store, to the spec.
func (c *Controller) apply(ctx context.Context, tenant *v1alpha1.TenantControlPlane, seen *observed) (controlplane.Plan, error) {
	if err := c.takeOver(ctx, tenant, seen); err != nil {
		return controlplane.Plan{}, err
	}
	// The Service goes first, so that a load balancer can work on it meanwhile.
	if err := c.expose(ctx, tenant, seen); err != nil {
		return controlplane.Plan{}, err
	}
	if seen.identity == nil {
		// Until there is an identity there is nothing to tear down, and spec.dataStore may change.
		if err := c.checkAdmission(ctx, tenant); err != nil {
			return controlplane.Plan{}, err
		}
	}
	if err := c.adoptKeys(ctx, tenant, seen); err != nil {
		return controlplane.Plan{}, err
	}
	identity, err := c.applyRoots(ctx, tenant, seen)
	if err == nil {
		err = c.openRotation(ctx, tenant, seen)
		identity = seen.identity
	}
	if err != nil {
		return controlplane.Plan{}, err
	}
	if err := c.migrate(ctx, tenant, seen); err != nil {
		return controlplane.Plan{}, err
	}
	plan := controlplane.Plan{Tenant: tenant, Exposure: seen.exposed.Exposure}
	if plan.Storage, err = c.provision(ctx, tenant, identity, seen); err != nil {
		return plan, err
	}
	if err := c.restore(ctx, tenant, plan.Storage.Claim, seen); err != nil {
		return plan, err
	}
	if err := c.watchOriginal(ctx, tenant, seen); err != nil {
		return plan, err
	}
	if plan.Exposure.Published.Clients.Host == "" {
		return plan, seen.exposed.unreachable
	}
	if err := c.applyLeaves(ctx, tenant, plan.Exposure, plan.Storage.Secrets(), seen); err != nil {
		return plan, err
	}
	plan.StoreEndpoints, plan.Secrets = plan.Storage.Endpoints(), seen.secretData()
	plan.Version, seen.upgradeHeld = c.chooseVersion(ctx, tenant, seen)
	seen.exposed.record(tenant)
	if plan.PublicHost, err = c.applyPublicCertificate(ctx, plan); err != nil {
		return plan, err
	}
	if err := c.applyEgressSelector(ctx, plan); err != nil {
		return plan, err
	}
	return plan, errors.Join(c.applyFences(ctx, tenant, seen), c.applyDeployment(ctx, plan, seen), c.applyNetworkPolicy(ctx, plan), c.applyKubeadmConfig(ctx, plan))
}

// applyKubeadmConfig publishes, for tools that cannot reach the tenant, what joining nodes read in it.
func (c *Controller) applyKubeadmConfig(ctx context.Context, plan controlplane.Plan) error {
	data, err := controlplane.KubeadmConfig(controlplane.ClusterOf(plan))
	if err != nil {
		return err
	}
	config := &corev1.ConfigMap{Data: data}
	config.Name = plan.Tenant.Name + "-kubeadmconfig"
	if _, err := reconcile.Ensure(ctx, c.Client, plan.Tenant, config); err != nil {
		return err
	}
	status := &plan.Tenant.Status.KubeadmConfig
	status.ConfigmapName = config.Name
	revise(&status.Revision, reconcile.Checksum(data))
	return nil
}

// serve returns no error once the tenant answers its administrator and holds what nodes need.
func (c *Controller) serve(ctx context.Context, plan controlplane.Plan, seen *observed) error {
	tenant := plan.Tenant
	if asleep(tenant) {
		c.forget(tenant)
		return reconcile.Stalled("Sleeping", "spec.controlPlane.deployment.replicas is 0; raise it to run the control plane")
	}
	if err := c.checkStoresUp(ctx, tenant, plan.Storage); err != nil {
		return err
	}
	if seen.rest.dormant {
		c.forget(tenant)
		return cmp.Or(checkHardLimit(tenant), c.checkWaker(seen.rest))
	}
	conn, err := c.Tenants.Connect(ctx, tenant)
	if err != nil {
		return err
	}
	seen.health = conn.Monitor(c.waker(tenant))
	if seen.health == tenantapi.Unprobed && !noReadyPod(seen.deployment) {
		// The operator has restarted, which must not show in a healthy tenant's status.
		seen.health = conn.Probe(ctx)
	}
	if seen.health == tenantapi.Refusing {
		if err := admitAdministrator(ctx, conn); err != nil {
			return inTenant(err)
		}
		seen.health = conn.Probe(ctx)
	}
	if seen.health != tenantapi.Answering || noReadyPod(seen.deployment) {
		return cmp.Or(checkHardLimit(tenant), c.explainSilence(ctx, plan, seen))
	}
	if err := checkHardLimit(tenant); err != nil {
		return err
	}
	if err := c.announceHolder(ctx, conn, tenant, seen); err != nil {
		return err
	}
	if seen.rest.woken {
		dropStaleLease(ctx, conn, seen.rest.pods)
	}
	if err := c.furnish(ctx, conn, plan); err != nil {
		return inTenant(err)
	}
	return cmp.Or(c.settleKonnectivity(ctx, tenant, seen), c.checkNodeAddress(ctx, tenant, seen.exposed.Service))
}
