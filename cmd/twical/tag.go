package main

import (
	"time"

	"github.com/spf13/cobra"

	"twical/shared/post"
)

type tagFlags struct {
	input  inputFlags
	tagger taggerFlags
	at     string
}

func tagCommand() *cobra.Command {
	f := tagFlags{input: inputFlags{timeOptional: true}}
	cmd := &cobra.Command{
		Use:   "tag [FILE...]",
		Short: "Print each post's tokens, entities, event phrases, dates and places as JSON",
		Long: `Print one line of JSON for each post, in input order, duplicates included.
Offsets count Unicode code points. A date has the time of day that the post gives it,
and a status if the post says that its event is cancelled or moved.

FILE may be a folder, a compressed file, or plain lines of text. With none, or -, posts
come from standard input. "Tomorrow" and "Friday" count from the post's own time, so a
post that has none gets those dates only with --at.`,
		Example: `  echo 'Blue Atlas releases Paper Moons on Friday' | twical tag --at 2026-03-10
  twical tag tweets.csv --text-column Body > tagged.jsonl
  twical tag exports/ --match nasa,artemis | jq -r '.entities[].text'`,
		RunE: f.run,
	}
	f.input.register(cmd)
	f.tagger.register(cmd)
	cmd.Flags().StringVar(&f.at, "at", "", "the `TIME` of posts that have none: now, 2026-03-10 or 2026-03-10T14:00:00-04:00")
	return cmd
}

func (f *tagFlags) run(cmd *cobra.Command, args []string) error {
	at, err := parseAt(f.at)
	if err != nil {
		return err
	}
	tagger, err := f.tagger.open()
	if err != nil {
		return err
	}
	in, err := f.input.open(cmd, args)
	if err != nil {
		return err
	}
	out := cmd.OutOrStdout()
	if isTerminal(out) {
		in.hideProgress()
	}
	if err := in.record(tagger.WriteJSON(cmd.Context(), out, in.input(), at)); err != nil {
		return err
	}
	return in.finish()
}

// parseAt returns zero for no time. A time in a zone other than time.UTC is on the author's clock.
func parseAt(written string) (time.Time, error) {
	if written == "" {
		return time.Time{}, nil
	}
	if written == "now" {
		return time.Now().Truncate(time.Second), nil
	}
	if day, err := post.ParseDay(written); err == nil {
		return day.Time().Add(12 * time.Hour).In(time.FixedZone("", 0)), nil
	}
	at, err := time.Parse(time.RFC3339, written)
	if err != nil {
		return at, usagef("--at: %q is not now, a date such as 2026-03-10, or a time such as 2026-03-10T14:00:00-04:00", written)
	}
	return at, nil
}
