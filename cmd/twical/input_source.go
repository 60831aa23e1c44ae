package main

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"twical/internal/feed"
	"twical/shared/twical"
)

// sourceFlags are the flags of a command that can follow a live feed in place of files.
type sourceFlags struct {
	name, url   string
	maxPosts    int
	xRules      []string
	idleTimeout time.Duration
}

func (f *sourceFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.name, "source", "", fmt.Sprintf("follow a live `feed`: bluesky (no key), mastodon (token in $%s) or x ($%s)",
		feed.MastodonTokenVariable, feed.XTokenVariable))
	flags.StringVar(&f.url, "source-url", "", "the feed's `URL`; for mastodon, your server's")
	flags.IntVar(&f.maxPosts, "max-posts", 0, "leave the feed after `N` posts; x needs this, since it bills each post")
	flags.StringArrayVar(&f.xRules, "x-rule", nil, "a `rule` for X's filtered stream, in place of the temporal keywords; may be repeated")
	flags.DurationVar(&f.idleTimeout, "idle-timeout", 0, "connect again after this `time` of silence (default 30s to 50s, by feed)")
	offerChoices(cmd, "source", feed.Names)
}

// chosen reports whether any of the flags was given, so that open can refuse one that lacks --source.
func (f *sourceFlags) chosen() bool {
	return f.name != "" || f.url != "" || f.maxPosts != 0 || f.xRules != nil || f.idleTimeout != 0
}

// liveFeed is a feed that is ready to collect. Its postInput keeps the closing count.
type liveFeed struct {
	*postInput
	feed feed.Feed
}

// open checks the flags and the token. It does not connect.
func (f *sourceFlags) open(cmd *cobra.Command, reading *inputFlags) (*liveFeed, error) {
	live, err := feed.Choice{Name: f.name, URL: f.url, XRules: f.xRules, Words: reading.match,
		Options: feed.Options{MaxPosts: f.maxPosts, IdleTimeout: f.idleTimeout}}.Open()
	switch {
	case err != nil:
		return nil, usageError{err}
	case cmd.Flags().NArg() > 0:
		return nil, usagef("give either files or --source, not both")
	case reading.strict:
		return nil, usagef("--strict is for files: a feed's bad records are skipped")
	}
	in, err := reading.openFiles(cmd)
	if err != nil {
		return nil, err
	}
	live.Options.Match, live.Options.Summary = in.opts.Match, &in.summary.ReadSummary
	live.Options.Log = func(message string) { cmd.PrintErrln("twical:", message) }
	return &liveFeed{postInput: in, feed: live}, nil
}

// follow adds the feed's posts to a store until the feed ends or ctx does.
func (f *liveFeed) follow(ctx context.Context, s *twical.Store) (err error) {
	f.announce()
	f.summary, err = s.Follow(ctx, f.feed.Source, f.feed.Options)
	f.tagged = f.summary.Posts+f.summary.Deletes > 0
	return err
}

// forward passes the feed's posts to a sink that has no store. Each destination has a cursor of its own.
func (f *liveFeed) forward(ctx context.Context, destination string, sink func(context.Context, []twical.Post) error) error {
	f.announce()
	return f.feed.Forward(ctx, destination, sink)
}

func (f *liveFeed) announce() {
	fmt.Fprintf(f.stderr, "Following %s; Ctrl-C stops.\n", f.feed.Name())
}
