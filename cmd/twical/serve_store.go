package main

import (
	"bufio"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"twical/shared/api"
	"twical/shared/store/sqlite"
	"twical/shared/twical"
)

// supply is where serve's posts come from, besides HTTP. At most one field is set.
type supply struct {
	files *postInput // read before serving starts
	feed  *liveFeed
	pipe  *pipedPosts
}

// pipedPosts is a standard input that may never end, or never bring anything.
type pipedPosts struct {
	*postInput
	buffer *bufio.Reader
}

func (f *serveFlags) openSupply(cmd *cobra.Command, args []string) (s supply, err error) {
	stdin := modeOf(cmd.InOrStdin())
	onlyStdin := !f.sample && !f.source.chosen() && (len(args) == 0 || slices.Equal(args, []string{"-"}))
	switch {
	case onlyStdin && len(args) == 0 && stdin&(fs.ModeDevice|fs.ModeSocket) != 0:
		if !f.store.chosen() {
			err = usagef("say what to serve: --data DIR, files, --sample, --source or --api")
		}
	case onlyStdin && !stdin.IsRegular():
		s.pipe = &pipedPosts{buffer: bufio.NewReader(cmd.InOrStdin())}
		cmd.SetIn(s.pipe.buffer)
		s.pipe.postInput, err = f.input.open(cmd, nil)
	default:
		if s.files, s.feed, err = f.open(cmd, args); s.feed != nil {
			s.files = nil
		}
	}
	return s, err
}

// modeOf tells a file from a pipe and a terminal. An empty file, or no file at all, counts as a pipe.
func modeOf(stream io.Reader) fs.FileMode {
	if file, ok := stream.(*os.File); ok {
		if info, err := file.Stat(); err == nil && (info.Size() > 0 || !info.Mode().IsRegular()) {
			return info.Mode()
		}
	}
	return fs.ModeNamedPipe
}

// follow adds the posts of a feed or a pipe until it ends or ctx does.
func (s supply) follow(ctx context.Context, store *twical.Store) error {
	switch {
	case s.feed != nil:
		if err := s.feed.follow(ctx, store); err != nil {
			return err
		}
		return s.feed.finish()
	case s.pipe != nil && s.pipe.bringsAnything(ctx):
		s.pipe.hideProgress()
		if err := s.pipe.record(store.Queue(ctx, s.pipe.input())); ctx.Err() == nil && err != nil {
			return err
		}
		return s.pipe.finish()
	}
	return nil
}

func (p *pipedPosts) bringsAnything(ctx context.Context) bool {
	arrived := make(chan bool, 1)
	go func() {
		_, err := p.buffer.Peek(1)
		arrived <- err == nil
	}()
	select {
	case ok := <-arrived:
		return ok
	case <-ctx.Done():
		return false
	}
}

func (f *serveFlags) serveStore(cmd *cobra.Command, args []string, tagging twical.Options, options api.Options) error {
	if err := f.checkRetention(); err != nil {
		return err
	}
	posts, err := f.openSupply(cmd, args)
	if err != nil {
		return err
	}
	// Listen first, so that a port in use is reported before a long load and not after it.
	listener, err := f.listen(cmd.Context())
	if err != nil {
		return err
	}
	defer listener.Close()
	return f.useStore(cmd, tagging, posts.files == nil, func(s *twical.Store) error {
		if err := f.applyRetention(cmd, s); err != nil {
			return err
		}
		if in := posts.files; in != nil {
			if err := in.record(s.Add(cmd.Context(), in.input())); err != nil {
				return err
			}
			if err := in.finish(); err != nil {
				return err
			}
		}
		options.Sample = f.sample && !f.store.chosen()
		if options.AddPosts, err = f.postAdder(cmd, s); err != nil {
			return err
		}
		return keepFresh(cmd, s, func(ctx context.Context) error {
			// A feed that fails for good ends the server, which would otherwise go stale unnoticed.
			jobs, ctx := errgroup.WithContext(ctx)
			jobs.Go(func() error { return posts.follow(ctx, s) })
			jobs.Go(func() error { return serveUntilDone(ctx, cmd, listener, api.New(s, options)) })
			return jobs.Wait()
		})
	})
}

// scratchRetentionDays is how long serve keeps the posts of a feed or a pipe without --data.
const scratchRetentionDays = 7

// useStore calls fn with the store of --data, or else a temporary one. An endless input is kept
// on disk and for a limited time, so that it fills neither memory nor the disk.
func (f *serveFlags) useStore(cmd *cobra.Command, o twical.Options, endless bool, fn func(*twical.Store) error) (err error) {
	if f.store.chosen() {
		return f.store.useOrCreate(cmd, o, fn)
	}
	cmd.PrintErrln("Nothing is stored; --data DIR keeps the posts.")
	var s *twical.Store
	if endless {
		s, err = twical.Open(cmd.Context(), sqlite.TemporaryFolder(), o)
	} else {
		s, err = twical.OpenTemporary(o)
	}
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.Close()) }()
	if endless {
		if err := s.SetRetention(cmd.Context(), scratchRetentionDays); err != nil {
			return err
		}
	}
	return fn(s)
}
