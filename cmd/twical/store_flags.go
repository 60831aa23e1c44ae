package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"twical/internal/deployment"
	"twical/internal/eventtype"
	"twical/internal/pipeline"
	"twical/shared/store"
	"twical/shared/store/sqlite"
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

// openStore is a store that a command must close.
type openStore struct {
	store.Store
	close func() error
	// deployed says that the store's jobs run elsewhere.
	deployed bool
}

// open returns a store that exists.
func (f *storeFlags) open(ctx context.Context) (*openStore, error) {
	s, err := f.openWith(ctx, sqlite.Open)
	if errors.Is(err, store.ErrNotFound) {
		return nil, fmt.Errorf("there is no store in %s; 'twical ingest --data %[1]s FILE' makes one", f.data)
	}
	return s, err
}

// create is open, but makes a local store that is missing.
func (f *storeFlags) create(ctx context.Context) (*openStore, error) {
	return f.openWith(ctx, sqlite.Create)
}

func (f *storeFlags) openWith(ctx context.Context, openLocal func(context.Context, string) (*sqlite.DB, error)) (*openStore, error) {
	if f.stack != "" {
		d, err := deployment.Open(ctx, f.stack)
		if err != nil {
			return nil, err
		}
		return &openStore{Store: d.Store, close: func() error { return nil }, deployed: true}, nil
	}
	if f.data == "" {
		return nil, usagef("name the store's folder with --data DIR")
	}
	db, err := openLocal(ctx, f.data)
	if err != nil {
		return nil, err
	}
	return &openStore{Store: db.Store(), close: db.Close}, nil
}

// newFolder returns a Folder that starts from the type model of --models, or the shipped one.
func newFolder(s store.Store, models string) (*pipeline.Folder, error) {
	types, err := eventtype.Load(models)
	if err != nil {
		return nil, err
	}
	return pipeline.NewFolder(s, pipeline.Options{Types: types}), nil
}

// settle brings the calendar into line with changed settings, or says that its deployment will.
func (s *openStore) settle(cmd *cobra.Command, models string) error {
	if s.deployed {
		cmd.PrintErrln("Saved. The deployment's calendar follows within a few minutes.")
		return nil
	}
	folder, err := newFolder(s.Store, models)
	if err == nil {
		_, err = folder.Settle(cmd.Context())
	}
	return err
}
