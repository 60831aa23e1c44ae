// Package feed opens a live feed by its network's name, for a command line.
package feed

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"

	"twical/shared/post"
	"twical/shared/source"
	"twical/shared/source/bluesky"
	"twical/shared/source/mastodon"
	"twical/shared/source/x"
)

// The environment variables that hold the feeds' tokens.
const (
	MastodonTokenVariable = mastodon.TokenVariable
	XTokenVariable        = x.TokenVariable
)

// Names lists the networks that have a feed.
var Names = []string{post.SourceBluesky, post.SourceMastodon, post.SourceX}

// Options adjusts how a feed is followed.
type Options = source.Options

// Choice is a feed as the user's flags describe it.
type Choice struct {
	Name, URL string
	XRules    []string
	Words     []string // of --match, which narrow X's default rule
	Options
}

// Feed is a feed that is ready to follow.
type Feed struct {
	source.Source
	Options Options
}

// Open checks the choice and the token. It does not connect.
func (c Choice) Open() (Feed, error) {
	src, err := c.source()
	return Feed{src, c.Options}, err
}

func (c Choice) source() (source.Source, error) {
	if c.MaxPosts < 0 || c.IdleTimeout < 0 {
		return nil, errors.New("--max-posts and --idle-timeout cannot be negative")
	}
	if c.XRules != nil && c.Name != post.SourceX {
		return nil, errors.New("--x-rule goes with --source x")
	}
	if _, err := source.ParseURL(c.URL); err != nil && c.URL != "" {
		return nil, fmt.Errorf("--source-url: %w", err)
	}
	switch c.Name {
	case post.SourceBluesky:
		return bluesky.New(c.URL), nil
	case post.SourceMastodon:
		if c.URL == "" {
			return nil, errors.New("--source mastodon needs your server, as in --source-url https://mastodon.example")
		}
		return mastodon.New(c.URL, os.Getenv(MastodonTokenVariable))
	case post.SourceX:
		if c.MaxPosts == 0 {
			return nil, errors.New("--source x needs a cap, as in --max-posts 1000, since X bills each post that it sends")
		}
		if c.XRules == nil {
			c.XRules = []string{x.DefaultRule(c.Words)}
		}
		return x.New(c.URL, os.Getenv(XTokenVariable), c.XRules)
	case "":
		return nil, errors.New("--source-url, --max-posts and --idle-timeout go with --source")
	}
	return nil, fmt.Errorf("--source is bluesky, mastodon or x, not %q", c.Name)
}

// Forward passes the feed's posts to a sink that has no store. The cursor is kept in the user's
// configuration folder, under the destination's name.
func (f Feed) Forward(ctx context.Context, destination string, sink func(context.Context, []post.Post) error) error {
	dir, err := os.UserConfigDir()
	if err != nil {
		return fmt.Errorf("find a folder for the feed's cursor: %w", err)
	}
	cursors := source.FileCursors(filepath.Join(dir, "twical", "cursors", url.QueryEscape(destination)))
	return source.Collect(ctx, f.Source, cursors, sink, f.Options)
}
