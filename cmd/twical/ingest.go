package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"twical/internal/garbage"
	"twical/shared/twical"
)

type ingestFlags struct {
	input  inputFlags
	source sourceFlags
	tagger taggerFlags
	store  storeFlags
	stream streamFlags
	sample bool

	replace   bool
	retention int
}

func ingestCommand() *cobra.Command {
	var f ingestFlags
	cmd := &cobra.Command{
		Use:   "ingest [FILE...]",
		Short: "Add posts to a local store or a deployment's stream",
		Long: `Add posts to the store in --data DIR, which is made if it is missing. They are on
its calendar when the command ends; 'twical events' and 'twical serve' read it.

With --stream or --stack they go to a deployment's Kinesis stream instead, with your AWS
credentials, and reach its calendar within about five minutes.

A post counts once however often it is added, so after an interruption just run the
command again. Several commands may use one store at the same time. A post keeps
its first reading; --replace corrects a load made with the wrong --tz or older models.

FILE may be a folder or a compressed file. With none, or -, posts come from standard input.`,
		Example: `  twical ingest --data store --sample
  twical ingest --data store exports/ more.jsonl.gz
  twical ingest --data store --source bluesky
  twical ingest --stack twical --aggregate exports/`,
		RunE: f.run,
	}
	f.input.register(cmd)
	f.source.register(cmd)
	f.tagger.register(cmd)
	f.store.registerWithStack(cmd)
	f.stream.register(cmd)
	cmd.Flags().BoolVar(&f.sample, "sample", false, "read the bundled sample of invented posts")
	cmd.Flags().BoolVar(&f.replace, "replace", false, "these posts take the place of their earlier readings")
	f.registerRetention(cmd)
	cmd.MarkFlagsMutuallyExclusive("sample", "source")
	cmd.MarkFlagsMutuallyExclusive("replace", "source")
	cmd.MarkFlagsMutuallyExclusive("replace", "stream")
	cmd.MarkFlagsMutuallyExclusive("retention", "stream")
	cmd.MarkFlagsMutuallyExclusive("retention", "stack")
	return cmd
}

func (f *ingestFlags) registerRetention(cmd *cobra.Command) {
	cmd.Flags().IntVar(&f.retention, "retention", 0,
		"from now on, drop posts `DAYS` after both their day and their arrival, and keep only the entries; 0 is never")
}

func (f *ingestFlags) checkRetention() error {
	if f.retention < 0 {
		return usagef("--retention is a number of days, not %d", f.retention)
	}
	return nil
}

// applyRetention changes the store's retention only if the flag is given.
func (f *ingestFlags) applyRetention(cmd *cobra.Command, s *twical.Store) error {
	if !cmd.Flags().Changed("retention") {
		return nil
	}
	return s.SetRetention(cmd.Context(), f.retention)
}

// open checks the flags that say where posts come from. The feed is nil for files.
func (f *ingestFlags) open(cmd *cobra.Command, args []string) (in *postInput, feed *liveFeed, err error) {
	if !f.source.chosen() {
		in, err = f.input.openOrSample(cmd, args, f.sample)
	} else if feed, err = f.source.open(cmd, &f.input); err == nil {
		in = feed.postInput
	}
	return in, feed, err
}

// checkSomeExist fails if all the named files are missing, so that a mistyped name makes no empty store.
func checkSomeExist(names []string) (missing error) {
	for _, name := range names {
		if _, err := os.Stat(name); name == "-" || !errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		missing = errors.Join(missing, fmt.Errorf("%s: %w", name, syscall.ENOENT))
	}
	return missing
}

func (f *ingestFlags) run(cmd *cobra.Command, args []string) error {
	options, err := f.tagger.options()
	if err = cmp.Or(err, f.checkRetention()); err != nil {
		return err
	}
	in, feed, err := f.open(cmd, args)
	if err != nil {
		return err
	}
	// The stream has no way to mark a replacement, so with --replace the posts are tagged here and written to the store.
	if f.stream.name != "" || f.store.stack != "" && !f.replace {
		return f.sendToStream(cmd, in, feed)
	}
	if err := checkSomeExist(args); err != nil {
		return err
	}
	err = f.store.useOrCreate(cmd, options, func(s *twical.Store) error {
		if err := f.applyRetention(cmd, s); err != nil {
			return err
		}
		defer deliverAlerts(cmd, s)
		if feed != nil {
			return keepFresh(cmd, s, func(ctx context.Context) error { return feed.follow(ctx, s) })
		}
		garbage.AimAt(garbage.LoadHeap)
		add := s.Add
		if f.replace {
			add = s.Replace
		}
		err := in.record(add(cmd.Context(), in.input()))
		if err == nil || cmd.Context().Err() == nil {
			return err
		}
		cmd.PrintErrln("Run the same command again to finish; no post will count twice.")
		// A pipe such as that of `tail -f` ends only by Ctrl-C and cannot be read again, so publish its posts now.
		if !f.sample && (len(args) == 0 || slices.Contains(args, "-")) {
			return keepFresh(cmd, s, func(context.Context) error { return err })
		}
		return err
	})
	if err != nil {
		return err
	}
	return in.finish()
}
