package published

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"twical/shared/calendar"
)

func TestAHoveringEntryDoesNotFlap(t *testing.T) {
	d := newDesk(t)
	step := func(confidence float64) {
		d.publish(ranked("Voss", march, 5, sure(confidence)))
		d.settle()
	}
	step(0.45)
	d.wantNews("")
	for range 5 {
		step(0.52)
		step(0.48)
	}
	d.wantNews("added Voss")
	if revision := d.named("Voss").Revision; revision != 1 {
		t.Errorf("a new confidence made revision %d", revision)
	}

	d.now = d.now.AddDate(0, 0, 1)
	d.settle()
	d.wantNews("removed Voss")
	step(0.5)
	step(0.2)
	d.wantNews("added Voss, removed Voss")
	if got := summary(d.follow(everything, new(""))); got != "added Voss" {
		t.Errorf("at any confidence, the changes are %q", got)
	}
}

func TestAReinstatementAndTheHistory(t *testing.T) {
	d := newDesk(t)
	for _, s := range []calendar.EventStatus{calendar.Scheduled, calendar.Postponed, calendar.Cancelled, calendar.Scheduled} {
		d.publish(ranked("Voss", march, 5, status(s)), ranked("Kell", march, 3))
	}
	history, err := d.History(t.Context(), d.named("Voss").ID)
	if got := summary(history); err != nil || got != "added Voss, postponed Voss, cancelled Voss, reinstated Voss" {
		t.Errorf("the history is %q, %v", got, err)
	}
}

func TestCursors(t *testing.T) {
	d, other := newDesk(t), newDesk(t)
	d.wantNews("") // a cursor from before the first commit
	start := d.cursor
	var details []calendar.Detail
	for i := range chunkLines + 10 {
		details = append(details, ranked(fmt.Sprint("Band ", i), march, 5))
	}
	d.publish(details...)
	since := d.now.Add(time.Second)
	d.publish(append(details, ranked("Kell", march+1, 5))...)

	var ids []string
	for more := true; more; {
		d.open(d.bucket) // a restart
		page, err := d.Changes(t.Context(), calendar.ChangeQuery{Query: briefing, Cursor: d.cursor, Limit: 999})
		d.must(err)
		ids = append(ids, convert(page.Changes, func(c calendar.Change) string { return c.Entry.ID })...)
		d.cursor, more = page.Next, page.More
	}
	if want := convert(d.entries(everything), func(e calendar.DatedEntry) string { return e.ID }); !slices.Equal(ids, want) {
		t.Errorf("the cursor led to %d changes, for %d entries", len(ids), len(want))
	}
	if page, err := d.Changes(t.Context(), calendar.ChangeQuery{Query: briefing, Since: since}); err != nil || summary(page.Changes) != "added Kell" {
		t.Errorf("since a time: %q, %v", summary(page.Changes), err)
	}

	other.publish(details[0])
	other.wantNews("added Band 0")
	for _, cursor := range []string{"x", "c", other.cursor, d.cursor + "0", d.cursor + " ", d.cursor[:10] + "-1"} {
		if _, err := d.Changes(t.Context(), calendar.ChangeQuery{Cursor: cursor}); !errors.Is(err, calendar.ErrBadCursor) {
			t.Errorf("cursor %q: %v", cursor, err)
		}
	}

	d.now = d.now.Add(keepChanges + time.Hour)
	d.publish(append(details, ranked("Kell", march+1, 5, status(calendar.Cancelled)))...)
	for _, q := range []calendar.ChangeQuery{{Cursor: start}, {Since: since}} {
		if _, err := d.Changes(t.Context(), q); !errors.Is(err, calendar.ErrCursorTooOld) {
			t.Errorf("%+v: %v", q, err)
		}
	}
	d.wantNews("cancelled Kell") // a reader who had caught up has missed nothing
	if got := summary(d.follow(briefing, new(""))); got != "cancelled Kell" {
		t.Errorf("from the oldest kept: %.100q", got)
	}
}

func FuzzCursor(f *testing.F) {
	d := newDesk(f)
	d.publish(ranked("Voss", march, 5))
	f.Add(d.wantNews("added Voss")[0].Cursor)
	f.Add("c00000000-0")
	f.Fuzz(func(t *testing.T, cursor string) {
		if _, err := d.Changes(t.Context(), calendar.ChangeQuery{Query: briefing, Cursor: cursor}); err != nil && !errors.Is(err, calendar.ErrBadCursor) {
			t.Fatal(err)
		}
	})
}

func TestAFilterMatchesAnEntryBeforeOrAfterItsChange(t *testing.T) {
	d := newDesk(t)
	d.publish(ranked("Voss", march, 5), ranked("Kell", march+1, 5))
	d.publish(ranked("Voss", march+40, 5, movedFrom(march)), ranked("Kell", march+1, 5))
	if got := summary(d.follow(calendar.Query{From: march, To: march}, new(""))); got != "added Voss, rescheduled Voss" {
		t.Errorf("on the day that it left: %q", got)
	}
	watch := briefing
	watch.Entities = []string{"#KELL", "Vos"}
	if changes := d.follow(watch, new("")); summary(changes) != "added Kell" || !slices.Equal(changes[0].Entry.Matched, []string{"#KELL"}) {
		t.Errorf("for a watch list: %+v", changes)
	}
}

func TestDeletedPostsLeaveNoWords(t *testing.T) {
	d := newDesk(t)
	slur := func(d *calendar.Detail) {
		d.Phrase, d.Title, d.Place, d.Aliases = "bungles", "Voss bungles", "Mudflat Barn", []string{"#Vossfail"}
	}
	d.publish(ranked("Voss", march, 5, slur, with("Quill", march, 2)), ranked("Kell", march, 5), ranked("Otters", march+9, 5, slur))
	d.publish(ranked("Voss", march, 5, slur), ranked("Kell", march, 5), ranked("Otters", march+99, 5, movedFrom(march+9)))
	d.wantNews("added Voss, added Kell, added Otters, rescheduled Otters")
	kell := d.named("Kell").ID
	gone := []string{"Kell", "Quill", "bungles", "Mudflat", "Vossfail"}
	if slices.ContainsFunc(gone, func(text string) bool { return !d.stores(text) }) {
		t.Fatal("the test does not see what is stored")
	}

	d.publishDrafts(Draft{Date: march, Details: []calendar.Detail{ranked("Voss", march, 3)}, Retracted: true}, Draft{Date: march + 9, Retracted: true})
	for _, text := range gone {
		if d.stores(text) {
			t.Errorf("%q is still stored", text)
		}
	}
	if removal := d.wantNews("updated Voss, removed")[1]; removal.Entry.ID != kell || removal.Entry.Date != march {
		t.Errorf("the removal is %+v", removal)
	}
	for want, q := range map[string]calendar.Query{"removed": {Entities: []string{"kell"}}, "": {Search: "Herons"}} {
		q.To = calendar.MaxDay
		if got := summary(d.follow(q, new(""))); got != want {
			t.Errorf("%+v is told %q", q, got)
		}
	}
}

func TestAHiddenEntrysCorrectionIsListedWithoutItsWords(t *testing.T) {
	d := newDesk(t)
	d.publish(ranked("Mira Voss", march, 5))
	d.edit(d.named("Mira Voss").ID, calendar.Edit{Entity: new("The Voss Trio"), Title: new("Voss plays"), Phrase: new("voss"), Place: new("Voss Hall")})
	d.hidden = []string{"Mira Voss"}
	d.publish(ranked("Mira Voss", march, 5))
	all, err := d.Corrections(t.Context())
	if d.must(err); len(all) != 1 || all[0].Edit != (calendar.Edit{}) {
		t.Errorf("the corrections are %+v", all)
	}
}

func TestHiddenNamesAreInNoChange(t *testing.T) {
	d := newDesk(t)
	duet := ranked("Kell", march, 9, with("Mira Voss", march, 2), func(d *calendar.Detail) { d.Title = "Kell plays with Mira Voss" })
	all := []calendar.Detail{duet, ranked("Mira Voss", march+1, 5)}
	d.publish(append(all, ranked("Mira Voss", march+50, 5))...)
	d.publish(all...)
	d.settle()
	id := d.named("Mira Voss").ID

	d.hidden = []string{"#MiraVoss"}
	d.publishDrafts(draftsOf(nil, all)...)
	changes := d.wantNews("added Kell, removed, removed")
	if text := fmt.Sprintf("%+v %+v", changes, d.entries(everything)); strings.Contains(text, "Voss") {
		t.Errorf("readers get %s", text)
	}
	if _, err := d.Edit(t.Context(), d.named("Kell").ID, calendar.Edit{Entity: new("mira voss")}); !errors.Is(err, calendar.ErrBadEdit) {
		t.Errorf("renaming to a hidden name: %v", err)
	}

	d.hidden = nil
	d.publish(all...)
	d.wantNews("added Mira Voss")
	d.wantResolves(id, id)
}
