package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"twical/shared/twical"
)

type hideFlags struct {
	store        storeFlags
	file, models string
	undo, author bool
}

func hideCommand() *cobra.Command {
	var f hideFlags
	cmd := &cobra.Command{
		Use:   "hide [NAME...]",
		Short: "Keep entities off a store's calendar, or list the hidden ones",
		Long: `Keep entities out of every answer from a store: the calendar, searches, related
entities, feeds and types. A name matches in any letter case and as a hashtag. Their
posts still count, so --undo brings them back. With no names, list the hidden ones.

With --author the names are accounts, as 'twical tag' prints them in "user". Their
posts and the retweets of those leave the store, and new ones are refused. After
--author --undo, they return only if they are ingested again.`,
		Example: `  twical hide --data store "Blue Atlas" "#PaperMoons"
  twical hide --data store
  twical hide --data store --undo "blue atlas"
  twical hide --data store --author spam_account
  twical hide --stack twical "Blue Atlas"`,
		RunE: f.run,
	}
	f.store.registerWithStack(cmd)
	cmd.Flags().StringVar(&f.file, "file", "", "also take the names in `FILE`, one a line")
	cmd.Flags().BoolVar(&f.undo, "undo", false, "show these entities again")
	cmd.Flags().BoolVar(&f.author, "author", false, "the names are accounts: take back their posts, and refuse new ones")
	cmd.Flags().StringVar(&f.models, "models", "", "type the entries with the model that 'twical train' wrote to `DIR`")
	return cmd
}

func (f *hideFlags) run(cmd *cobra.Command, args []string) error {
	names, err := entityNames(args, f.file)
	if err != nil {
		return err
	}
	listing := len(args) == 0 && f.file == ""
	if listing && f.undo {
		return usagef("--undo needs the names to show again")
	}
	use := f.store.useOrCreate // so that names can be hidden before the first post
	if listing || f.undo {
		use = f.store.use
	}
	return use(cmd, twical.Options{Models: f.models}, func(s *twical.Store) error {
		ctx, takenBack := cmd.Context(), 0
		switch {
		case listing:
		case f.author && f.undo:
			err = s.Unblock(ctx, names...)
		case f.author:
			takenBack, err = s.Block(ctx, names...)
		case f.undo:
			err = s.Unhide(ctx, names...)
		default:
			err = hideEntities(ctx, s, names)
		}
		if err != nil {
			return err
		}
		title, list := "Hidden entities", s.Hidden
		if f.author {
			title, list = "Blocked authors", s.Blocked
		}
		all, err := list(ctx)
		if err != nil || listing {
			return errors.Join(err, printLines(cmd, all))
		}
		cmd.PrintErrf("%s: %d\n", title, len(all))
		if f.author && !f.undo && f.store.stack == "" {
			cmd.PrintErrf("Posts taken back: %d\n", takenBack)
			if takenBack == 0 {
				cmd.PrintErrln("No post that counts is by that name. Give it as 'twical tag' prints \"user\": on X that is usually the account's number, and on Bluesky its did.")
			}
		}
		f.store.saySaved(cmd)
		return nil
	})
}

// hideEntities refuses an entry's id, which would be kept as a name and hide nothing.
func hideEntities(ctx context.Context, s *twical.Store, names []string) error {
	for _, name := range names {
		if len(name) < 16 || strings.Trim(name, "0123456789abcdef") != "" {
			continue
		}
		if _, err := s.Entry(ctx, name); err == nil {
			return usagef("%s is an entry's id, and hide takes names; 'twical edit %[1]s --hide' hides that one entry", name)
		}
	}
	return s.Hide(ctx, names...)
}

func printLines(cmd *cobra.Command, lines []string) error {
	for _, line := range lines {
		if _, err := fmt.Fprintln(cmd.OutOrStdout(), line); err != nil {
			return err
		}
	}
	return nil
}
