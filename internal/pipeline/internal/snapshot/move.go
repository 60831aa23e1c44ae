package snapshot

import (
	"cmp"
	"context"
	"slices"

	"twical/internal/mention"
	"twical/internal/pipeline/internal/delta"
	"twical/internal/pipeline/internal/wire"
	"twical/shared/store"
)

type noCounter struct{}

func (noCounter) Reset()                     {}
func (noCounter) Add(int64, *mention.Record) {}

// Move fills the log of one partition out of a new number from the logs of the old number, which
// it leaves alone. Posts keep their day of arrival. It can be repeated.
func Move(ctx context.Context, bucket store.Bucket, from, partition, partitions int) error {
	segments, shown, totals, err := survey(ctx, bucket, from)
	if err != nil {
		return err
	}
	l := Open(bucket, Prefix(partition, partitions), noCounter{})
	if err := l.Sync(ctx); err != nil {
		return err
	}
	if l.Seq() == 0 {
		if err := l.Expire(ctx, 0, shown); err != nil {
			return err
		}
	}
	for _, s := range segments {
		all := totals
		if err := s.eachBlock(ctx, bucket, func(b *block) error { return b.unfold(ctx, bucket, &all) }); err != nil {
			return err
		}
		parts, err := all.Split(partitions)
		if err != nil {
			return err
		}
		if _, err := l.Commit(ctx, parts[partition], s.Arrived); err != nil {
			return err
		}
	}
	return nil
}

// survey returns all partitions' segments by day of arrival, the posts that frozen days may show
// though they have no text in the logs, and what the manifests alone know.
func survey(ctx context.Context, bucket store.Bucket, partitions int) (segments []segment, shown []Shown, totals delta.Delta, err error) {
	totals.Skips = []delta.Skip{{Key: mention.KeyOf("", "")}}
	for p := range partitions {
		var m manifest
		if _, err := wire.LoadJSON(ctx, bucket, manifestName(Prefix(p, partitions)), wire.Manifest, &m); err != nil {
			return nil, nil, totals, err
		}
		leftovers, err := readLeftovers(ctx, bucket, m.Leftovers)
		if err != nil {
			return nil, nil, totals, err
		}
		segments, shown = append(segments, m.Segments...), append(shown, leftovers...)
		totals.Skips[0].Records += m.Skipped
		totals.Merge(delta.Delta{Newest: m.Newest, Models: m.Models})
	}
	for i := 0; i < len(segments) && err == nil; i++ {
		err = segments[i].eachBlock(ctx, bucket, func(b *block) error {
			shown = append(shown, b.erased...)
			return nil
		})
	}
	slices.SortStableFunc(segments, func(a, b segment) int { return cmp.Compare(a.Arrived, b.Arrived) })
	return segments, shown, totals, err
}

// unfold adds the block's posts, with their texts, and its deletes to a delta.
func (b *block) unfold(ctx context.Context, bucket store.Bucket, d *delta.Delta) error {
	packOf := map[mention.PostKey]string{}
	for _, p := range b.packs {
		for _, key := range p.keys {
			packOf[key] = p.name
		}
	}
	texts, err := Texts(ctx, bucket, packOf)
	if err != nil {
		return err
	}
	d.Deletes = append(d.Deletes, b.deletes...)
	return b.eachRecord(func(r *mention.Record, encoded []byte) {
		d.Posts = append(d.Posts, delta.Post{Key: r.Key(), Record: encoded, Text: texts[r.Key()]})
	})
}
