// Package rank turns the shortlists of all partitions into calendar entries.
//
// Within a day, pairs that are one name become one name (alias.go), and names that share their
// posts become one event (event.go). Across days, an event's echoes are folded into it, and its
// own further days become a run (days.go). Each event then gets a score (score.go), a name
// (name.go), a phrase (phrase.go) and a type. docs/ranking.md gives the reasons.
package rank

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"twical/internal/count"
	"twical/internal/eventtype"
	"twical/shared/calendar"
	"twical/shared/post"
)

// Options are the settings that bear on entries. The zero value hides nothing and has no types.
type Options struct {
	Types *eventtype.Model
	// Hidden tells the entities to leave out, by mention.EntityKey. Their aliases go with them.
	Hidden func(entityKey string) bool
}

// Rank returns the entries of the given days, in the order of the days and by descending score.
// The shortlists must cover count.WithinReach(days). Finish each entry with FillEvidence.
func Rank(lists []count.Shortlist, days []count.Day, o Options) []calendar.Detail {
	r := ranker{
		Options: o, margins: count.MarginsOf(lists), candidates: count.Merge(lists),
		days: map[count.Day]*dayEvents{}, typical: map[[3]string]float64{},
	}
	var details []calendar.Detail
	for _, day := range days {
		first := len(details)
		for _, e := range r.eventsOn(day).events {
			if s, ok := r.storyFrom(e); ok && s.score() > 0 {
				details = append(details, r.detail(s))
			}
		}
		slices.SortFunc(details[first:], func(a, b calendar.Detail) int {
			return cmp.Or(cmp.Compare(b.Score, a.Score), strings.Compare(a.ID, b.ID))
		})
	}
	return details
}

// EntryID returns the id of the entry whose head entity has that key.
func EntryID(lang, entityKey string, date post.Day) string {
	return fmt.Sprintf("%016x", xxh3.HashString(lang+"\x00"+entityKey+"\x00"+date.String()))
}

type ranker struct {
	Options
	margins    count.Margins
	candidates map[count.Day][]*count.Candidate
	days       map[count.Day]*dayEvents // filled as they are asked for
	typical    map[[3]string]float64    // see ballot
}

func share(part, whole count.Weight) float64 { return float64(part) / float64(max(whole, 1)) }
