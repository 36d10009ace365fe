# For scenarios in which tenant demo sleeps.
. "$(dirname "${BASH_SOURCE[0]}")/installing.bash"

awake='{.status.conditions[?(@.type=="Awake")].reason}'

# sleeper SPEC: applies the tenant, with these further fields of its spec.
sleeper() {
	here apply --filename - <<<"{apiVersion: slipway.dev/v1alpha1, kind: TenantControlPlane, metadata: {name: demo}, spec: {kubernetes: {version: v1.34.3}, $1}}"
}
change() { here patch tcp demo --type merge --patch "{\"spec\": $1}"; }
slipway() { kubectl slipway --namespace "$NAMESPACE" "$@"; }
is() { test "$(here get tcp demo --output jsonpath="$1")" = "$2"; }
await() { here wait tcp/demo --for "jsonpath=$awake=$1" --timeout 180s; }
scaled_to() { test "$(here get deployment demo --output jsonpath='{.spec.replicas}')" = "$1"; }
no_pods() { test -z "$(here get pods --selector slipway.dev/name=demo --output name)"; }
undiverted() { test -z "$(here get endpointslices --selector endpointslice.kubernetes.io/managed-by=slipway.dev --output name)"; }

# fall_asleep returns once the last pod has gone.
fall_asleep() {
	slipway sleep demo
	eventually no_pods
}

# ask ARGS...: one connection and one request, so that no retry hides a failure.
ask() { tenant demo "$@" get --raw /api/v1/namespaces/default >/dev/null; }

# postgres_store PREFIX: applies DataStore PREFIX-postgres, on the lab's server.
postgres_store() { sed "/^---/,\$d; s/kuttl-/$1-/" ../../kuttl/datastore-drivers/stores.yaml | kubectl apply --filename -; }

# back_up KEY: makes that key file, and TenantBackup demo, with its first backup on the lab's S3 server.
back_up() {
	kubectl --namespace kube-system get secret lab-s3 --output go-template='{"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "lab-s3"}, "data": { {{range $k, $v := .data}}{{$k}}: "{{$v}}", {{end}} }}' |
		sed '1i ---' | here apply --filename -
	slipway backup keygen "$1" >"$1.pub"
	slipway backup create demo --to "s3://backups/$NAMESPACE" --endpoint 10.200.0.1:8333 --credentials lab-s3 --recipient "$1.pub"
}
