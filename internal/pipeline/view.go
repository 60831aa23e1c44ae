package pipeline

import (
	"context"
	"maps"
	"slices"

	"twical/internal/count"
	"twical/internal/eventtype"
	"twical/shared/post"
)

// view is every partition as a run sees it: its own as they stand, and the others as last exported.
type view struct {
	shares  []share
	exports []export // of all partitions, or none if the run has them all
	types   *eventtype.Model

	totals  count.Totals
	margins count.Margins
	days    map[post.Day][]count.Day // each date's languages, in order
	// stamp is the sum of the partitions' commits, which grows with any change to the counts.
	stamp     int64
	settleDue bool
}

func (r *run) view(ctx context.Context) (*view, error) {
	n := r.settings.Partitions
	v := &view{shares: make([]share, n), days: map[post.Day][]count.Day{}}
	totals := make([]count.Totals, n)
	for number := range n {
		if len(r.own) < n {
			x, err := loadExport(ctx, r.store.Bucket, number, n)
			if err != nil {
				return nil, err
			}
			v.exports, v.shares[number] = append(v.exports, x), x.Share
		}
		if p := r.ownPartition(number); p != nil {
			v.shares[number] = p.share(r.progress.Done[number])
		}
		totals[number] = v.shares[number].Totals
		v.stamp += v.shares[number].Seq
	}
	v.totals = count.Sum(totals...)
	v.margins = v.totals.Margins()
	for _, day := range slices.SortedFunc(maps.Keys(v.totals), count.Day.Compare) {
		v.days[day.Date] = append(v.days[day.Date], day)
	}

	var err error
	if v.types, err = r.types.serving(ctx, r.store.Bucket, r.opts.Types, r.settings); err != nil {
		return nil, err
	}
	last := r.progress.Settled
	v.settleDue = last.Revision != r.settings.Revision || last.Types != r.types.version ||
		last.Stamp != v.stamp && (r.settleEvery == 0 || r.opts.Now().Sub(last.At) >= r.settleEvery)
	return v, nil
}

func (v *view) support(date post.Day) (sum int64) {
	for i := range v.shares {
		sum += v.shares[i].Days[date].Support
	}
	return sum
}
