# Each step acts on one tenant for each driver.
set -eu
PATH=$PWD/../../scripts:$PATH
DRIVERS="etcd postgres mariadb nats"

# each CMD...: runs CMD DRIVER for all of them at once.
each() {
	pids=
	for driver in $DRIVERS; do
		"$@" "$driver" &
		pids="$pids $!"
	done
	for pid in $pids; do wait "$pid"; done
}

# The next scenario may replace the operator, so a failure shows its log.
await() {
	kubectl -n "$NAMESPACE" wait --for="$1" "tenantcontrolplane/$2" --timeout=200s && return
	kubectl -n "$NAMESPACE" get "tenantcontrolplane/$2" -o jsonpath='{.status.storage.usage}{"\n"}{.status.conditions}{"\n"}'
	kubectl -n slipway-system logs deployment/slipway --tail=50
	return 1
}
await_state() { await "jsonpath={.status.conditions[?(@.type=='WithinQuota')].reason}=$1" "$2"; }
await_phase() { await "jsonpath={.status.kubernetesResources.version.status}=$1" "$2"; }

# put NAME TENANT: stores 700 kB that do not compress.
put() { head -c 700000 /dev/urandom | tenant "$2" create configmap "$1" --from-file=ballast=/dev/stdin; }
