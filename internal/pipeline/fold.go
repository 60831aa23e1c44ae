package pipeline

import (
	"context"
	"maps"
	"time"

	"twical/internal/pipeline/internal/delta"
	"twical/internal/pipeline/internal/snapshot"
	"twical/internal/pipeline/internal/wire"
	"twical/internal/pipeline/published"
	"twical/shared/post"
	"twical/shared/store"
)

// commitBytes of deltas are enough for one commit, which bounds a fold's memory under any backlog.
const commitBytes = 2 << 20

func (r *run) fold(ctx context.Context) error {
	inTime := func() bool { return true }
	if deadline, ok := ctx.Deadline(); ok {
		halfway := time.Now().Add(time.Until(deadline) / 2)
		inTime = func() bool { return time.Now().Before(halfway) }
	}
	r.report.Backlog = 0
	for _, p := range r.own {
		if err := r.foldPartition(ctx, p, inTime); err != nil {
			return err
		}
		if p.number == 0 {
			r.report.Newest = p.log.Newest()
		}
	}
	return nil
}

func (r *run) foldPartition(ctx context.Context, p *partition, inTime func() bool) error {
	if err := p.log.Sync(ctx); err != nil {
		return err
	}
	if p.log.Seq() < r.progress.Claimed[p.number] {
		// Going on would overwrite what is left of the log.
		return wire.About(snapshot.Prefix(p.number, p.of)+"manifest", wire.ErrCorrupt)
	}
	var gathered intake
	late := false
	err := delta.Each(ctx, r.store.Table, delta.Group(p.number, p.of), func(page []store.Item) (bool, error) {
		for _, item := range page {
			if err := gathered.add(item); err != nil {
				r.unreadable = err
			}
			if gathered.bytes >= commitBytes {
				err := r.commit(ctx, p, gathered)
				if gathered, late = (intake{}), !inTime(); err != nil || late {
					return false, err
				}
			}
		}
		return true, nil
	})
	if err != nil {
		return err
	}
	if !late {
		return r.commit(ctx, p, gathered)
	}
	waiting, err := delta.Backlog(ctx, r.store.Table, p.number, p.of)
	r.report.Backlog += waiting
	return err
}

// intake is the deltas of one commit.
type intake struct {
	delta.Delta
	keys  []store.Key
	bytes int
}

func (in *intake) add(item store.Item) error {
	d, err := delta.Decode(item)
	if err == nil {
		in.Merge(d)
		in.keys, in.bytes = append(in.keys, item.Key), in.bytes+len(item.Value)
	}
	return err
}

// commit deletes the deltas only once the log holds them.
func (r *run) commit(ctx context.Context, p *partition, in intake) error {
	if len(in.keys) == 0 {
		return nil
	}
	added, err := p.log.Commit(ctx, in.Delta, post.DayOf(r.opts.Now().UTC()))
	if err != nil {
		return err
	}
	r.report.Deltas += len(in.keys)
	r.report.Posts += added
	r.report.Duplicates += len(in.Posts) - added
	return r.store.Table.Delete(ctx, in.keys...)
}

// expire drops the posts that are past retention, but none that has yet to be published.
func (r *run) expire(ctx context.Context, p *partition) error {
	if r.opts.Retention <= 0 {
		return nil
	}
	through := p.log.Expirable(post.DayOf(r.opts.Now().Add(-r.opts.Retention).UTC()), r.progress.Done[p.number])
	if through == 0 {
		return nil
	}
	var stillShown []snapshot.Shown
	for date := range withinReach(maps.Keys(p.days)) {
		details, err := published.Details(ctx, r.store.Table, date)
		if err != nil {
			return err
		}
		for _, d := range details {
			for _, e := range d.Evidence {
				if key := published.KeyOf(e); p.log.TextExpires(key, through) {
					stillShown = append(stillShown, snapshot.Shown{Key: key, Days: []post.Day{date}})
				}
			}
		}
	}
	return p.log.Expire(ctx, through, stillShown)
}
