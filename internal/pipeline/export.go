package pipeline

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"maps"
	"slices"

	"twical/internal/pipeline/internal/attempt"
	"twical/internal/pipeline/internal/wire"
	"twical/shared/post"
	"twical/shared/store"
)

// export is how a partition shows itself to runs in other processes. All of it follows from the log.
type export struct {
	Serial    int64
	Share     share
	ExpiredAt int64
	// Lists names each date's shortlist. The partition that publishes needs none.
	Lists map[post.Day]string
	// ForSettle is the last settle for which all lists were made, under the totals of Stamp.
	ForSettle, Stamp int64

	tag string
}

// listsPerPut bounds the shortlists that an export holds in memory.
const listsPerPut = 32

func exportPrefix(partition, partitions int) string {
	return fmt.Sprintf("export/%d/%d/", partitions, partition)
}

func sealGob(kind wire.Kind, value any) ([]byte, error) {
	var payload bytes.Buffer
	err := gob.NewEncoder(&payload).Encode(value)
	return wire.Seal(kind, payload.Bytes()), err
}

func loadGob(ctx context.Context, bucket store.Bucket, name string, kind wire.Kind, value any) (tag string, err error) {
	payload, tag, err := wire.Load(ctx, bucket, name, kind)
	if err == nil && gob.NewDecoder(bytes.NewReader(payload)).Decode(value) != nil {
		err = wire.About(name, wire.ErrCorrupt)
	}
	return tag, err
}

func loadExport(ctx context.Context, bucket store.Bucket, partition, partitions int) (x export, err error) {
	x.tag, err = loadGob(ctx, bucket, exportPrefix(partition, partitions)+"summary", wire.Export, &x)
	if errors.Is(err, store.ErrNotFound) {
		return x, nil
	}
	return x, err
}

// export brings a partition's export up to date: the days that changed, or all for a settle.
func (r *run) export(ctx context.Context, v *view, p *partition) error {
	old := v.exports[p.number]
	x := old
	x.Serial, x.Share, x.ExpiredAt, x.Lists = old.Serial+1, v.shares[p.number], p.log.ExpiredAt(), map[post.Day]string{}
	listed := r.ownPartition(0) == nil
	forSettle := listed && v.settleDue && old.ForSettle <= r.progress.Settled.Number
	if x.Share.Seq < old.Share.Seq || x.Share.Seq == old.Share.Seq && !forSettle {
		return nil
	}
	if forSettle {
		x.ForSettle, x.Stamp = r.progress.Settled.Number+1, v.stamp
		if err := p.log.Sweep(ctx); err != nil {
			return err
		}
	}
	prefix := exportPrefix(p.number, p.of)
	if listed {
		changed := x.Share.changedDays(old.Share.Seq)
		// Erasures that were published by another way are no longer in the share.
		all := forSettle || x.ExpiredAt != old.ExpiredAt || r.progress.Done[p.number] > old.Share.Seq
		dir := attempt.Start(prefix, x.Serial)
		var stale []post.Day
		for date := range x.Share.Days {
			if x.Lists[date] = old.Lists[date]; all || changed[date] || x.Lists[date] == "" {
				x.Lists[date], stale = dir+date.String(), append(stale, date)
			}
		}
		if err := r.putLists(ctx, v, p, stale, x.Lists); err != nil {
			return err
		}
	}
	summary, err := sealGob(wire.Export, x)
	if err != nil {
		return err
	}
	if _, err := r.store.Bucket.Swap(ctx, store.Object{Name: prefix + "summary", Data: summary}, old.tag); err != nil {
		return err
	}
	// The lists of the last export stay for one more, as a publish may be reading them.
	return attempt.Sweep(ctx, r.store.Bucket, prefix, x.Serial, slices.AppendSeq(slices.Collect(maps.Values(x.Lists)), maps.Values(old.Lists)))
}

func (r *run) putLists(ctx context.Context, v *view, p *partition, dates []post.Day, names map[post.Day]string) error {
	for batch := range slices.Chunk(dates, listsPerPut) {
		objects := make([]store.Object, len(batch))
		for i, date := range batch {
			data, err := sealGob(wire.Shortlist, p.shortlist(v.margins, v.days[date]))
			if err != nil {
				return err
			}
			objects[i] = store.Object{Name: names[date], Data: data}
		}
		if err := r.store.Bucket.Put(ctx, objects...); err != nil {
			return err
		}
	}
	return nil
}
