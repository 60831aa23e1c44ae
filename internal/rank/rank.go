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
}

// Rank returns the entries of the given days, in the order of the days and by descending score.
// The shortlists must cover count.WithinReach(days). Finish each entry with FillEvidence.
func Rank(lists []count.Shortlist, days []count.Day, o Options) (details []calendar.Detail) {
	r := NewRanker(o)
	for _, list := range lists {
		r.Add(merge.Group(list))
	}
	for _, day := range days {
		details = append(details, r.Rank(day)...)
	}
	return details
}

// Ranker ranks a long run of days while it holds only those within reach: its Merger takes each day
// as it is needed, and forgets it again. It is not safe for concurrent use.
type Ranker struct {
	*merge.Merger
	models    *Models
	describer *describe.Describer
	hidden    hiding
}

// NewRanker returns a Ranker that has no days yet.
func NewRanker(o Options) *Ranker {
	models := o.Models
	if models == nil {
		models = Shipped()
	}
	return &Ranker{merge.New(nil), models, models.Describer(o.Types), newHiding(o.HiddenNames)}
}

// Rank returns a day's entries by descending score. The days within count.Reach of it must have been added.
func (r *Ranker) Rank(day count.Day) (details []calendar.Detail) {
	for _, story := range r.Stories(day) {
		if desc := r.describer.Describe(story); r.hidden.apply(desc) {
			details = append(details, r.models.detail(desc))
		}
	}
	slices.SortFunc(details, func(a, b calendar.Detail) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(b.Confidence, a.Confidence), strings.Compare(a.ID, b.ID))
	})
	return details
}

// EntryID returns the id of the entry whose entity has that key.
func EntryID(lang, entityKey string, date post.Day) string {
	return fmt.Sprintf("%016x", xxh3.HashString(lang+"\x00"+entityKey+"\x00"+date.String()))
}
