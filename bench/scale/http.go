//go:build linux

package main

import (
	"context"
	"errors"
	"os"

	"golang.org/x/sync/errgroup"

	"twical/shared/calendar"
)

const (
	searchWord = "house"
	wholeYear  = "from=2025-01-01&to=2025-12-31"
	routeCalls = 20
	// postsPerBody and senders are those of a bulk load over HTTP.
	postsPerBody, senders = 1000, 4
)

type route struct{ label, target string }

// listRoutes are the routes that any calendar answers, even an empty one.
var listRoutes = []route{
	{"`/v1/events`", "/v1/events"},
	{"`/v1/events`, a year's top 5", "/v1/events?" + wholeYear},
	{"`/v1/events`, a year's search", "/v1/events?q=" + searchWord + "&" + wholeYear},
	{"`/v1/events.ics`", "/v1/events.ics"},
	{"`/v1/events.atom`", "/v1/events.atom"},
	{"`/v1/events.csv`", "/v1/events.csv"},
	{"`/v1/changes`", "/v1/changes"},
	{"`/v1/types`", "/v1/types"},
	{"`/v1/status`", "/v1/status"},
	{"`/`", "/"},
}

// timeRoutes prints the cost of each GET to the process that answers it.
func timeRoutes(r row, pid int, get func(target string) ([]byte, error)) error {
	shown, err := decode[calendar.Calendar](get("/v1/events"))
	if err != nil {
		return err
	}
	if len(shown.Days) == 0 {
		return errors.New("the calendar is empty")
	}
	entry := route{"`/v1/events/{id}`", "/v1/events/" + shown.Days[0].Entries[0].ID}
	posts := route{"`/v1/events/{id}/posts`", entry.target + "/posts"}
	for _, route := range append([]route{entry, posts}, listRoutes...) {
		r.label = route.label
		if err := r.repeat(pid, routeCalls, func() error { _, err := get(route.target); return err }); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) routes(ctx context.Context, size int) error {
	dir, err := b.ingested(ctx, size)
	if err != nil {
		return err
	}
	return b.serve(ctx, dir, func(s *server) error {
		// The server folds once as it starts, which would be charged to the first routes.
		err := row{size, "HTTP", "`serve`, from its start until idle", 0}.repeat(s.pid, 1, s.rest)
		if err == nil {
			err = timeRoutes(row{size: size, through: "HTTP"}, s.pid, func(target string) ([]byte, error) { return s.call(ctx, target, nil) })
		}
		if err != nil {
			return err
		}
		return row{size, "HTTP", "`POST /v1/tag`", 0}.repeat(s.pid, routeCalls, func() error {
			_, err := s.call(ctx, "/v1/tag", []byte(`{"text": "Blue Atlas releases Paper Moons on Friday"}`))
			return err
		})
	})
}

// post sends the stream to an empty store as fast as the server takes it, until all of it is on the calendar.
func (b *bench) post(ctx context.Context, size int) error {
	posts, err := b.input(ctx, first(size))
	if err != nil {
		return err
	}
	dir, err := b.emptyStore("posted", size)
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	return b.serve(ctx, dir, func(s *server) error {
		return row{size, "HTTP", "`POST /v1/posts`, until published", size}.repeat(s.pid, 1, func() error {
			sending, sendCtx := errgroup.WithContext(ctx)
			sending.SetLimit(senders)
			err := eachBatch(posts, postsPerBody, func(lines []byte, posts int) error {
				sending.Go(func() error { return s.add(sendCtx, lines, posts) })
				return sendCtx.Err()
			})
			if err = errors.Join(sending.Wait(), err); err == nil {
				_, err = s.catchUp(ctx, first(size).timeOf(size-1))
			}
			return err
		})
	})
}
