package main

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"twical/shared/post"
	"twical/shared/source"
	"twical/shared/source/bluesky"
	"twical/shared/source/mastodon"
	"twical/shared/source/x"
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
		mastodon.TokenVariable, x.TokenVariable))
	flags.StringVar(&f.url, "source-url", "", "the feed's `URL`; for mastodon, your server's")
	flags.IntVar(&f.maxPosts, "max-posts", 0, "leave the feed after `N` posts; x needs this, since it bills each post")
	flags.StringArrayVar(&f.xRules, "x-rule", nil, "a `rule` for X's filtered stream, in place of the temporal keywords; may be repeated")
	flags.DurationVar(&f.idleTimeout, "idle-timeout", 0, "connect again after this `time` of silence (default 30s to 50s, by feed)")
	_ = cmd.RegisterFlagCompletionFunc("source", cobra.FixedCompletions(
		[]string{post.SourceBluesky, post.SourceMastodon, post.SourceX}, cobra.ShellCompDirectiveNoFileComp))
}

// chosen reports whether any of the flags was given, so that open can refuse a stray one.
func (f *sourceFlags) chosen() bool {
	return f.name != "" || f.url != "" || f.maxPosts != 0 || f.xRules != nil || f.idleTimeout != 0
}

// liveFeed is a feed that is ready to collect. Its postInput keeps the closing count.
type liveFeed struct {
	*postInput
	source source.Source
	opts   source.Options
	// destination tells apart the cursors of sinks that have no store.
	destination string
}

// open checks the flags and the token. It does not connect.
func (f *sourceFlags) open(cmd *cobra.Command, reading *inputFlags) (*liveFeed, error) {
	src, err := f.source(reading.match)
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
	destination, _ := cmd.Flags().GetString("stream")
	return &liveFeed{postInput: in, source: src, destination: destination, opts: source.Options{
		Match: in.opts.Match, MaxPosts: f.maxPosts, IdleTimeout: f.idleTimeout, Summary: &in.summary.ReadSummary,
		Log: func(message string) { cmd.PrintErrln("twical:", message) },
	}}, nil
}

func (f *sourceFlags) source(match []string) (source.Source, error) {
	if f.maxPosts < 0 || f.idleTimeout < 0 {
		return nil, usagef("--max-posts and --idle-timeout cannot be negative")
	}
	if f.xRules != nil && f.name != post.SourceX {
		return nil, usagef("--x-rule goes with --source x")
	}
	if _, err := source.ParseURL(f.url); err != nil && f.url != "" {
		return nil, usagef("--source-url: %v", err)
	}
	switch f.name {
	case post.SourceBluesky:
		return bluesky.New(f.url), nil
	case post.SourceMastodon:
		if f.url == "" {
			return nil, usagef("--source mastodon needs your server, as in --source-url https://mastodon.example")
		}
		return mastodon.New(f.url, os.Getenv(mastodon.TokenVariable))
	case post.SourceX:
		if f.maxPosts == 0 {
			return nil, usagef("X bills each post that it sends, so --source x needs a cap, as in --max-posts 1000")
		}
		rules := f.xRules
		if rules == nil {
			rules = []string{x.DefaultRule(match)}
		}
		return x.New(f.url, os.Getenv(x.TokenVariable), rules)
	case "":
		return nil, usagef("--source-url, --max-posts and --idle-timeout go with --source")
	}
	return nil, usagef("--source is bluesky, mastodon or x, not %q", f.name)
}

// follow adds the feed's posts to a store until the feed ends or ctx does.
func (f *liveFeed) follow(ctx context.Context, s *twical.Store) (err error) {
	f.announce()
	f.summary, err = s.Follow(ctx, f.source, f.opts)
	f.tagged = f.summary.Posts+f.summary.Deletes > 0
	return err
}

// forward is follow for a sink that has no store. The cursor is kept in the user's configuration folder.
func (f *liveFeed) forward(ctx context.Context, sink func(context.Context, []post.Post) error) error {
	dir, err := os.UserConfigDir()
	if err != nil {
		return fmt.Errorf("find a folder for the feed's cursor: %w", err)
	}
	f.announce()
	cursors := source.FileCursors(filepath.Join(dir, "twical", "cursors", url.QueryEscape(f.destination)))
	return source.Collect(ctx, f.source, cursors, sink, f.opts)
}

func (f *liveFeed) announce() {
	fmt.Fprintf(f.stderr, "Following %s; Ctrl-C stops.\n", f.source.Name())
}
