package count

import (
	"fmt"
	"testing"

	"twical/internal/mention"
	"twical/shared/post"
)

func TestListsOfNamesAndDatesShortlistNothingByThemselves(t *testing.T) {
	postsOf := func(names, dates int, inRange bool) (records []mention.Record) {
		for i := range 8 {
			r := mention.Record{ID: fmt.Sprint(names, dates, i), Lang: "en", Author: uint64(100*names + i + 1)}
			for n := range names {
				r.Entities = append(r.Entities, mention.Entity{Key: fmt.Sprint("name", n), Text: fmt.Sprint("Name", n)})
			}
			for d := range dates {
				r.Dates = append(r.Dates, mention.Date{Day: post.Day(20_500 + d), InRange: inRange, Span: mention.Span{First: 20, End: 21}})
			}
			records = append(records, r)
		}
		return records
	}
	listed := func(records []mention.Record) (pairs int) {
		for _, list := range Shortlists(records, nil) {
			pairs += len(list.Candidates)
		}
		return pairs
	}
	lists := postsOf(12, 14, false)
	if alone, backed, ranges := listed(lists), listed(append(lists, postsOf(1, 1, false)...)), listed(postsOf(12, 14, true)); alone != 0 || backed != 1 || ranges == 0 {
		t.Errorf("lists give %d pairs alone and %d beside posts about one, and ranges give %d", alone, backed, ranges)
	}
}
