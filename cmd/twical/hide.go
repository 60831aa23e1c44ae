package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"twical/shared/twical"
)

type hideFlags struct {
	store        storeFlags
	file, models string
	undo         bool
}

func hideCommand() *cobra.Command {
	var f hideFlags
	cmd := &cobra.Command{
		Use:   "hide [NAME...]",
		Short: "Keep entities off a store's calendar, or list the hidden ones",
		Long: `Keep entities out of every answer from a store: the calendar, searches, related
entities, feeds and types. A name matches in any letter case and as a hashtag. Their
posts still count, so --undo brings them back. With no names, list the hidden ones.`,
		Example: `  twical hide --data store "Blue Atlas" "#PaperMoons"
  twical hide --data store
  twical hide --data store --undo "blue atlas"
  twical hide --stack twical "Blue Atlas"`,
		RunE: f.run,
	}
	f.store.registerWithStack(cmd)
	cmd.Flags().StringVar(&f.file, "file", "", "also take the names in `FILE`, one a line")
	cmd.Flags().BoolVar(&f.undo, "undo", false, "show these entities again")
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
		if f.undo {
			err = s.Unhide(cmd.Context(), names...)
		} else if !listing {
			err = s.Hide(cmd.Context(), names...)
		}
		if err != nil {
			return err
		}
		hidden, err := s.Hidden(cmd.Context())
		if err != nil || listing {
			return errors.Join(err, printLines(cmd, hidden))
		}
		cmd.PrintErrf("Hidden entities: %d\n", len(hidden))
		f.store.saySaved(cmd)
		return nil
	})
}

// entityNames returns the names given and those in a file, if it is named, with tidy spaces.
func entityNames(given []string, file string) ([]string, error) {
	names := slices.Clone(given)
	if file != "" {
		list, err := os.ReadFile(file)
		if err == nil {
			list, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), list)
		}
		if err != nil {
			return nil, err
		}
		names = append(names, strings.FieldsFunc(string(list), func(r rune) bool { return r == '\n' || r == '\r' })...)
	}
	for i, name := range names {
		names[i] = strings.Join(strings.Fields(name), " ")
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" }), nil
}

func printLines(cmd *cobra.Command, lines []string) error {
	for _, line := range lines {
		if _, err := fmt.Fprintln(cmd.OutOrStdout(), line); err != nil {
			return err
		}
	}
	return nil
}
