package main

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/version"
	"k8s.io/cli-runtime/pkg/printers"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
	"github.com/slipway-dev/slipway/internal/reconcile"
)

// defaultRelease is the newest that Slipway is tested with.
const defaultRelease = "v1.34.3"

var addons = map[string]func(*v1alpha1.AddonsSpec){
	"coredns":      func(a *v1alpha1.AddonsSpec) { a.CoreDNS = &v1alpha1.Addon{} },
	"kubeproxy":    func(a *v1alpha1.AddonsSpec) { a.KubeProxy = &v1alpha1.KubeProxy{} },
	"flannel":      func(a *v1alpha1.AddonsSpec) { a.Flannel = &v1alpha1.Addon{} },
	"konnectivity": func(a *v1alpha1.AddonsSpec) { a.Konnectivity = &v1alpha1.Konnectivity{} },
	"none":         func(*v1alpha1.AddonsSpec) {},
}

func createCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "create",
		Short: "Create a cluster",
		// Without these, cobra would answer a mistyped noun with its help and success.
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(createClusterCommand(s))
	return cmd
}

type createOptions struct {
	*session
	format         output
	dryRun, expose *choice
	release, store string
	storeSelector  string
	replicas       int32
	addons         []string
	workers        workerOptions
	wait           bool
	timeout        time.Duration
}

func createClusterCommand(s *session) *cobra.Command {
	o := &createOptions{session: s}
	cmd := &cobra.Command{
		Use:   "cluster NAME",
		Short: "Create a control plane and, given a Hypervisor or KubeVirt, a pool of workers",
		Example: "  kubectl slipway create cluster demo\n" +
			"  kubectl slipway create cluster demo --hypervisor kvm1 --image node-v1.34.3.qcow2 --workers 3\n" +
			"  kubectl slipway create cluster demo --expose LoadBalancer --dry-run >demo.yaml",
		Args: oneTenant,
		RunE: func(cmd *cobra.Command, args []string) error { return o.run(cmd.Context(), tenantName(args[0])) },
	}
	flags := cmd.Flags()
	o.format = addOutput(cmd)
	o.dryRun = addChoice(cmd, "dry-run", "", "Print the manifest, and create nothing. With server, as the cluster would store it.", "client", "server", "none")
	flags.Lookup("dry-run").NoOptDefVal = "client"
	o.expose = addChoice(cmd, "expose", "", "The type of the API server's Service. By default LoadBalancer with workers, and otherwise ClusterIP.",
		string(corev1.ServiceTypeClusterIP), string(corev1.ServiceTypeNodePort), string(corev1.ServiceTypeLoadBalancer))
	flags.StringVar(&o.release, "kubernetes-version", defaultRelease, "The Kubernetes release.")
	flags.Int32Var(&o.replicas, "replicas", 2, "How many pods run the control plane.")
	flags.StringVar(&o.store, "datastore", "", "The DataStore that holds the cluster's data. By default the one named default.")
	flags.StringVar(&o.storeSelector, "datastore-selector", "", "Labels, such as tier=gold. The cluster goes to the least loaded DataStore that has them.")
	cmd.MarkFlagsMutuallyExclusive("datastore", "datastore-selector")
	flags.StringSliceVar(&o.addons, "addons", []string{"coredns", "kubeproxy", "flannel"}, "Which of coredns, kubeproxy, flannel and konnectivity to install, or none.")
	flags.BoolVar(&o.wait, "wait", true, "Show progress until the cluster is Ready.")
	flags.DurationVar(&o.timeout, "timeout", 20*time.Minute, "How long to wait. 0 is for ever.")
	completeFlag(cmd, "datastore", s.completeKind("DataStore"))
	completeFlag(cmd, "addons", cobra.FixedCompletions(slices.Sorted(maps.Keys(addons)), cobra.ShellCompDirectiveNoFileComp))
	o.workers.addFlags(cmd, s)
	return cmd
}

func (o *createOptions) run(ctx context.Context, name string) error {
	objects, err := o.manifest(ctx, name)
	if err != nil {
		return err
	}
	if o.dryRun.value == "client" {
		return o.printObjects(objects)
	}
	m, err := o.connect()
	if err != nil {
		return err
	}
	// A pool that is refused must not leave a control plane behind.
	admitted, err := m.createAll(ctx, objects, client.DryRunAll)
	if err != nil {
		return err
	}
	if o.dryRun.value == "server" {
		return o.printObjects(admitted)
	}
	created, err := m.createAll(ctx, objects)
	for _, obj := range created {
		if !o.format.isSet() || err != nil {
			fmt.Fprintf(o.Out, "%s.%s/%s created\n", strings.ToLower(reconcile.KindOf(obj)), v1alpha1.GroupVersion.Group, obj.GetName())
		}
	}
	if err != nil {
		return err
	}
	if o.wait {
		if err := m.awaitReady(ctx, o.ErrOut, o.timeout, created); err != nil {
			return fmt.Errorf("%w\nWhat was created stays. Follow it with: kubectl slipway status %s --namespace %s", err, name, m.namespace)
		}
		fmt.Fprintf(o.ErrOut, "Open the cluster with: kubectl slipway kubeconfig %s --namespace %s --merge\n", name, m.namespace)
	}
	if o.format.isSet() {
		return o.printObjects(created)
	}
	return nil
}

// manifest holds what the flags say, and leaves the rest to the API's defaults.
func (o *createOptions) manifest(ctx context.Context, name string) ([]v1alpha1.Object, error) {
	tenant, err := o.tenant(name)
	if err != nil {
		return nil, err
	}
	pool, err := o.workers.pool(ctx, o.session, tenant)
	switch service := &tenant.Spec.ControlPlane.Service; {
	case err != nil:
		return nil, err
	case pool == nil:
		return []v1alpha1.Object{tenant}, nil
	case service.ServiceType == corev1.ServiceTypeClusterIP:
		return nil, fmt.Errorf("--expose is %s, which no worker can reach; give LoadBalancer or NodePort", service.ServiceType)
	default:
		service.ServiceType = cmp.Or(service.ServiceType, corev1.ServiceTypeLoadBalancer)
		// These workers live in the management cluster's ranges, which the API's defaults often are.
		if vm, network := pool.Spec.KubeVirt, &tenant.Spec.NetworkProfile; vm != nil && len(vm.Networks) == 0 {
			network.PodCIDR, network.ServiceCIDR = "10.200.0.0/16", "10.201.0.0/16"
		}
		return []v1alpha1.Object{tenant, pool}, nil
	}
}

func (o *createOptions) tenant(name string) (*v1alpha1.TenantControlPlane, error) {
	if len(validation.IsDNS1035Label(name)) > 0 {
		return nil, fmt.Errorf("the name is %q; use at most %d letters, digits and hyphens, starting with a letter", name, validation.DNS1035LabelMaxLength)
	}
	release, err := version.ParseSemantic(strings.ToLower(strings.TrimSpace(o.release)))
	if err != nil {
		return nil, fmt.Errorf("--kubernetes-version is %q; give a full release, such as %s", o.release, defaultRelease)
	}
	if o.replicas < 1 {
		return nil, fmt.Errorf("--replicas is %d; give at least 1", o.replicas)
	}
	tenant := &v1alpha1.TenantControlPlane{ObjectMeta: metav1.ObjectMeta{Namespace: *o.flags.Namespace, Name: name}}
	spec := &tenant.Spec
	spec.Kubernetes.Version, spec.DataStore = "v"+release.String(), o.store
	spec.ControlPlane.Deployment.Replicas, spec.ControlPlane.Service.ServiceType = &o.replicas, corev1.ServiceType(o.expose.value)
	if o.storeSelector != "" {
		if spec.DataStoreSelector, err = metav1.ParseToLabelSelector(o.storeSelector); err != nil {
			return nil, fmt.Errorf("--datastore-selector is %q; give labels such as tier=gold: %w", o.storeSelector, err)
		}
	}
	for _, addon := range o.addons {
		enable := addons[strings.ReplaceAll(strings.ToLower(strings.TrimSpace(addon)), "-", "")]
		if enable == nil {
			return nil, fmt.Errorf("--addons has %q; choose among %s", addon, strings.Join(slices.Sorted(maps.Keys(addons)), ", "))
		}
		enable(&spec.Addons)
	}
	return tenant, nil
}

// createAll returns those that it created, also with an error.
func (m *management) createAll(ctx context.Context, objects []v1alpha1.Object, options ...client.CreateOption) (created []v1alpha1.Object, _ error) {
	for _, obj := range objects {
		obj = obj.DeepCopyObject().(v1alpha1.Object)
		obj.SetNamespace(m.namespace)
		if err := m.Create(ctx, obj, options...); apierrors.IsAlreadyExists(err) {
			return created, fmt.Errorf("namespace %s has %s already; choose another name, or see `kubectl slipway status`", m.namespace, label(obj))
		} else if err != nil {
			return created, m.explain(err)
		}
		created = append(created, obj)
	}
	return created, nil
}

// printObjects prints what kubectl apply takes: YAML documents, or one JSON List.
func (o *createOptions) printObjects(objects []v1alpha1.Object) error {
	list := &metav1.List{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "List"}}
	for _, obj := range objects {
		obj.GetObjectKind().SetGroupVersionKind(v1alpha1.GroupVersion.WithKind(reconcile.KindOf(obj)))
		obj.SetManagedFields(nil)
		list.Items = append(list.Items, runtime.RawExtension{Object: obj})
	}
	if o.format.value == "json" {
		return o.format.write(o.Out, list)
	}
	documents := &printers.YAMLPrinter{}
	for _, obj := range objects {
		if err := documents.PrintObj(obj, o.Out); err != nil {
			return err
		}
	}
	return nil
}
