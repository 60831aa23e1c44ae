package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"twical/internal/deployment"
	"twical/internal/garbage"
	"twical/shared/store/sqlite"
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

// registerWithStack is like register, for a command that also works on a deployment.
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
	err := f.useWith(cmd, false, o, fn)
	if errors.Is(err, twical.ErrNoStore) {
		return fmt.Errorf("%w in %s; 'twical ingest --data %[2]s FILE' makes one", err, f.data)
	}
	return err
}

// useOrCreate is like use, but makes a local store that is missing.
func (f *storeFlags) useOrCreate(cmd *cobra.Command, o twical.Options, fn func(*twical.Store) error) error {
	return f.useWith(cmd, true, o, fn)
}

// useBeforePosts is useOrCreate for a setting. It says when the store is new, since that may be a mistyped folder.
func (f *storeFlags) useBeforePosts(cmd *cobra.Command, o twical.Options, fn func(*twical.Store) error) error {
	err := f.useWith(cmd, false, o, fn)
	if errors.Is(err, twical.ErrNoStore) {
		cmd.PrintErrf("twical: there was no store in %s, so this makes a new one.\n", f.data)
		return f.useOrCreate(cmd, o, fn)
	}
	return err
}

func (f *storeFlags) useWith(cmd *cobra.Command, create bool, o twical.Options, fn func(*twical.Store) error) (err error) {
	var s *twical.Store
	switch {
	case f.stack != "":
		s, err = openStack(cmd.Context(), f.stack, o)
	case f.data == "":
		err = usagef("name the store's folder with --data DIR")
	case create:
		s, err = twical.Open(cmd.Context(), sqlite.Folder(f.data), o)
	default:
		s, err = twical.Open(cmd.Context(), sqlite.ExistingFolder(f.data), o)
	}
	if err != nil {
		return err
	}
	if _, err := os.Stat(filepath.Join(o.Models, twical.RankingFileName)); o.Models != "" && err == nil {
		cmd.PrintErrf("twical: a store ranks with the built-in model. Only 'twical calendar FILE' uses the %s in %s.\n", twical.RankingFileName, o.Models)
	}
	return errors.Join(fn(s), s.Close())
}

func openStack(ctx context.Context, name string, o twical.Options) (*twical.Store, error) {
	d, err := deployment.Open(ctx, name)
	if err != nil {
		return nil, err
	}
	return twical.OpenDeployed(d.Store, d.AlertTopic, o)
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
