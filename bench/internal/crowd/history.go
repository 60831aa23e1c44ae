package crowd

import (
	"context"
	"sync/atomic"
	"time"

	"twical/internal/mention"
	"twical/internal/pipeline"
	"twical/shared/post"
	"twical/shared/store"
)

const day = 24 * time.Hour

// History is a steady stream that ran for some days, and that had no deletes.
type History struct {
	End       time.Time
	Days      int
	PostsADay int // counted or not
}

const historySeed = 1

// Counted returns how many of the history's posts count.
func (h History) Counted() int { return int(float64(h.Days*h.PostsADay) * CountedShare) }

func (h History) timeOf(post int) time.Time {
	return h.End.Add(-time.Duration(h.Counted()-post) * (time.Duration(h.Days) * day / time.Duration(h.Counted())))
}

// Play invents the history's counted posts. For each it calls at with the post's time, and adds the post to the
// batch that at returns.
func (h History) Play(at func(time.Time) *mention.Batch) {
	c := New(historySeed)
	for n := range h.Counted() {
		c.Add(at(h.timeOf(n)), h.timeOf(n))
	}
}

// After returns the Crowd that goes on from the history, and deletes some of its posts.
func (h History) After(seed uint64) *Crowd {
	c := New(historySeed + 1 + seed)
	c.history = h
	return c
}

// Load stores the posts that play invents, on a clock that follows them, and settles at the end.
func Load(ctx context.Context, s store.Store, o pipeline.Options, end time.Time, play func(at func(time.Time) *mention.Batch)) error {
	var clock atomic.Int64
	o.Now = func() time.Time { return time.Unix(clock.Load(), 0) }
	return pipeline.NewFolder(s, o).Load(ctx, func(_ context.Context, add func(*pipeline.Batch) error) (err error) {
		batch := pipeline.NewIngester(s, 0).NewBatch()
		flush := func() {
			if err == nil {
				err = add(batch)
			}
			batch.Posts.Reset()
		}
		play(func(now time.Time) *mention.Batch {
			if batch.Counted() == 1000 {
				flush()
			}
			clock.Store(now.Unix())
			return &batch.Posts
		})
		flush()
		clock.Store(end.Unix())
		return err
	})
}

// Stream simulates a number of posts of a live stream. It adds the share of them that count, and a delete for
// every ten posts. It returns the time after the last post.
func (c *Crowd) Stream(b *mention.Batch, posts int, now time.Time, apart time.Duration) time.Time {
	for range posts {
		if now = now.Add(apart); c.Float64() < CountedShare {
			c.Add(b, now)
		}
		if c.IntN(10) == 0 {
			b.Retractions = append(b.Retractions, mention.Retraction{Source: post.SourceX, ID: c.deletedID(now)})
		}
	}
	return now
}

// deletedID returns an id to delete: two times in three from the last hour, and otherwise from anywhere in the
// history. As in a real stream, most deletes name a post that does not count.
func (c *Crowd) deletedID(now time.Time) string {
	old, counted := c.IntN(3) == 0, c.Float64() < CountedShare
	switch {
	case counted && old && c.history.Counted() > 0:
		return idAt(c.history.timeOf(c.IntN(c.history.Counted())), historySeed)
	case counted && len(c.recent) > 0:
		return c.recent[c.IntN(len(c.recent))]
	case old:
		return idAt(c.history.End.Add(-time.Duration(c.Float64()*float64(c.history.Days)*float64(day))), 0)
	}
	return idAt(now.Add(-time.Duration(c.Int64N(int64(time.Hour)))), 0)
}
