package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"twical/shared/calendar"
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
		Short: "Keep entities or accounts off a store's calendar, or list them",
		Long: `Keep entities out of every answer from a store: the calendar, searches, related
entities, feeds and types. A name matches in any letter case and as a hashtag. Their
posts still count, so --undo brings them back. With no names, list the hidden ones.

With --author the names are accounts, as 'twical tag' prints them in "user". Their
posts and the retweets of those leave the store, and new ones are refused. After
--author --undo, they return only if they are ingested again. With no names, --author
lists the blocked accounts.`,
		Example: `  twical hide --data store "Blue Atlas" "#PaperMoons"
  twical hide --data store
  twical hide --data store --undo "blue atlas"
  twical hide --data store --author spam_account
  twical hide --stack twical "Blue Atlas"`,
		RunE: f.run,
	}
	f.store.registerWithStack(cmd)
	cmd.Flags().StringVar(&f.file, "file", "", "also take the names in `FILE`, one a line")
	cmd.Flags().BoolVar(&f.undo, "undo", false, "show these entities again, or with --author, accept these accounts again")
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
	use := f.store.useBeforePosts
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
			err = hideEntities(cmd, s, names)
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

// hideEntities refuses an entry's id, which would be kept as a name and hide nothing,
// and warns of names that no entry has.
func hideEntities(cmd *cobra.Command, s *twical.Store, names []string) error {
	ctx := cmd.Context()
	for _, name := range names {
		if len(name) < 16 || strings.Trim(name, "0123456789abcdef") != "" {
			continue
		}
		if _, err := s.Entry(ctx, name); err == nil {
			return usagef("%s is an entry's id, and hide takes names; 'twical edit %[1]s --hide' hides that one entry", name)
		}
	}
	unseen, err := namesOfNoEntry(ctx, s, names)
	if err != nil { // hiding is urgent, and does not depend on this check
		cmd.PrintErrln("twical: the names could not be checked against the calendar:", err)
	}
	if err := s.Hide(ctx, names...); err != nil {
		return err
	}
	// A misspelt name, or the wrong store, would otherwise look like success.
	const mostListed = 10
	for _, name := range unseen[:min(len(unseen), mostListed)] {
		cmd.PrintErrf("No entry had the name %q. It is hidden if it turns up.\n", name)
	}
	if len(unseen) > mostListed {
		cmd.PrintErrf("The same is true of %d more.\n", len(unseen)-mostListed)
	}
	return nil
}

// namesOfNoEntry returns those of the names that no entry on the calendar has.
func namesOfNoEntry(ctx context.Context, s *twical.Store, names []string) ([]string, error) {
	if len(names) == 0 { // an empty watch list would read every entry
		return nil, nil
	}
	found, err := s.Events(ctx, calendar.Query{From: calendar.MinDay, To: calendar.MaxDay, Entities: names})
	if err != nil {
		return nil, err
	}
	seen := map[string]bool{}
	for _, entry := range found.All {
		for _, name := range entry.Matched {
			seen[name] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return seen[name] }), nil
}

func printLines(cmd *cobra.Command, lines []string) error {
	for _, line := range lines {
		if _, err := fmt.Fprintln(cmd.OutOrStdout(), line); err != nil {
			return err
		}
	}
	return nil
}
