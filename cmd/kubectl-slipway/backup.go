package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"filippo.io/age"
	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
	"github.com/slipway-dev/slipway/internal/backup"
	"github.com/slipway-dev/slipway/internal/bucket"
	"github.com/slipway-dev/slipway/internal/reconcile"
)

const backupKind = "TenantBackup"

func backupCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "backup",
		Short: "Take, list and verify backups of a cluster",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(backupKeygenCommand(s), backupCreateCommand(s), backupNowCommand(s), backupListCommand(s), backupVerifyCommand(s))
	return cmd
}

func backupKeygenCommand(s *session) *cobra.Command {
	return &cobra.Command{
		Use:     "keygen FILE",
		Short:   "Write a new private key to a file, and print its public key",
		Long:    "Write a new post-quantum key of age to a file that does not exist yet, and print its public key. Keep the file outside the cluster.",
		Example: "  kubectl slipway backup keygen backup.key >backup.pub",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			key, err := age.GenerateHybridIdentity()
			if err != nil {
				return err
			}
			file, err := os.OpenFile(args[0], os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
			// The shell has emptied the file of the public key by now, so say where to find that again.
			if errors.Is(err, os.ErrExist) {
				return fmt.Errorf("%s exists, and backups may need it; name another file, or take its public key from its \"# public key\" line", args[0])
			}
			if err != nil {
				return err
			}
			_, err = fmt.Fprintf(file, "# public key: %s\n%s\n", key.Recipient(), key)
			if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
				return err
			}
			_, err = fmt.Fprintln(s.Out, key.Recipient())
			return err
		},
	}
}

func backupCreateCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "create CLUSTER",
		Short: "Create a TenantBackup, which takes a backup now and more by its schedule",
		Example: "  kubectl slipway backup create demo --to s3://backups/demo --endpoint s3.example.com --credentials s3 \\\n" +
			"    --recipient backup.pub --schedule @daily",
		Args:              oneTenant,
		ValidArgsFunction: s.completeTenant,
	}
	b, flags, server := &v1alpha1.TenantBackup{}, cmd.Flags(), addS3Flags(cmd)
	to := flags.String("to", "", "The folder that takes the backups, as s3://BUCKET/PATH.")
	recipients := flags.StringArray("recipient", nil, "A public key of age, or a file of them. May be repeated.")
	flags.StringVar(&b.Name, "name", "", "The TenantBackup's name. By default the cluster's.")
	flags.StringVar(&b.Spec.Schedule, "schedule", "", "When to take further backups, as in a CronJob.")
	flags.StringVar(&b.Spec.TimeZone, "time-zone", "", "The schedule's time zone. By default UTC.")
	flags.Int32Var(&b.Spec.Retention.KeepLast, "keep", 0, "How many backups to keep. By default 14.")
	dryRun := flags.Bool("dry-run", false, "Print the manifest, and create nothing.")
	timeout := addBackupTimeout(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		b.Spec.ControlPlaneRef.Name = tenantName(args[0])
		b.Name = cmp.Or(b.Name, b.Spec.ControlPlaneRef.Name)
		if b.Spec.S3, err = server.location("--to", *to); err != nil {
			return err
		}
		if b.Spec.Recipients, err = readRecipients(*recipients); err != nil {
			return err
		}
		if *dryRun {
			b.Namespace = *s.flags.Namespace
			return printManifest(s, b)
		}
		m, err := s.connect()
		if err != nil {
			return err
		}
		if _, err := m.tenant(cmd.Context(), args[0]); err != nil {
			return err
		}
		if _, err := m.createAll(cmd.Context(), []v1alpha1.Object{b}); err != nil {
			return err
		}
		b.Namespace = m.namespace
		return m.awaitBackup(cmd.Context(), s, b, "", *timeout)
	}
	return cmd
}

func printManifest(s *session, obj v1alpha1.Object) error {
	return (&createOptions{session: s, format: output{&choice{}}}).printObjects([]v1alpha1.Object{obj})
}

func addBackupTimeout(cmd *cobra.Command) *time.Duration {
	return cmd.Flags().Duration("timeout", 30*time.Minute, "How long to wait. 0 is for ever.")
}

// readRecipients checks the keys here, so that a private one given by mistake never leaves the machine.
func readRecipients(arguments []string) (recipients []string, _ error) {
	for _, argument := range arguments {
		text := argument
		if content, err := os.ReadFile(argument); err == nil {
			text = string(content)
		}
		for line := range strings.Lines(text) {
			if line = strings.ToLower(strings.TrimSpace(line)); line != "" && !strings.HasPrefix(line, "#") {
				recipients = append(recipients, line)
			}
		}
	}
	if len(recipients) == 0 {
		return nil, errors.New("give --recipient; `kubectl slipway backup keygen` makes one")
	}
	if _, err := backup.ParseRecipients(recipients); err != nil {
		return nil, fmt.Errorf("--recipient is neither a public key nor a file of them: %w", err)
	}
	return recipients, nil
}

func backupNowCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:               "now TENANTBACKUP",
		Short:             "Have a TenantBackup take a backup, and wait for it",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: s.completeKind(backupKind),
	}
	timeout := addBackupTimeout(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		m, err := s.connect()
		if err != nil {
			return err
		}
		b, err := m.tenantBackup(cmd.Context(), args[0])
		if err != nil {
			return err
		}
		request := newToken()
		if err := m.edit(cmd.Context(), b, func() { metav1.SetMetaDataAnnotation(&b.ObjectMeta, v1alpha1.BackupNowAnnotation, request) }); err != nil {
			return err
		}
		return m.awaitBackup(cmd.Context(), s, b, request, *timeout)
	}
	return cmd
}

func newToken() string {
	return time.Now().UTC().Format("20060102T150405Z-") + strings.ToLower(rand.Text()[:6])
}

func (m *management) tenantBackup(ctx context.Context, argument string) (*v1alpha1.TenantBackup, error) {
	name := strings.ToLower(strings.TrimSpace(argument))
	name = name[strings.LastIndex(name, "/")+1:]
	b := &v1alpha1.TenantBackup{}
	err := m.Get(ctx, client.ObjectKey{Namespace: m.namespace, Name: name}, b)
	if apierrors.IsNotFound(err) && !isNotServed(err) {
		return nil, fmt.Errorf("namespace %s has no %s %s; `kubectl get tenantbackups` lists them", m.namespace, backupKind, name)
	}
	return b, m.explain(err)
}

// awaitBackup waits for the backup that answers request, and prints where it is. b is as it was asked.
func (m *management) awaitBackup(ctx context.Context, s *session, b *v1alpha1.TenantBackup, request string, timeout time.Duration) error {
	asked, earlier := b.ResourceVersion, b.Status.ReadyMessage()
	err := m.narrate(ctx, s, b, timeout, func(latest v1alpha1.Object) (string, bool, error) {
		b = latest.(*v1alpha1.TenantBackup)
		summary := reconcile.Summarize(b)
		switch {
		case len(b.Status.Backups) > 0 && b.Status.LastRequest == request:
			return "", true, nil
		// A stall from before the request says nothing of it.
		case summary.State == reconcile.StateReady, summary.State == reconcile.StateStalled && (b.ResourceVersion == asked || summary.Message == earlier):
			return summary.Message, false, nil
		}
		news, _, err := verdict(b)
		return cmp.Or(summary.Message, news), false, err
	})
	if err != nil {
		return fmt.Errorf("%w\nThe operator goes on trying. Follow it with: kubectl get tenantbackup %s --namespace %s -o wide", err, b.Name, m.namespace)
	}
	stored := b.Status.Backups[0]
	fmt.Fprintf(s.ErrOut, "Stored %d objects. Keep this with the private key, since a restore asks for it: --ca-cert-hash %s\n", stored.Objects, b.Status.CACertHash)
	_, err = fmt.Fprintln(s.Out, bucket.URL(b.Spec.S3.Bucket, stored.Path))
	return err
}
