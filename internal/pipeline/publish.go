package pipeline

import (
	"context"
	"errors"
	"maps"
	"net/url"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"twical/internal/count"
	"twical/internal/mention"
	"twical/internal/pipeline/internal/delta"
	"twical/internal/pipeline/internal/snapshot"
	"twical/internal/pipeline/internal/wire"
	"twical/internal/pipeline/published"
	"twical/internal/rank"
	"twical/shared/post"
	"twical/shared/store"
)

const progressName = "progress"

// progress says how far publishing has come. What it does not call done, the next run does.
type progress struct {
	Ticket int64
	// Claimed and Done hold each partition's last commit that a publish has begun, and ended.
	Claimed, Done []int64
	Settled       settled
}

// settled describes the last settle.
type settled struct {
	Number   int64
	At       time.Time
	Stamp    int64
	Revision int64  // of the settings
	Types    string // the model's version
}

// batchDays are ranked and written together.
const batchDays = 32

func (r *run) publish(ctx context.Context, v *view) error {
	settle := r.nextSettle(v)
	seqs := make([]int64, len(v.shares))
	for i := range v.shares {
		if seqs[i] = v.shares[i].Seq; seqs[i] < r.progress.Claimed[i] {
			return nil // its export is older than what is published, and will soon be replaced
		}
	}
	if settle == nil && slices.Equal(seqs, r.progress.Done) {
		return nil
	}
	w := &published.Writer{
		Table: r.store.Table, FreezeBefore: post.DayOf(r.opts.Now().UTC()) - 1,
		Hiding: published.Hiding{Stamp: r.settings.HiddenStamp(), Hides: r.settings.HidesName()},
		Erased: map[mention.PostKey]bool{}, ErasedOn: map[post.Day]bool{},
	}
	dates, err := r.datesToPublish(ctx, v, w, settle != nil)
	if err != nil {
		return err
	}
	if w.Ticket, err = r.claim(ctx, seqs); err != nil {
		return err
	}
	if err := r.publishDays(ctx, v, *w, dates); err != nil {
		return err
	}
	if err := w.Finish(ctx, r.overview(v), dates); err != nil {
		return err
	}
	for i := 0; settle != nil && i < len(r.own); i++ {
		if err := r.own[i].log.Sweep(ctx); err != nil {
			return err
		}
	}
	r.report.Settled = settle != nil
	return r.finish(ctx, seqs, settle)
}

// nextSettle returns the settle that this publish is, if one is due and every partition is ready.
func (r *run) nextSettle(v *view) *settled {
	if !v.settleDue {
		return nil
	}
	next := &settled{r.progress.Settled.Number + 1, r.opts.Now().UTC(), v.stamp, r.settings.Revision, r.types.version}
	for number, x := range v.exports {
		if r.ownPartition(number) == nil {
			if x.ForSettle < next.Number {
				return nil
			}
			// Lists that were cut under older totals call for one more settle.
			next.Stamp = min(next.Stamp, x.Stamp)
		}
	}
	return next
}

// datesToPublish also tells the writer what was erased.
func (r *run) datesToPublish(ctx context.Context, v *view, w *published.Writer, all bool) (dates []post.Day, err error) {
	for i := range v.shares {
		s, done := &v.shares[i], r.progress.Done[i]
		dates = slices.AppendSeq(dates, maps.Keys(s.changedDays(done)))
		maps.Copy(w.ErasedOn, s.erasedDays(done))
		for _, e := range s.Erasures {
			w.Erased[e.Key] = true
		}
	}
	if all {
		var old []post.Day
		old, err = published.Dates(ctx, r.store.Table)
		dates = slices.AppendSeq(append(dates, old...), maps.Keys(v.days))
	}
	slices.Sort(dates)
	return slices.Compact(dates), err
}

// claim takes the next ticket. It succeeds only if nobody has taken one since this run began to
// read, so a higher ticket always stands for newer posts and settings.
func (r *run) claim(ctx context.Context, seqs []int64) (ticket int64, err error) {
	r.progress.Ticket++
	r.progress.Claimed = seqs
	return r.progress.Ticket, r.saveProgress(ctx)
}

func (r *run) saveProgress(ctx context.Context) (err error) {
	object := store.Object{Name: progressName, Data: wire.SealJSON(wire.Progress, r.progress)}
	r.progressTag, err = r.store.Bucket.Swap(ctx, object, r.progressTag)
	return err
}

// finish records that this publish is done, whatever others have recorded meanwhile.
func (r *run) finish(ctx context.Context, seqs []int64, settle *settled) error {
	for len(r.progress.Done) == len(seqs) {
		for i, seq := range seqs {
			r.progress.Done[i] = max(r.progress.Done[i], seq)
		}
		if settle != nil && settle.Number > r.progress.Settled.Number {
			r.progress.Settled = *settle
		}
		err := r.saveProgress(ctx)
		if !errors.Is(err, store.ErrConflict) {
			return err
		}
		r.progress = progress{}
		if r.progressTag, err = wire.LoadJSON(ctx, r.store.Bucket, progressName, wire.Progress, &r.progress); err != nil {
			return err
		}
	}
	return nil // the store has been repartitioned
}

func (r *run) overview(v *view) published.Overview {
	o := published.Overview{
		Newest: v.shares[0].Newest, Skipped: v.shares[0].Skipped, Published: r.opts.Now().UTC(),
		Models: map[string]string{"types": r.types.version}, Types: v.types.Types(), Partitions: len(v.shares),
	}
	for i := range v.shares {
		o.Posts += v.shares[i].Posts
	}
	taggers, _ := url.ParseQuery(v.shares[0].Models)
	for name := range taggers {
		o.Models[name] = taggers.Get(name)
	}
	return o
}

// publishDays goes through the dates in order, and holds only the shortlists that a batch needs.
// One batch is written while the next is ranked.
func (r *run) publishDays(ctx context.Context, v *view, w published.Writer, dates []post.Day) error {
	writes, ctx := errgroup.WithContext(ctx)
	writes.SetLimit(1)
	lists := map[post.Day][]dayList{}
	options := rank.Options{Types: v.types, HiddenNames: r.settings.Hidden}
	for batch := range slices.Chunk(dates, batchDays) {
		if err := errors.Join(ctx.Err(), r.gatherLists(ctx, v, lists, batch)); err != nil {
			if writeErr := writes.Wait(); writeErr != nil {
				return writeErr
			}
			return err
		}
		drafts, packs := rankDays(v, lists, batch, options)
		writes.Go(func() error {
			w.Texts = func(ctx context.Context, keys []mention.PostKey) (map[mention.PostKey]delta.Text, error) {
				wanted := map[mention.PostKey]string{}
				for _, key := range keys {
					if pack := packs[key]; pack != "" {
						wanted[key] = pack
					}
				}
				return snapshot.Texts(ctx, r.store.Bucket, wanted)
			}
			written, err := w.Publish(ctx, drafts)
			r.report.Days += written
			return err
		})
	}
	return writes.Wait()
}

// gatherLists makes lists hold each partition's shortlist for just the dates that bear on a batch.
func (r *run) gatherLists(ctx context.Context, v *view, lists map[post.Day][]dayList, batch []post.Day) error {
	needed := withinReach(slices.Values(batch))
	maps.DeleteFunc(lists, func(date post.Day, _ []dayList) bool { return !needed[date] })
	var reads errgroup.Group
	reads.SetLimit(8)
	for date := range needed {
		if lists[date] != nil || v.days[date] == nil {
			continue
		}
		all := make([]dayList, len(v.shares))
		lists[date] = all
		for number := range all {
			if p := r.ownPartition(number); p != nil {
				all[number] = p.shortlist(v.margins, v.days[date])
			} else if name := v.exports[number].Lists[date]; name != "" {
				reads.Go(func() error {
					_, err := loadGob(ctx, r.store.Bucket, name, wire.Shortlist, &all[number])
					return err
				})
			}
		}
	}
	return reads.Wait()
}

// rankDays returns a draft for each date, and the packs that hold the texts of their evidence.
func rankDays(v *view, lists map[post.Day][]dayList, dates []post.Day, o rank.Options) ([]published.Draft, map[mention.PostKey]string) {
	var shortlists []count.Shortlist
	packs := map[mention.PostKey]string{}
	for _, all := range lists {
		for _, list := range all {
			shortlists = append(shortlists, list.Shortlist)
			maps.Copy(packs, list.Packs)
		}
	}
	var days []count.Day
	drafts := make([]published.Draft, len(dates))
	for i, date := range dates {
		drafts[i] = published.Draft{Date: date, Support: v.support(date)}
		days = append(days, v.days[date]...)
	}
	for day, margin := range v.margins {
		shortlists = append(shortlists, count.Shortlist{Day: day, Margin: margin})
	}
	for _, d := range rank.Rank(shortlists, days, o) {
		rank.FillEvidence(&d, func(key mention.PostKey) (text, url string, ok bool) { return "", "", packs[key] != "" })
		i, _ := slices.BinarySearch(dates, d.Date)
		drafts[i].Details = append(drafts[i].Details, d)
	}
	return drafts, packs
}
