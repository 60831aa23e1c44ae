package pipeline_test

import (
	"errors"
	"reflect"
	"slices"
	"sync/atomic"
	"testing"

	"twical/internal/pipeline"
	"twical/internal/pipeline/settings"
	"twical/shared/calendar"
	"twical/shared/store/storetest"
)

func TestACopyIsWholeWheneverAFoldRunsMeanwhile(t *testing.T) {
	folded, waiting := chatter(6, 40, 3), append(mentionsOf("w", 150, "Harbor Cup", 30), deleteOf("6n1"))
	for foldAt, reached := int64(1), true; reached; foldAt += 2 {
		from, to := newWorld(t), newWorld(t)
		from.add(folded...)
		from.ingest(waiting...)
		var calls atomic.Int64
		busy := storetest.Faulty(from.Store, func(storetest.Call) storetest.Fault {
			if calls.Add(1) == foldAt {
				from.add()
			}
			return storetest.NoFault
		})
		to.must(pipeline.Copy(t.Context(), busy, to.Store, false))
		to.add()
		to.wantCalendarOf(slices.Concat(folded, waiting))
		to.must(to.reader().Check(t.Context()))
		reached = calls.Load() >= foldAt
	}
}

func TestACopyKeepsAllThatUsersChoseAndCanBeResumed(t *testing.T) {
	from, f := typedWorld(t, 2)
	from.wantFit(t.Context(), smallFit(), pipeline.FitPublished)
	from.must(errors.Join(from.hide(from.Table, "Namea"), settings.Cursors{Table: from.Table}.SetCursor(t.Context(), "feed", "42")))
	from.settle(f)
	title := "An editor's title"
	_, err := from.reader().Edit(t.Context(), from.entriesOn(1)[0].ID, calendar.Edit{Title: &title})
	from.must(err)

	to := newWorld(t)
	if pipeline.Copy(t.Context(), from.Store, dyingAfter(to.Store, 30), false) == nil {
		t.Fatal("the first copy did not die")
	}
	_, err = to.folder(to.Store, pipeline.Options{}).Run(t.Context())
	wantMessage(t, err, "twical copy")
	to.must(pipeline.Copy(t.Context(), from.Store, to.Store, false))
	to.add()
	cursor, err := settings.Cursors{Table: to.Table}.Cursor(t.Context(), "feed")
	if to.must(err); cursor != "42" || !reflect.DeepEqual(to.events(everything), from.events(everything)) || !reflect.DeepEqual(to.status(), from.status()) {
		t.Fatalf("the copy has cursor %q and status %+v", cursor, to.status())
	}
}

func TestACopyReplacesPostsOnlyIfTold(t *testing.T) {
	from, to, posts := newWorld(t), newWorld(t), mentionsOf("a", 3, "Blue Atlas", 1)
	from.add(posts...)
	to.add(mentionsOf("b", 60, "Harbor Cup", 2)...)
	to.ingest(mentionOf("c", "Harbor Cup", 2))
	if err := pipeline.Copy(t.Context(), from.Store, to.Store, false); !errors.Is(err, pipeline.ErrNotEmpty) || to.status().Posts != 60 {
		t.Fatalf("got %v", err)
	}
	to.must(pipeline.Copy(t.Context(), from.Store, to.Store, true))
	to.add()
	to.wantCalendarOf(posts)
	to.wantStored("b1", false)
}
