package published

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"sync"
	"testing"

	"twical/shared/calendar"
)

func TestACorrectionOutlastsNewPostsAndCanBeUndone(t *testing.T) {
	d := newDesk(t)
	d.publish(ranked("Voss", march, 5))
	d.settle()
	id := d.wantNews("added Voss")[0].Entry.ID
	d.edit(id, calendar.Edit{Entity: new(" M. Voss "), Type: new("sports"), Time: new("8:30Z")})
	d.edit(id, calendar.Edit{Date: new(march + 400), Place: new("Harbor Hall")})
	d.edit(id, calendar.Edit{Phrase: new("sings")})
	d.edit(id, calendar.Edit{Phrase: new("sings")})
	d.wantNews("updated M. Voss, rescheduled M. Voss, updated M. Voss")

	d.open(d.bucket)
	d.publish(ranked("Mira Voss", march+1, 50, with("Voss", march, 5)))
	d.wantNews("")
	found := d.entries(calendar.Query{From: march + 400, To: march + 400})
	if len(found) != 1 || len(d.entries(calendar.Query{From: march, To: march + 399})) > 0 {
		t.Fatalf("on its new day are %+v", found)
	}
	e := found[0]
	if got := fmt.Sprint(e.Title, "|", e.Phrase, "|", e.Type, "|", e.Time, e.Offset, "|", e.Place, "|", e.Posts, e.Edited, e.Revision); got != "M. Voss plays|sings|Sports|08:30+00:00|Harbor Hall|55 true 4" {
		t.Errorf("the entry is %s", got)
	}
	if all, err := d.Corrections(t.Context()); err != nil || len(all) != 1 || all[0].Entry.ID != id || *all[0].Edit.Entity != "M. Voss" || *all[0].Edit.Phrase != "sings" {
		t.Errorf("the corrections are %+v, %v", all, err)
	}

	if e := d.edit(id, calendar.Edit{Undo: true}); e.Entity != "Mira Voss" || e.Date != march+1 || e.Edited || e.Revision != 5 {
		t.Errorf("after the undo: %+v", e)
	}
	d.wantNews("rescheduled Mira Voss")
	if all, _ := d.Corrections(t.Context()); len(all) > 0 {
		t.Errorf("the corrections are %+v", all)
	}
}

func TestAWatchListFindsARenamedEntryByBothNames(t *testing.T) {
	d := newDesk(t)
	d.publish(ranked("Mira Voss", march, 10), ranked("Kell", march, 5))
	id := d.edit(d.named("Mira Voss").ID, calendar.Edit{Entity: new("The Voss Trio")}).ID
	for _, name := range []string{"mira voss", "Voss Trio"} {
		if found := d.entries(calendar.Query{From: march, To: march, Entities: []string{name}}); len(found) != 1 || found[0].ID != id {
			t.Errorf("%q finds %v", name, found)
		}
	}
}

func TestAHiddenEntryStaysHidden(t *testing.T) {
	d := newDesk(t)
	d.publish(ranked("Kell", march, 2))
	d.publish(ranked("Spam", march, 9), ranked("Kell", march, 2))
	id := d.wantNews("added Kell, added Spam")[1].Entry.ID
	d.edit(id, calendar.Edit{Hide: true})
	d.wantNews("removed Spam")
	d.publish(ranked("Kell", march, 2))
	d.publish(ranked("Spam", march, 20), ranked("Kell", march, 2))
	d.wantNews("")
	d.publish(ranked("Spam", march, 20, with("Kell", march, 2)))
	d.wantNews("removed Kell")
	if _, err := d.Entry(t.Context(), id); !errors.Is(err, calendar.ErrNotFound) {
		t.Errorf("the hidden entry: %v", err)
	}
	if e := d.edit(id, calendar.Edit{Undo: true}); len(e.Evidence) != 1 {
		t.Errorf("it came back as %+v", e)
	}
	d.wantNews("added Spam")
}

func TestAConfirmedEntryStaysUntilItsPostsAreDeleted(t *testing.T) {
	d := newDesk(t)
	doubtful := ranked("Voss", march, 2, sure(0.1))
	d.publish(doubtful)
	id := d.named("Voss").ID
	d.edit(id, calendar.Edit{Confirm: true})
	d.publish()
	d.wantNews("added Voss")
	if d.stores("off to see") {
		t.Error("it keeps evidence that no delete would reach")
	}
	d.edit(id, calendar.Edit{Undo: true})
	d.wantNews("removed Voss")

	d.publish(doubtful)
	d.edit(id, calendar.Edit{Confirm: true})
	d.wantNews("added Voss")
	d.retract()
	d.wantNews("removed")
}

func TestAnEditorsMerge(t *testing.T) {
	d := newDesk(t)
	d.ListPosts = func(_ context.Context, _ string, pairs []calendar.Pair, cursor string, _ int) (calendar.PostPage, error) {
		if cursor == "" {
			return calendar.PostPage{Posts: []calendar.Evidence{{ID: pairs[0].EntityKey}}, Next: "a.b"}, nil
		}
		return calendar.PostPage{Posts: []calendar.Evidence{{ID: cursor + pairs[1].EntityKey}}}, nil
	}
	both := []calendar.Detail{ranked("Otters", march, 5), ranked("Herons", march+70, 9)}
	d.publish(both...)
	d.wantNews("added Otters, added Herons")
	otters, herons := d.named("Otters").ID, d.named("Herons").ID

	if e := d.edit(otters, calendar.Edit{MergeInto: herons}); e.ID != herons || !e.Edited || e.MergedIDs[0] != otters {
		t.Errorf("the merge gave %+v", e)
	}
	d.publish(both...)
	d.wantNews("merged Herons")
	d.wantResolves(otters, herons)
	first, err := d.Posts(t.Context(), otters, "", 1)
	d.must(err)
	second, err := d.Posts(t.Context(), herons, first.Next, 1)
	if d.must(err); first.Posts[0].ID != "herons" || second.Posts[0].ID != "a.botters" || second.Next != "" {
		t.Errorf("the posts are %+v, %+v", first, second)
	}
	if _, err := d.Posts(t.Context(), herons, "nonsense", 1); !errors.Is(err, calendar.ErrBadCursor) {
		t.Errorf("a bad cursor: %v", err)
	}

	d.edit(otters, calendar.Edit{Undo: true})
	d.wantNews("added Otters")
	if e := d.named("Herons"); e.Edited {
		t.Errorf("after the undo: %+v", e)
	}

	// The ranker comes to agree with the editor, but for which of the two leads.
	d.edit(herons, calendar.Edit{MergeInto: otters})
	d.publish(ranked("Herons", march+70, 9, with("Otters", march, 5)))
	d.wantResolves(herons, otters)
}

func TestAMergedEntrysNameFindsTheOtherUntilItsPostsAreDeleted(t *testing.T) {
	d := newDesk(t)
	d.publish(ranked("Otters", march, 5), ranked("Herons", march+70, 9))
	d.edit(d.named("Otters").ID, calendar.Edit{MergeInto: d.named("Herons").ID})
	watch := everything
	watch.Entities = []string{"otters"}
	if found := d.entries(watch); len(found) != 1 || found[0].Entity != "Herons" {
		t.Errorf("the watch list finds %+v", found)
	}
	if d.publishDrafts(Draft{Date: march, Retracted: true}); d.stores("Otters") {
		t.Error("the name is still stored")
	}
}

func TestABadEditChangesNothing(t *testing.T) {
	d := newDesk(t)
	d.publish(ranked("A", march, 5), ranked("B", march, 4), ranked("C", march+1, 3), ranked("D", march, 2))
	a, b, c, hidden := d.named("A").ID, d.named("B").ID, d.named("C").ID, d.named("D").ID
	d.edit(a, calendar.Edit{MergeInto: b})
	d.edit(b, calendar.Edit{MergeInto: c})
	d.edit(hidden, calendar.Edit{Hide: true})
	d.wantResolves(a, c)
	_, before, _ := d.bucket.Get(t.Context(), rootName)

	try := func(id string, e calendar.Edit, want error) {
		t.Helper()
		if _, err := d.Edit(t.Context(), id, e); !errors.Is(err, want) {
			t.Errorf("%+v: %v, want %v", e, err, want)
		}
	}
	for _, e := range []calendar.Edit{
		{}, {Revision: 1}, {Undo: true}, {MergeInto: c}, {MergeInto: a}, {MergeInto: "0123"}, {MergeInto: hidden}, {Hide: true, Confirm: true},
		{Entity: new(" ")}, {Entity: new("a\nb")}, {Title: new(strings.Repeat("é", 101))}, {Place: new("\xff")}, {Type: new("")},
		{Time: new("24:00")}, {Time: new("8pm")}, {Time: new("20:00+19:00")}, {Status: new(calendar.EventStatus("off"))},
		{Date: new(calendar.MaxDay + 1)}, {Date: new(calendar.MaxDay)}, {Date: new(march - 1800*365)},
		{Undo: true, Hide: true}, {MergeInto: a, Confirm: true},
	} {
		try(c, e, calendar.ErrBadEdit)
	}
	try(b, calendar.Edit{MergeInto: a}, calendar.ErrBadEdit)
	try(a, calendar.Edit{Title: new("x")}, calendar.ErrBadEdit)
	try("", calendar.Edit{Hide: true}, calendar.ErrNotFound)
	try("../root", calendar.Edit{Hide: true}, calendar.ErrNotFound)
	try(c, calendar.Edit{Hide: true, Revision: 1}, calendar.ErrEditConflict)
	if _, after, _ := d.bucket.Get(t.Context(), rootName); after != before {
		t.Error("something was committed")
	}
}

func TestEditorsAtOnceLoseNothing(t *testing.T) {
	d := newDesk(t)
	d.publish(ranked("Voss", march, 5))
	id := d.named("Voss").ID
	together := func(edits ...calendar.Edit) []error {
		errs := make([]error, len(edits))
		var editors sync.WaitGroup
		for i, e := range edits {
			editors.Go(func() { _, errs[i] = Open(d.bucket).Edit(t.Context(), id, e) })
		}
		editors.Wait()
		return errs
	}
	want := calendar.Edit{Title: new("T"), Place: new("P"), Date: new(march + 1), Confirm: true}
	d.must(errors.Join(together(calendar.Edit{Title: want.Title}, calendar.Edit{Place: want.Place}, calendar.Edit{Date: want.Date}, calendar.Edit{Confirm: true})...))
	if all, _ := d.Corrections(t.Context()); !reflect.DeepEqual(all[0].Edit, want) || all[0].Entry.Revision != 5 {
		t.Errorf("the corrections are %+v", all)
	}
	errs := together(calendar.Edit{Title: new("X"), Revision: 5}, calendar.Edit{Title: new("Y"), Revision: 5})
	if (errs[0] == nil) == (errs[1] == nil) || !errors.Is(errors.Join(errs...), calendar.ErrEditConflict) {
		t.Errorf("two edits of one revision: %v", errs)
	}
}
