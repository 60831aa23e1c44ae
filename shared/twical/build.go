package twical

import (
	"cmp"
	"context"
	"slices"

	"twical/internal/count"
	"twical/internal/eventtype"
	"twical/internal/input"
	"twical/internal/mention"
	"twical/internal/oneshot"
	"twical/internal/pipeline/settings"
	"twical/internal/rank"
	"twical/shared/calendar"
)

// RankingFileName is the name of the ranking's model in a folder of models.
const RankingFileName = rank.FileName

// BuildOptions says how Build reads posts, and what it leaves out.
type BuildOptions struct {
	Options
	// Hide lists the entities whose events are left out, in any spelling.
	Hide []string
	// Days, if set, is asked which days are wanted once the posts are counted. Ranking fewer days is faster.
	Days func(calendar.Status) (from, to Day)
}

// Build reads posts on every core and returns their calendar. It stores nothing, though a large
// input needs a temporary file while it runs.
func Build(ctx context.Context, in Input, o BuildOptions) (calendar.Reader, Summary, error) {
	tagger, err := NewTagger(o.Options)
	if err != nil {
		return nil, Summary{}, err
	}
	var chosen settings.Settings
	if err := chosen.Hide(o.Hide...); err != nil {
		return nil, Summary{}, err
	}
	ranking := rank.Options{HiddenNames: chosen.Hidden}
	if ranking.Models, err = rank.Load(o.Models); err != nil {
		return nil, Summary{}, err
	}
	if o.Models == "" {
		go eventtype.Shipped() // these cannot fail, so they can be unpacked while the posts are read
	} else if ranking.Types, err = eventtype.Load(o.Models); err != nil {
		return nil, Summary{}, err
	}
	builder := oneshot.New()
	summary, err := countPosts(ctx, in, tagger, builder)
	if err != nil {
		return nil, summary, cmp.Or(err, builder.Close())
	}
	if ranking.Types == nil {
		ranking.Types = eventtype.Shipped()
	}
	var details []calendar.Detail
	if o.Days != nil {
		from, to := o.Days(builder.Status())
		wanted := slices.DeleteFunc(builder.Days(), func(d count.Day) bool { return d.Date < from-calendar.MaxEventDays || d.Date > to })
		details = builder.Rank(wanted, ranking)
	}
	if len(details) == 0 { // the status then tells which days do have entries
		details = builder.Rank(builder.Days(), ranking)
	}
	status := builder.Status()
	if err := builder.Close(); err != nil {
		return nil, summary, err
	}
	return calendar.NewMemory(details, ranking.ShownTypes(ranking.Types.Types()), status), summary, nil
}

func countPosts(ctx context.Context, in Input, t *Tagger, builder *oneshot.Builder) (summary Summary, err error) {
	newWorker := func() func([]Post) (*mention.Batch, error) {
		tagger := t.borrow()
		return func(posts []Post) (*mention.Batch, error) { return oneshot.NewBatch(posts, tagger.TagAllDated), nil }
	}
	summary.ReadSummary, err = input.Read(ctx, in.Files, in.ReadOptions, newWorker, func(batch *mention.Batch) error {
		summary.Dated += batch.Dated
		summary.Unsupported += batch.Unsupported
		summary.Refused += batch.Future + batch.Oversized
		defer oneshot.Recycle(batch)
		return builder.Count(batch)
	})
	summary.Duplicates = builder.Duplicates
	return summary, err
}
