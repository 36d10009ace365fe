package etcd_test

import (
	"bytes"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.etcd.io/etcd/api/v3/v3rpc/rpctypes"
	clientv3 "go.etcd.io/etcd/client/v3"

	"github.com/slipway-dev/slipway/internal/datastore"
	"github.com/slipway-dev/slipway/internal/datastore/datastoretest"
	"github.com/slipway-dev/slipway/internal/datastore/etcd"
	"github.com/slipway-dev/slipway/internal/datastore/etcd/etcdtest"
	"github.com/slipway-dev/slipway/internal/pki"
	"github.com/slipway-dev/slipway/tests/testenv"
)

func TestRights(t *testing.T) {
	t.Parallel()
	cluster, ctx := etcdtest.Start(t), t.Context()
	claim := datastore.Claim{Owner: "owner", Schema: "a", User: "tenant"}
	tenant := etcdtest.Client(t, datastoretest.Admit(t, cluster.Store, claim))

	t.Run("are the prefix and the compaction key", func(t *testing.T) {
		role, err := cluster.Root.RoleGet(ctx, claim.CertificateUser())
		require.NoError(t, err)
		var rights []string
		for _, p := range role.Perm {
			rights = append(rights, p.PermType.String()+" "+string(p.Key)+" "+string(p.RangeEnd))
		}
		assert.ElementsMatch(t, []string{"READWRITE /a/ /a0", "READ compact_rev_key "}, rights)
		_, err = tenant.Get(ctx, "slipway.dev/schemas/a")
		require.ErrorIs(t, err, rpctypes.ErrPermissionDenied)
	})
	t.Run("are never root's", func(t *testing.T) {
		asRoot := datastore.Claim{Owner: "owner", Schema: "b", User: "root"}
		require.ErrorIs(t, cluster.Store.Provision(ctx, asRoot), datastore.ErrForeign)
		_, err := cluster.Store.Grant(asRoot, datastore.Access{Client: cluster.Config.Client}, time.Now())
		require.ErrorIs(t, err, datastore.ErrForeign)
		require.NoError(t, cluster.Store.Remove(ctx, asRoot))
		_, err = cluster.Store.Health(ctx)
		require.NoError(t, err)
	})
	t.Run("are never those of someone's role", func(t *testing.T) {
		other := datastoretest.NewClaim()
		_, err := cluster.Root.RoleAdd(ctx, other.User)
		require.NoError(t, err)
		require.ErrorIs(t, cluster.Store.Provision(ctx, other), datastore.ErrForeign)
	})
	t.Run("need a schema that is one path element", func(t *testing.T) {
		for _, schema := range []string{"", "a/b", ".", ".."} {
			require.ErrorContains(t, cluster.Store.Provision(ctx, datastore.Claim{Owner: "o", Schema: schema, User: "u"}), "cannot be a key prefix")
		}
	})
	t.Run("are completed after a crash", func(t *testing.T) {
		_, err := cluster.Root.RoleDelete(ctx, claim.CertificateUser())
		require.NoError(t, err)
		require.NoError(t, cluster.Store.Provision(ctx, claim))
		_, err = tenant.Put(ctx, "/a/key", "value")
		require.NoError(t, err)
	})
	t.Run("are removed after a crash, with no key left", func(t *testing.T) {
		_, err := cluster.Root.UserDelete(ctx, claim.CertificateUser())
		require.NoError(t, err)
		require.NoError(t, cluster.Store.Remove(ctx, claim))
		_, err = cluster.Root.RoleGet(ctx, claim.CertificateUser())
		require.ErrorIs(t, err, rpctypes.ErrRoleNotFound)
		left, err := cluster.Root.Get(ctx, "", clientv3.WithPrefix())
		require.NoError(t, err)
		assert.Empty(t, left.Kvs)
	})
	t.Run("do not pass to an old certificate when the names are used again", func(t *testing.T) {
		require.NoError(t, cluster.Store.Provision(ctx, datastore.Claim{Owner: "successor", Schema: claim.Schema, User: claim.User}))
		_, err := tenant.Get(ctx, "/a/key")
		require.ErrorIs(t, err, rpctypes.ErrPermissionDenied)
	})
}

func TestMeasuresAShareThatIsHalfRemoved(t *testing.T) {
	t.Parallel()
	cluster, claim, ctx := etcdtest.Start(t), datastoretest.NewClaim(), t.Context()
	tenant := etcdtest.Client(t, datastoretest.Admit(t, cluster.Store, claim))
	require.NoError(t, session{tenant}.Put(ctx, claim.Schema, "key", "value"))
	_, err := cluster.Root.RoleDelete(ctx, claim.CertificateUser())
	require.NoError(t, err)

	meter := cluster.Store.Meter()
	defer meter.Close()
	_, err = meter.Written(ctx, []string{claim.Schema})
	require.NoError(t, err)
	usage, err := meter.Measure(ctx, claim, datastore.Usage{})
	require.NoError(t, err)
	assert.Positive(t, usage.Data)
	assert.False(t, usage.Fenced)
}

func TestAuthorityAsPeopleSaveIt(t *testing.T) {
	t.Parallel()
	cluster := etcdtest.Start(t)
	other, err := pki.NewAuthority("other", time.Now())
	require.NoError(t, err)

	config := cluster.Config
	config.CA.Cert = bytes.ReplaceAll(slices.Concat(other.Pair.Cert, config.CA.Key, config.CA.Cert), []byte("\n"), []byte("\r\n"))
	claim := datastoretest.NewClaim()
	access := datastoretest.Admit(t, etcdtest.Open(t, config), claim)
	assert.Equal(t, string(other.Pair.Cert)+string(cluster.CA.Pair.Cert), string(access.CA), "tenants get the certificates, and no key")
	require.NoError(t, session{etcdtest.Client(t, access)}.Put(t.Context(), claim.Schema, "key", "value"))

	config.CA = pki.Pair{Cert: cluster.CA.Pair.Cert, Key: other.Pair.Key}
	_, err = etcd.Open(config, nil)
	require.ErrorContains(t, err, "private key fits none")
}

func TestNoTenantWithoutAuth(t *testing.T) {
	t.Parallel()
	cluster, claim := etcdtest.StartWith(t, etcdtest.Options{AuthOff: true}), datastoretest.NewClaim()
	require.ErrorIs(t, cluster.Store.Provision(t.Context(), claim), etcd.ErrAuthDisabled)
	for range 2 {
		require.NoError(t, cluster.Store.EnableAuth(t.Context()))
	}
	require.NoError(t, cluster.Store.Provision(t.Context(), claim))
}

func TestHealthNamesTheCause(t *testing.T) {
	t.Parallel()
	cluster := etcdtest.Start(t)
	other, err := pki.NewAuthority("other", time.Now())
	require.NoError(t, err)
	stranger, err := other.Issue(etcd.Admin, time.Now())
	require.NoError(t, err)
	tenant := datastoretest.Admit(t, cluster.Store, datastoretest.NewClaim())

	for want, spoil := range map[string]func(*etcd.Config){
		"accepts no connection":       func(c *etcd.Config) { c.Endpoints = []string{etcdtest.FreeAddress(t)} },
		"not valid for the endpoints": func(c *etcd.Config) { c.Endpoints = []string{"localhost" + c.Endpoints[0][len("127.0.0.1"):]} },
		"not signed by the store's":   func(c *etcd.Config) { c.CA = other.Pair },
		"--trusted-ca-file":           func(c *etcd.Config) { c.Client = stranger },
		"with the role root":          func(c *etcd.Config) { c.Client = tenant.Client },
		`"nobody", is not an etcd`:    func(c *etcd.Config) { c.Client = cluster.Issue(t, pki.Leaf{CommonName: "nobody"}) },
	} {
		config := cluster.Config
		spoil(&config)
		_, err := etcdtest.Open(t, config).Health(t.Context())
		assert.ErrorContains(t, err, want)
	}
}

func TestOutage(t *testing.T) {
	t.Parallel()
	cluster, claim := etcdtest.Start(t), datastoretest.NewClaim()
	require.NoError(t, cluster.Store.Provision(t.Context(), claim))

	cluster.Members[0].Stop()
	_, err := cluster.Store.Holds(t.Context(), claim)
	require.ErrorIs(t, err, datastore.ErrUnavailable)
	require.ErrorIs(t, cluster.Store.Remove(t.Context(), claim), datastore.ErrUnavailable)
	_, err = cluster.Store.Grant(claim, datastore.Access{}, time.Now())
	require.NoError(t, err)

	cluster.Members[0].Start()
	testenv.Eventually(t, func(c *assert.CollectT) {
		holds, err := cluster.Store.Holds(t.Context(), claim)
		require.NoError(c, err)
		require.True(c, holds)
	})
}

func TestOneHungMemberFailsNoCall(t *testing.T) {
	t.Parallel()
	cluster := etcdtest.StartWith(t, etcdtest.Options{Members: 3})
	claim := datastoretest.NewClaim()
	require.NoError(t, cluster.Store.Provision(t.Context(), claim))
	follower := slices.IndexFunc(cluster.Config.Endpoints, func(endpoint string) bool {
		state, err := cluster.Store.MemberStatus(t.Context(), endpoint)
		require.NoError(t, err)
		return state.Leader != state.Header.MemberId
	})
	cluster.Members[follower].Signal(syscall.SIGSTOP)
	// Calls go to the members in turn, so one of these meets the hung one.
	for range cluster.Members {
		holds, err := cluster.Store.Holds(t.Context(), claim)
		require.NoError(t, err)
		assert.True(t, holds)
	}
}
