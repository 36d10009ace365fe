package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"filippo.io/age"
	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/slipway-dev/slipway/apis/v1alpha1"
	"github.com/slipway-dev/slipway/internal/backup"
	"github.com/slipway-dev/slipway/internal/bucket"
	"github.com/slipway-dev/slipway/internal/controlplane"
	"github.com/slipway-dev/slipway/internal/datastore"
)

const s3Scheme = "s3://"

// s3Flags say which server an s3:// URL is on.
type s3Flags struct{ endpoint, region, credentials string }

func addS3Flags(cmd *cobra.Command) *s3Flags {
	f := &s3Flags{}
	cmd.Flags().StringVar(&f.endpoint, "endpoint", "", "The S3 server, such as https://s3.eu-north-1.amazonaws.com.")
	cmd.Flags().StringVar(&f.region, "region", "", "The bucket's region. By default the server is asked.")
	cmd.Flags().StringVar(&f.credentials, "credentials", "", "The Secret, in this namespace, with "+bucket.AccessKey+" and "+bucket.SecretKey+".")
	return f
}

func isS3URL(text string) bool {
	return strings.HasPrefix(strings.ToLower(strings.TrimSpace(text)), s3Scheme)
}

// location reads a URL that the user gave as what.
func (f *s3Flags) location(what, url string) (v1alpha1.S3Location, error) {
	if !isS3URL(url) {
		return v1alpha1.S3Location{}, fmt.Errorf("%s is %q; use the form s3://BUCKET/PATH", what, url)
	}
	if f.endpoint == "" || f.credentials == "" {
		return v1alpha1.S3Location{}, errors.New("an s3:// URL needs --endpoint and --credentials")
	}
	name, path, _ := strings.Cut(strings.TrimSpace(url)[len(s3Scheme):], "/")
	return v1alpha1.S3Location{Endpoint: f.endpoint, Bucket: name, Path: strings.Trim(path, "/"), Region: f.region,
		CredentialsSecretRef: v1alpha1.LocalReference{Name: f.credentials}}, nil
}

// openBucket reaches the server from the user's own machine.
func (m *management) openBucket(ctx context.Context, location v1alpha1.S3Location) (*bucket.Bucket, error) {
	var secret corev1.Secret
	if err := m.Get(ctx, client.ObjectKey{Namespace: m.namespace, Name: location.CredentialsSecretRef.Name}, &secret); err != nil {
		return nil, fmt.Errorf("reading the credentials in namespace %s: %w", m.namespace, err)
	}
	return bucket.Open(location, secret.Data, bucket.Direct)
}

func backupListCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "list TENANTBACKUP|s3://BUCKET/PATH",
		Short: "List the backups of a TenantBackup, or all those in a folder",
		Example: "  kubectl slipway backup list demo\n" +
			"  kubectl slipway backup list s3://backups/demo --endpoint s3.example.com --credentials s3",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: s.completeKind(backupKind),
	}
	format, server := addOutput(cmd), addS3Flags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		m, err := s.connect()
		if err != nil {
			return err
		}
		if isS3URL(args[0]) {
			listed, err := m.listFolder(cmd.Context(), server, args[0])
			if err != nil {
				return err
			}
			return format.print(s.Out, listed)
		}
		b, err := m.tenantBackup(cmd.Context(), args[0])
		if err != nil {
			return err
		}
		listed := backupList{Backups: []listedBackup{}}
		for _, stored := range b.Status.Backups {
			listed.Backups = append(listed.Backups, listedBackup{bucket.URL(b.Spec.S3.Bucket, stored.Path), stored.Time.Time, stored.SizeBytes, stored.SHA256})
		}
		return format.print(s.Out, listed)
	}
	return cmd
}

type backupList struct {
	Backups []listedBackup `json:"backups"`
}

type listedBackup struct {
	URL       string    `json:"url"`
	Time      time.Time `json:"time"`
	SizeBytes int64     `json:"sizeBytes"`
	// SHA256 is known to the TenantBackup alone. The bucket's word for it would prove nothing.
	SHA256 string `json:"sha256,omitempty"`
}

func (l backupList) writeText(w io.Writer) error {
	rows := [][]string{{"URL", "TIME", "BYTES", "SHA256"}}
	for _, b := range l.Backups {
		rows = append(rows, []string{oneLine(b.URL), b.Time.UTC().Format(time.RFC3339), strconv.FormatInt(b.SizeBytes, 10), cmp.Or(b.SHA256, "unknown")})
	}
	return writeTable(w, rows)
}

func (m *management) listFolder(ctx context.Context, server *s3Flags, url string) (backupList, error) {
	listed := backupList{Backups: []listedBackup{}}
	location, err := server.location("the folder", url)
	if err != nil {
		return listed, err
	}
	opened, err := m.openBucket(ctx, location)
	if err != nil {
		return listed, err
	}
	defer opened.Close()
	objects, err := opened.List(ctx, strings.TrimPrefix(location.Path+"/", "/"), backup.Suffix)
	for _, object := range objects {
		listed.Backups = append(listed.Backups, listedBackup{URL: bucket.URL(location.Bucket, object.Path), Time: object.Time, SizeBytes: object.SizeBytes})
	}
	slices.SortStableFunc(listed.Backups, func(a, b listedBackup) int { return b.Time.Compare(a.Time) })
	return listed, err
}

// openingFlags say with which key a backup is opened, and what it must match.
type openingFlags struct{ keyFile, sha256, caCertHash string }

func addOpeningFlags(cmd *cobra.Command) *openingFlags {
	f := &openingFlags{}
	cmd.Flags().StringVar(&f.keyFile, "key-file", "", "The file with the private key.")
	cmd.Flags().StringVar(&f.sha256, "sha256", "", "The digest that the backup must have.")
	cmd.Flags().StringVar(&f.caCertHash, "ca-cert-hash", "", "The hash of the CA that the backup must hold, as sha256:….")
	completeFlag(cmd, "key-file", cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault))
	return f
}

func (f *openingFlags) readKey() (file []byte, keys []age.Identity, err error) {
	if f.keyFile == "" {
		return nil, nil, errors.New("give --key-file, with the private key of one of the backup's recipients")
	}
	if file, err = os.ReadFile(f.keyFile); err != nil {
		return nil, nil, err
	}
	if keys, err = backup.ParsePrivateKeys(file); err != nil {
		return nil, nil, fmt.Errorf("%s cannot open a backup: %w", f.keyFile, err)
	}
	return file, keys, nil
}

func (f *openingFlags) trust(path string) backup.Trust {
	return backup.Trust{SHA256: backup.SpellDigest(f.sha256), CACertHash: backup.SpellCACertHash(f.caCertHash), Path: path}
}

func backupVerifyCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "verify FILE|s3://BUCKET/PATH",
		Short: "Read all of a backup on this machine, and say what it holds",
		Long: "Read all of a backup on this machine, and say what it holds. A file needs no cluster. " +
			"Only --sha256 or --ca-cert-hash shows who wrote it.",
		Example: "  kubectl slipway backup verify demo.slipway.age --key-file backup.key --ca-cert-hash sha256:…",
		Args:    cobra.ExactArgs(1),
	}
	cmd.CompletionOptions.SetDefaultShellCompDirective(cobra.ShellCompDirectiveDefault)
	format, server, opening := addOutput(cmd), addS3Flags(cmd), addOpeningFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		_, keys, err := opening.readKey()
		if err != nil {
			return err
		}
		file, err := s.openBackup(cmd.Context(), server, args[0])
		if err != nil {
			return err
		}
		defer file.Close()
		read, err := readBackup(file, keys, opening.trust(strings.ReplaceAll(args[0], string(os.PathSeparator), "/")))
		if err != nil {
			return err
		}
		return format.print(s.Out, read)
	}
	return cmd
}

func (s *session) openBackup(ctx context.Context, server *s3Flags, argument string) (io.ReadCloser, error) {
	if !isS3URL(argument) {
		return os.Open(argument)
	}
	location, err := server.location("the backup", argument)
	if err != nil {
		return nil, err
	}
	m, err := s.connect()
	if err != nil {
		return nil, err
	}
	return m.download(ctx, location)
}

func (m *management) download(ctx context.Context, location v1alpha1.S3Location) (io.ReadCloser, error) {
	opened, err := m.openBucket(ctx, location)
	if err != nil {
		return nil, err
	}
	return opened.Get(ctx, location.Path)
}

// backupContent is what a whole backup holds, but for its keys.
type backupContent struct {
	Tenant     backup.Tenant `json:"tenant"`
	Time       time.Time     `json:"time"`
	Version    string        `json:"version"`
	Objects    int64         `json:"objects"`
	Revision   int64         `json:"revision"`
	SHA256     string        `json:"sha256"`
	CACertHash string        `json:"caCertHash"`
	// Authentic is false if there was nothing to match it with.
	Authentic bool `json:"authentic"`

	spec []byte
}

func (c backupContent) writeText(w io.Writer) error {
	authentic := "yes"
	if !c.Authentic {
		authentic = "unknown: anyone with the public key could have written it; give --ca-cert-hash or --sha256 from a record of your own"
	}
	return writeTable(w, [][]string{
		{"Cluster:", oneLine(c.Tenant.Namespace + "/" + c.Tenant.Name)}, {"Time:", c.Time.Format(time.RFC3339)}, {"Version:", oneLine(c.Version)},
		{"Objects:", fmt.Sprint(c.Objects, " at revision ", c.Revision)}, {"SHA256:", c.SHA256}, {"CA hash:", c.CACertHash}, {"Authentic:", authentic},
	})
}

func readBackup(file io.Reader, keys []age.Identity, trust backup.Trust) (content backupContent, _ error) {
	reader, err := backup.Open(file, keys)
	if err != nil {
		return content, err
	}
	ring, err := controlplane.KeyringOf(reader.Manifest.Keys)
	if err != nil {
		return content, err
	}
	opens := func(record datastore.Record) error { _, err := ring.Open(record); return err }
	summary, err := reader.Verify(trust, opens)
	authentic := err == nil
	if errors.Is(err, backup.ErrNoTrust) {
		summary, err = reader.Records(opens)
	}
	if err != nil {
		return content, err
	}
	manifest := reader.Manifest
	hash, err := manifest.CACertHash()
	return backupContent{Tenant: manifest.Tenant, Time: manifest.Time, Version: manifest.Release, Objects: summary.Objects,
		Revision: summary.Revision, SHA256: summary.SHA256, CACertHash: hash, Authentic: authentic, spec: manifest.Spec}, err
}
