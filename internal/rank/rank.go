// Package rank turns days' shortlists into calendar entries.
//
// Package merge decides which counted pairs are one event, package describe chooses its name,
// phrase and title, and package score says how sure it is. This package runs the three, holds their
// fitted models, and fills in the entries. docs/ranking.md gives the reasons.
package rank

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"twical/internal/count"
	"twical/internal/describe"
	"twical/internal/eventtype"
	"twical/internal/merge"
	"twical/internal/parallel"
	"twical/shared/calendar"
	"twical/shared/post"
)

// Options are the settings that bear on entries. The zero value hides nothing and has no types.
type Options struct {
	Types *eventtype.Model
	// Models is nil for the shipped models.
	Models *Models
	// HiddenNames are the entities whose events are left out, in any spelling.
	HiddenNames []string
	// Workers is how many stories are described at once. 0 is one.
	Workers int
}

// Rank returns the entries of the given days, in the order of the days and by descending score.
// The shortlists must cover count.WithinReach(days). Finish each entry with FillEvidence.
func Rank(lists []count.Shortlist, days []count.Day, o Options) []calendar.Detail {
	r := NewRanker(o)
	for _, list := range lists {
		r.Add(merge.Group(list))
	}
	return r.Rank(days)
}

// Ranker ranks a long run of days while it holds only those within reach: its Merger takes each day
// as it is needed, and forgets it again. It is not safe for concurrent use.
type Ranker struct {
	*merge.Merger
	models     *Models
	describers []*describe.Describer // one for each worker
	hidden     hiding
}

// NewRanker returns a Ranker that has no days yet.
func NewRanker(o Options) *Ranker {
	models := o.Models
	if models == nil {
		models = Shipped()
	}
	r := &Ranker{Merger: merge.New(nil), models: models, hidden: newHiding(o.HiddenNames)}
	for range max(o.Workers, 1) {
		r.describers = append(r.describers, models.Describer(o.Types))
	}
	return r
}

// Rank returns the entries of some days, in the order of the days and by descending score. The days within
// count.Reach of them must have been added.
func (r *Ranker) Rank(days []count.Day) []calendar.Detail {
	var stories []*merge.Story
	ends := make([]int, len(days))
	for i, day := range days {
		stories = append(stories, r.Stories(day)...)
		ends[i] = len(stories)
	}
	details := make([]calendar.Detail, len(stories))
	parallel.Each(len(r.describers), len(stories), func(worker, i int) {
		if desc := r.describers[worker].Describe(stories[i]); r.hidden.apply(desc) {
			details[i] = r.models.detail(desc)
		}
	})
	start := 0
	for _, end := range ends {
		slices.SortFunc(details[start:end], func(a, b calendar.Detail) int {
			return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(b.Confidence, a.Confidence), strings.Compare(a.ID, b.ID))
		})
		start = end
	}
	return slices.DeleteFunc(details, func(d calendar.Detail) bool { return d.ID == "" }) // the hidden ones
}

// EntryID returns the id of the entry whose entity has that key.
func EntryID(lang, entityKey string, date post.Day) string {
	return fmt.Sprintf("%016x", xxh3.HashString(lang+"\x00"+entityKey+"\x00"+date.String()))
}
