package published

import (
	"errors"
	"slices"
	"testing"
	"time"

	"twical/shared/calendar"
)

func TestAnEntryKeepsItsID(t *testing.T) {
	until := func(d *calendar.Detail) { d.Until = new(march + 2) }
	for title, c := range map[string]struct {
		next calendar.Detail
		news string
	}{
		"growth":           {ranked("Voss", march, 50), ""},
		"a longer name":    {ranked("Mira Voss", march, 30, with("Voss", march, 5)), "updated Mira Voss"},
		"only an alias":    {ranked("Mira Voss", march, 30, func(d *calendar.Detail) { d.Aliases = []string{"Voss"} }), "updated Mira Voss"},
		"an earlier start": {ranked("Voss", march-6, 30, with("Voss", march, 5), until), "rescheduled Voss"},
		"a later end":      {ranked("Voss", march, 30, until), "updated Voss"},
		"a new date":       {ranked("Voss", march+200, 9, movedFrom(march)), "rescheduled Voss"},
		"a cancellation":   {ranked("Voss", march, 9, status(calendar.Cancelled)), "cancelled Voss"},
		"a postponement":   {ranked("Voss", march, 9, status(calendar.Postponed)), "postponed Voss"},
		"a place":          {ranked("Voss", march, 9, func(d *calendar.Detail) { d.Place = "Harbor Hall" }), "updated Voss"},
	} {
		t.Run(title, func(t *testing.T) {
			d := newDesk(t)
			d.publish(ranked("Voss", march, 5))
			d.wantNews("added Voss")
			was := d.named("Voss")
			d.publish(c.next)
			news, now := d.wantNews(c.news), d.named(c.next.Entity)
			if now.ID != was.ID || now.FirstSeen != was.FirstSeen || now.Date != c.next.Date {
				t.Errorf("the entry was %+v, and is %+v", was, now)
			}
			if now.Revision != 1+len(news) || now.Updated.After(was.Updated) != (len(news) > 0) {
				t.Errorf("after %d changes, the revision is %d and it was updated at %v", len(news), now.Revision, now.Updated)
			}
			if len(news) > 0 && (news[0].Before.Entity != "Voss" || news[0].Before.Date != march) {
				t.Errorf("before the change stood %+v", news[0].Before)
			}
			d.wantResolves(was.ID, was.ID)
		})
	}
}

func TestOtherEventsGetOtherIDs(t *testing.T) {
	inHindi := func(d *calendar.Detail) { d.Lang = "hi" }
	for _, next := range []calendar.Detail{ranked("Voss", march+1, 5), ranked("Kell", march, 5), ranked("Voss", march, 5, inHindi)} {
		d := newDesk(t)
		d.publish(ranked("Voss", march, 5))
		old := d.named("Voss").ID
		d.publish(next)
		if _, err := d.Entry(t.Context(), old); !errors.Is(err, calendar.ErrNotFound) || d.named(next.Entity).ID == old {
			t.Errorf("%s on %s in %s answers for the old id: %v", next.Entity, next.Date, next.Lang, err)
		}
	}
}

func TestAMergeKeepsTheOlderIDAndASplitUndoesIt(t *testing.T) {
	d := newDesk(t)
	d.publish(ranked("Otters", march, 5))
	d.publish(ranked("Herons", march, 9), ranked("Otters", march, 5))
	older, younger := d.named("Otters").ID, d.named("Herons").ID
	d.wantNews("added Otters, added Herons")

	d.publish(ranked("Otters", march, 10, with("Herons", march, 9)))
	if merge := d.wantNews("merged Otters")[0]; merge.Entry.ID != older || merge.Before.ID != younger {
		t.Errorf("%s was merged into %s", merge.Before.ID, merge.Entry.ID)
	}
	d.wantResolves(younger, older)

	d.publish(ranked("Herons", march, 30), ranked("Otters", march, 10))
	d.wantNews("added Herons")
	d.wantResolves(younger, younger)
	if detail, _ := d.Entry(t.Context(), older); detail.Entity != "Otters" || len(detail.MergedIDs) > 0 {
		t.Errorf("after the split, the older id is %s with %v", detail.Entity, detail.MergedIDs)
	}
}

func TestEntriesThatCountTheSamePostsDoNotSwapIDs(t *testing.T) {
	d := newDesk(t)
	both := []calendar.Detail{ranked("Kell", march, 9, with("Voss", march, 5)), ranked("Voss", march, 5)}
	d.publish(both...)
	d.wantNews("added Kell, added Voss")
	if written := d.publish(both...); written > 0 {
		t.Errorf("the same entries again made these changes: %s", summary(d.follow(briefing, &d.cursor)))
	}
}

func TestOfTwoEquallyOldEntriesTheOneThatKeepsItsNameKeepsItsID(t *testing.T) {
	d := newDesk(t)
	d.publish(ranked("Kell", march, 9), ranked("Voss", march, 5))
	kell, voss := d.named("Kell").ID, d.named("Voss").ID
	d.publish(ranked("Voss", march, 20, with("Kell", march, 9)))
	d.wantResolves(kell, voss)
}

func TestAnEntryThatReturnsGetsItsIDBack(t *testing.T) {
	d := newDesk(t)
	d.publish(ranked("Voss", march, 5))
	was := d.named("Voss")
	d.retract()
	d.publish(ranked("Mira Voss", march, 9, with("Voss", march, 3)))
	if now := d.named("Mira Voss"); now.ID != was.ID || now.FirstSeen != was.FirstSeen || now.Revision != 3 {
		t.Errorf("it returned as %+v", now)
	}
}

func TestAMoveKeepsTheIDWhicheverDayIsPublishedFirst(t *testing.T) {
	left, arrived := Draft{Date: march}, Draft{Date: march + 90, Details: []calendar.Detail{ranked("Voss", march+90, 5, movedFrom(march))}}
	for _, order := range [][]Draft{{arrived, left}, {left, arrived}} {
		d := newDesk(t)
		d.publish(ranked("Voss", march, 5))
		id := d.wantNews("added Voss")[0].Entry.ID
		d.expect(order)
		d.publishDrafts(order[0])
		d.must(d.writer().Finish(t.Context(), Overview{}, false))
		d.publishDrafts(order[1])
		d.settle()
		d.wantNews("rescheduled Voss")
		d.wantResolves(id, id)

		// The ranker's id for this one is taken.
		d.publishDrafts(Draft{Date: march, Details: []calendar.Detail{ranked("Voss", march, 2)}})
		if all := d.entries(everything); len(all) != 2 || all[0].ID == id || all[1].ID != id {
			t.Errorf("the entries are %+v", all)
		}
	}
}

func TestAnEntryAndItsRumouredMoveStandSideBySideWithoutNews(t *testing.T) {
	both := draftsOf(nil, []calendar.Detail{ranked("Voss", march, 50), ranked("Voss", march+90, 3, movedFrom(march))})
	d := newDesk(t)
	d.publishDrafts(both...)
	d.wantNews("added Voss, added Voss")
	for _, order := range [][]Draft{both, {both[1], both[0]}, both[1:]} {
		d.expect(order)
		for _, draft := range order {
			if d.publishDrafts(draft) > 0 {
				t.Errorf("the same entries again made these changes: %s", summary(d.follow(briefing, &d.cursor)))
			}
		}
	}
}

func TestAnEntryKeepsItsIDAndCorrectionsWhenTheRumourThatMovedItIsDeleted(t *testing.T) {
	left := Draft{Date: march + 90, Retracted: true}
	back := Draft{Date: march, Retracted: true, Details: []calendar.Detail{ranked("Voss", march, 5)}}
	for _, publishes := range [][][]Draft{{{back, left}}, {{left}, {back}}} {
		d := newDesk(t)
		d.publish(ranked("Voss", march, 5))
		id := d.named("Voss").ID
		d.edit(id, calendar.Edit{Place: new("Harbor Hall")})
		d.publish(ranked("Voss", march+90, 9, movedFrom(march)))
		for _, drafts := range publishes {
			d.publishDrafts(drafts...)
		}
		if all := d.entries(everything); len(all) != 1 || all[0].ID != id || all[0].Date != march || all[0].Place != "Harbor Hall" {
			t.Errorf("after %d publishes, the entries are %+v", len(publishes), all)
		}
	}
}

func TestAnEntryKeepsItsIDWhenItsPostsAreReadAgainWithAnotherDate(t *testing.T) {
	d := newDesk(t)
	first := ranked("Voss", march, 5)
	d.publish(first)
	id := d.wantNews("added Voss")[0].Entry.ID
	d.retract(ranked("Voss", march+1, 5, func(d *calendar.Detail) { d.Evidence = first.Evidence }))
	d.wantNews("rescheduled Voss")
	d.wantResolves(id, id)
}

func TestWhatWasMergedIsNotRenamedByADelete(t *testing.T) {
	d := newDesk(t)
	d.publish(ranked("Otters", march, 5))
	d.publish(ranked("Herons", march, 9), ranked("Otters", march, 5))
	d.publish(ranked("Otters", march, 10, with("Herons", march, 9)))
	d.retract(ranked("Otters", march, 10))
	changes := d.follow(briefing, &d.cursor)
	i := slices.IndexFunc(changes, func(c calendar.Change) bool { return c.Kind == calendar.ChangeMerged })
	if i < 0 || changes[i].Before.Entity != "" || changes[i].Before.Title != "" || changes[i].Before.ID == "" {
		t.Errorf("the changes are %s, and the merge is number %d", summary(changes), i)
	}
}

func TestAMissingEntryIsRemovedAtASettleOrInTime(t *testing.T) {
	for _, settled := range []bool{true, false} {
		d := newDesk(t)
		d.publish(ranked("Voss", march, 5))
		if d.publish(); len(d.entries(everything)) > 0 {
			t.Error("the entry is still on the calendar")
		}
		d.wantNews("added Voss")
		if !settled {
			d.now = d.now.Add(2 * time.Hour)
		}
		d.must(d.writer().Finish(t.Context(), Overview{}, settled))
		d.wantNews("removed Voss")
	}
}

func TestAdoptedEntriesKeepTheirIDsAndLogNothing(t *testing.T) {
	d := newDesk(t)
	old := ranked("Voss", march, 5, func(d *calendar.Detail) {
		d.ID, d.MergedIDs, d.Confidence, d.Status, d.Title = "0a", []string{"0b"}, 0, "", ""
	})
	for range 2 {
		d.must(d.writer().Adopt(t.Context(), []Draft{{Date: march, Details: []calendar.Detail{old, ranked("Quill", march, 1)}}}))
	}
	if all := d.entries(briefing); len(all) != 2 || all[0].Title != "Voss plays" || all[0].Status != calendar.Scheduled {
		t.Fatalf("the adopted entries are %+v", all)
	}
	again := []calendar.Detail{ranked("Mira Voss", march, 9, with("Voss", march, 5)), ranked("Kell", march, 3)}
	d.publish(again...)
	d.settle()
	d.wantNews("")
	d.wantResolves("0a", "0a")
	d.wantResolves("0b", "0a")
	d.publish(slices.Concat(again, []calendar.Detail{ranked("Otters", march, 2)})...)
	d.wantNews("added Otters")
}
