package main

import (
	"context"

	"github.com/slipway-dev/slipway/tests/lab/internal/cluster"
	"github.com/slipway-dev/slipway/tests/lab/internal/network"
	"github.com/slipway-dev/slipway/tests/lab/internal/programs"
)

// worker starts the machine that args begin with, and runs the rest of them on it.
func (l *lab) worker(ctx context.Context, args []string) error {
	machine, err := network.Worker(args[0])
	if err != nil {
		return err
	}
	if err := prepareProcess(); err != nil {
		return err
	}
	release, err := l.programs.Kubernetes(ctx, programs.KubernetesVersion)
	if err != nil {
		return err
	}
	worker := cluster.Worker{Lab: l.sandbox, Machine: machine, Kubernetes: release}
	if err := worker.Up(ctx); err != nil || len(args) == 1 {
		return err
	}
	return worker.Run(ctx, args[1:])
}
