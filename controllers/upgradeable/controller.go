// Package upgradeable tells OLM when the operator must not be replaced.
package upgradeable

import (
	"context"
	"os"
	"slices"

	operatorsv2 "github.com/operator-framework/api/pkg/operators/v2"
	"github.com/operator-framework/operator-lib/conditions"
	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
	"github.com/slipway-dev/slipway/internal/reconcile"
)

// Setup adds the controller to mgr if OLM gave the operator an OperatorCondition, which OLM v1 does not.
func Setup(mgr ctrl.Manager, uncached client.Client) error {
	if os.Getenv("OPERATOR_CONDITION_NAME") == "" {
		return nil
	}
	condition, err := conditions.InClusterFactory{Client: uncached}.NewCondition(operatorsv2.ConditionType(operatorsv2.Upgradeable))
	if err != nil {
		return err
	}
	if err := operatorsv2.AddToScheme(uncached.Scheme()); err != nil {
		return err
	}
	// There is one condition, so every event asks for the same pass.
	anyChange := handler.EnqueueRequestsFromMapFunc(func(context.Context, client.Object) []ctrl.Request { return []ctrl.Request{reconcile.FirstPass} })
	return ctrl.NewControllerManagedBy(mgr).Named("upgradeable").
		Watches(&v1alpha1.TenantControlPlane{}, anyChange).
		Watches(&v1alpha1.TenantBackup{}, anyChange).
		Watches(&v1alpha1.DataStore{}, anyChange).
		Watches(&appsv1.Deployment{}, anyChange).
		WatchesRawSource(reconcile.AtStart).
		Complete(&reconciler{cache: mgr.GetClient(), condition: condition})
}

type reconciler struct {
	cache     client.Reader
	condition conditions.Condition
	// reported is the last message that is known to have been written.
	reported string
}

func (r *reconciler) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	changes, err := r.changes(ctx)
	if err != nil {
		return ctrl.Result{}, err
	}
	status, reason, message := metav1.ConditionTrue, "Idle", "no change is under way that an upgrade could harm"
	if len(changes) > 0 {
		status, reason, message = metav1.ConditionFalse, "ChangeUnderWay", reconcile.Abridge(changes)
	}
	if r.reported == message {
		return ctrl.Result{}, nil
	}
	r.reported = "" // A write that fails may still have landed.
	if err := r.condition.Set(ctx, status, conditions.WithReason(reason), conditions.WithMessage(message)); err != nil {
		return ctrl.Result{}, err
	}
	r.reported = message
	return ctrl.Result{}, nil
}

// changes describes, in order, all that is under way.
func (r *reconciler) changes(ctx context.Context) ([]string, error) {
	tenants, stores, deployments := &v1alpha1.TenantControlPlaneList{}, &v1alpha1.DataStoreList{}, &appsv1.DeploymentList{}
	backups := &v1alpha1.TenantBackupList{}
	for _, list := range []client.ObjectList{tenants, stores, deployments, backups} {
		if err := r.cache.List(ctx, list, client.UnsafeDisableDeepCopy); err != nil {
			return nil, err
		}
	}
	deployed := map[client.ObjectKey]string{}
	for i := range deployments.Items {
		deployed[client.ObjectKeyFromObject(&deployments.Items[i])] = rollingOut(&deployments.Items[i])
	}
	var changes []string
	for i := range tenants.Items {
		changes = append(changes, tenantChange(&tenants.Items[i], deployed[client.ObjectKeyFromObject(&tenants.Items[i])]))
	}
	for i := range stores.Items {
		changes = append(changes, storeChange(&stores.Items[i]))
	}
	for i := range backups.Items {
		changes = append(changes, backupChange(&backups.Items[i]))
	}
	changes = slices.DeleteFunc(changes, func(change string) bool { return change == "" })
	slices.Sort(changes)
	return changes, nil
}
