//go:build linux

package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"
	"time"

	"twical/bench/internal/process"
)

const (
	// tick is the time between two bodies of posts.
	tick           = 100 * time.Millisecond
	ticksPerSecond = int(time.Second / tick)
	// Each reader sends one request a second, and there is one reader for each tick of that second.
	readers = ticksPerSecond
	// One body in resendEvery is sent twice, as by a client that missed the answer.
	resendEvery = 50
	// soakGrace is how long after its end a soak may still be sending.
	soakGrace = 2 * time.Minute
)

// soak is a steady load on a server. Requests are due on a fixed clock and timed from then,
// so that a stall counts against every request that it holds up.
type soak struct {
	*server
	start time.Time
	ticks int

	mu       sync.Mutex
	minute   tally
	firstErr error
}

// tally is what happened in a minute.
type tally struct {
	posts, errors int
	writes, reads []time.Duration
	lag           time.Duration // the most by which the calendar was behind the stream
}

func (b *bench) soak(ctx context.Context, length time.Duration, rate int) error {
	ticks, perBody := int(length/tick), rate/ticksPerSecond
	if ticks < 1 || perBody < 1 {
		return errors.New("a soak needs 100 ms and 10 posts a second at least")
	}
	stream := stretch{0, ticks * perBody, tick / time.Duration(perBody)}
	posts, err := b.input(ctx, stream)
	if err != nil {
		return err
	}
	dir, err := b.emptyStore("soaked", stream.To)
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	// The server settles its store before it exits.
	err = b.serve(ctx, dir, func(server *server) error {
		s := &soak{server: server, start: time.Now(), ticks: ticks}
		return s.run(ctx, posts, perBody)
	})
	if err != nil {
		return err
	}
	fmt.Printf("\nSent %s posts.\n", whole(stream.To))
	return checkStore(ctx, dir, posts)
}

func (s *soak) run(ctx context.Context, posts string, perBody int) error {
	ctx, cancel := context.WithDeadline(ctx, s.due(s.ticks).Add(soakGrace))
	defer cancel()
	var clients sync.WaitGroup
	clients.Go(func() { s.note(s.write(ctx, posts, perBody), nil) })
	clients.Go(func() { s.watchLag(ctx) })
	for n := range readers {
		clients.Go(func() { s.read(ctx, n) })
	}
	fmt.Println("| Minute | Posts | Reads | Errors | POST median, ms | POST 99%, ms | GET median, ms | GET 99%, ms | Longest lag, s | Server's cores | Peak MB |")
	fmt.Println("|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|")
	const perMinute = int(time.Minute / tick)
	for minute := 1; (minute-1)*perMinute < s.ticks && ctx.Err() == nil; minute++ {
		c, err := process.During(s.pid, func() error {
			if minute*perMinute < s.ticks {
				s.wait(ctx, s.due(minute*perMinute))
			} else {
				clients.Wait()
			}
			return nil
		})
		s.note(err, nil)
		s.printMinute(minute, c)
	}
	clients.Wait()
	return cmp.Or(s.firstErr, ctx.Err())
}

func (s *soak) due(n int) time.Time { return s.start.Add(time.Duration(n) * tick) }

// wait reports whether the time came before the context's end.
func (s *soak) wait(ctx context.Context, until time.Time) bool {
	select {
	case <-ctx.Done():
	case <-time.After(time.Until(until)):
	}
	return ctx.Err() == nil
}

// note counts an error or, if there is none, applies success to this minute's tally.
func (s *soak) note(err error, success func(*tally)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err != nil {
		s.minute.errors++
		s.firstErr = cmp.Or(s.firstErr, err)
	} else if success != nil {
		success(&s.minute)
	}
}

func (s *soak) write(ctx context.Context, path string, perBody int) error {
	var sending sync.WaitGroup
	defer sending.Wait()
	slots, n := make(chan struct{}, senders), 0
	return eachBatch(path, perBody, func(lines []byte, posts int) error {
		due, resend := s.due(n), n%resendEvery == 0
		if n++; !s.wait(ctx, due) {
			return ctx.Err()
		}
		slots <- struct{}{}
		sending.Go(func() {
			defer func() { <-slots }()
			s.note(s.add(ctx, lines, posts), func(t *tally) { t.posts, t.writes = t.posts+posts, append(t.writes, time.Since(due)) })
			if resend {
				s.note(s.add(ctx, lines, posts), nil)
			}
		})
		return nil
	})
}

func (s *soak) read(ctx context.Context, reader int) {
	for n := reader; n < s.ticks && s.wait(ctx, s.due(n)); n += readers {
		_, err := s.call(ctx, listRoutes[n%len(listRoutes)].target, nil)
		s.note(err, func(t *tally) { t.reads = append(t.reads, time.Since(s.due(n))) })
	}
}

// watchLag measures how far the calendar is behind the stream. It can read that off the newest post's time,
// because the posts' times advance at the pace at which they are sent.
func (s *soak) watchLag(ctx context.Context) {
	for n := 0; n < s.ticks && s.wait(ctx, s.due(n)); n += ticksPerSecond {
		status, err := s.status(ctx)
		s.note(err, func(t *tally) { t.lag = max(t.lag, time.Since(s.start)-max(status.NewestPost.Sub(streamStart), 0)) })
	}
}

func (s *soak) printMinute(minute int, c process.Cost) {
	s.mu.Lock()
	t := s.minute
	s.minute = tally{}
	s.mu.Unlock()
	fmt.Printf("| %d | %s | %s | %d | %s | %s | %s | %s | %.0f | %.2f | %.0f |\n", minute, whole(t.posts), whole(len(t.reads)), t.errors,
		percentile(t.writes, 50), percentile(t.writes, 99), percentile(t.reads, 50), percentile(t.reads, 99),
		t.lag.Seconds(), c.CPU.Seconds()/c.Wall.Seconds(), c.Megabytes)
}

func percentile(times []time.Duration, percent int) string {
	if len(times) == 0 {
		return ""
	}
	slices.Sort(times)
	return milliseconds(times[len(times)*percent/100])
}
