// Command lab runs a single-node Kubernetes cluster and a libvirtd in namespaces of their own.
// docs/lab.md is its manual.
package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"text/tabwriter"

	"github.com/go-logr/logr"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/slipway-dev/slipway/tests/lab/internal/host"
)

// command is something a user can ask of the lab.
type command struct {
	name, arguments, summary string
	run                      func(l *lab, ctx context.Context, args []string) error
	unprivileged             bool
}

var commands = []command{
	{name: "tools", summary: "print the directory of kube-apiserver, kubectl and etcd", run: (*lab).printTools, unprivileged: true},
	{name: "up", summary: "start whatever is not running", run: (*lab).up},
	{name: "install", arguments: "[-- HELM FLAG...]", summary: "build this checkout's operator and install it", run: (*lab).install},
	{name: "demo", summary: "up, install, and make a tenant with one worker", run: (*lab).demo},
	{name: "run", arguments: "-- COMMAND [ARG...]", summary: "run a command in the lab's network", run: (*lab).run},
	{name: "guest", arguments: "NAME", summary: "add an image that few scenarios need: " + previousGuest + ", " + bareGuest + " or " + sshGuest, run: (*lab).addGuest},
	{name: "peer", arguments: "NAME", summary: "add the images of a project that few scenarios need: cert-manager, cluster-api, coder, conformance or olm", run: (*lab).addPeer},
	{name: "s3", summary: "start an S3 server, which few scenarios need", run: (*lab).startS3},
	{name: "worker", arguments: "NAME [COMMAND...]", summary: "start worker1 or worker2, which are no VMs, and run a command there", run: (*lab).worker},
	{name: "node-image", arguments: "[FLAG...]", summary: "build a worker image for your own hypervisor", run: (*lab).nodeImage},
	{name: "status", summary: "list the daemons", run: (*lab).status},
	{name: "stop", arguments: "DAEMON", summary: "stop a daemon", run: (*lab).stop},
	{name: "start", arguments: "DAEMON", summary: "start a stopped daemon", run: (*lab).start},
	{name: "drop", arguments: "PERCENT [IP[:PORT]...]", summary: "drop that share of these addresses' packets, and no others", run: (*lab).drop},
	{name: "down", summary: "remove everything but the cache", run: (*lab).down},
}

func main() {
	log.SetLogger(logr.FromSlogHandler(slog.Default().Handler()))
	if err := dispatch(context.Background(), os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "lab:", err)
		os.Exit(1)
	}
}

func dispatch(ctx context.Context, args []string) error {
	user, args, err := host.Caller(args)
	if err != nil {
		return err
	}
	if len(args) == 0 || slices.Contains([]string{"help", "-h", "--help"}, args[0]) {
		return printUsage()
	}
	if serve, ok := daemons[args[0]]; ok {
		return serve(ctx, args[1:])
	}
	cmd, operands, err := parse(args)
	if err != nil {
		return err
	}
	if !cmd.unprivileged {
		if err := host.Elevate(user, args); err != nil {
			return err
		}
	}
	l, err := newLab(user)
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	return cmd.run(l, ctx, operands)
}

// parse returns the command that args name, and its arguments without the separator.
func parse(args []string) (command, []string, error) {
	index := slices.IndexFunc(commands, func(c command) bool { return c.name == args[0] })
	if index < 0 {
		return command{}, nil, fmt.Errorf("there is no command %q; `lab help` lists them", args[0])
	}
	cmd, operands := commands[index], args[1:]
	if len(operands) > 0 && operands[0] == "--" {
		operands = operands[1:]
	}
	if !cmd.accepts(len(operands)) {
		return command{}, nil, errors.New(strings.TrimSpace("usage: lab " + cmd.name + " " + cmd.arguments))
	}
	return cmd, operands, nil
}

// accepts reads the number of arguments off the synopsis.
func (c command) accepts(count int) bool {
	required, variadic := 0, strings.Contains(c.arguments, "...")
	if c.arguments != "" && !strings.HasPrefix(c.arguments, "[") {
		required = 1
	}
	return count == required || variadic && count > required
}

func printUsage() error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, c := range commands {
		if _, err := fmt.Fprintf(table, "lab %s %s\t%s\n", c.name, c.arguments, c.summary); err != nil {
			return err
		}
	}
	return table.Flush()
}
