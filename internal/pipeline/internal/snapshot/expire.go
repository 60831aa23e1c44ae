package snapshot

import (
	"context"

	"twical/internal/mention"
	"twical/internal/pipeline/internal/wire"
	"twical/shared/post"
	"twical/shared/store"
)

// Expirable returns the last commit of the oldest segments that arrived before a day and hold no
// commit after limit, or 0 if there are none.
func (l *Log) Expirable(before post.Day, limit int64) (through int64) {
	for _, s := range l.manifest.Segments {
		if s.Arrived >= before || s.Last > limit {
			break
		}
		through = s.Last
	}
	return through
}

// TextExpires reports whether a post's text came with a commit up to through.
func (l *Log) TextExpires(key mention.PostKey, through int64) bool {
	return l.PackOf(key) != "" && l.packs[l.posts.get(key).pack()].seq <= through
}

// Expire drops the commits up to through, with their texts, and counts the rest anew. Published
// days go on showing some of the posts: the log remembers those, so that a delete can find them.
// It returns store.ErrConflict if another process committed first.
func (l *Log) Expire(ctx context.Context, through int64, stillShown []Shown) error {
	next, dir := l.draft()
	for len(next.Segments) > 0 && next.Segments[0].Last <= through {
		next.Segments = next.Segments[1:]
	}
	for key, days := range l.leftovers {
		stillShown = append(stillShown, Shown{key, days})
	}
	next.ExpiredAt, next.Leftovers = next.Seq, dir+"leftovers"
	file := wire.Encode(wire.Leftovers, func(c *wire.Codec) { wire.List(c, &stillShown, codeShown) })
	if err := l.swap(ctx, next, []store.Object{{Name: next.Leftovers, Data: file}}); err != nil {
		return err
	}
	l.applied = -1
	if err := l.Sync(ctx); err != nil {
		return err
	}
	return l.Sweep(ctx)
}

func readLeftovers(ctx context.Context, bucket store.Bucket, name string) (leftovers []Shown, err error) {
	if name == "" {
		return nil, nil
	}
	_, err = wire.LoadFields(ctx, bucket, name, wire.Leftovers, func(c *wire.Codec) { wire.List(c, &leftovers, codeShown) })
	return leftovers, err
}
