package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"twical/internal/garbage"
	"twical/shared/twical"
)

// storeFlags are the flags of every command that uses a store.
type storeFlags struct {
	data, stack string
}

func (f *storeFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.data, "data", "", "the local store's folder `DIR`")
	_ = cmd.MarkFlagDirname("data")
}

// registerWithStack is register for a command that also works on a deployment.
func (f *storeFlags) registerWithStack(cmd *cobra.Command) {
	f.register(cmd)
	registerStack(cmd, &f.stack)
	cmd.MarkFlagsMutuallyExclusive("data", "stack")
}

func registerStack(cmd *cobra.Command, name *string) {
	cmd.Flags().StringVar(name, "stack", "", "use the deployment whose CloudFormation stack is `NAME`")
}

// chosen reports whether the command line names a store.
func (f *storeFlags) chosen() bool { return f.data != "" || f.stack != "" }

// use calls fn with a store that exists, and closes it afterwards.
func (f *storeFlags) use(cmd *cobra.Command, o twical.Options, fn func(*twical.Store) error) error {
	err := f.useWith(cmd, twical.Open, o, fn)
	if errors.Is(err, twical.ErrNoStore) {
		return fmt.Errorf("%w; 'twical ingest --data %s FILE' makes one", err, f.data)
	}
	return err
}

// useOrCreate is use, but makes a local store that is missing.
func (f *storeFlags) useOrCreate(cmd *cobra.Command, o twical.Options, fn func(*twical.Store) error) error {
	return f.useWith(cmd, twical.Create, o, fn)
}

type storeOpener func(ctx context.Context, name string, o twical.Options) (*twical.Store, error)

func (f *storeFlags) useWith(cmd *cobra.Command, open storeOpener, o twical.Options, fn func(*twical.Store) error) error {
	if !f.chosen() {
		return usagef("name the store's folder with --data DIR")
	}
	if f.stack != "" {
		open = twical.OpenStack
	}
	s, err := open(cmd.Context(), cmp.Or(f.stack, f.data), o)
	if err != nil {
		return err
	}
	return errors.Join(fn(s), s.Close())
}

// saySaved tells the user of a deployment that a change takes a while to show.
func (f *storeFlags) saySaved(cmd *cobra.Command) {
	if f.stack != "" {
		cmd.PrintErrln("Saved. The deployment's calendar follows within a few minutes.")
	}
}

// keepFresh puts posts on the store's calendar while work adds them.
func keepFresh(cmd *cobra.Command, s *twical.Store, work func(context.Context) error) error {
	garbage.AimAt(garbage.ServerHeap)
	return s.KeepFresh(cmd.Context(), func(err error) { cmd.PrintErrln("twical:", err) }, work)
}
