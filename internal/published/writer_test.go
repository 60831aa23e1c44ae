package published

import (
	"context"
	"errors"
	"reflect"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"
	"weak"

	"twical/internal/schema"
	"twical/shared/calendar"
	"twical/shared/store"
	"twical/shared/store/memory"
	"twical/shared/store/storetest"
)

func TestOnlyChangedDaysAreWritten(t *testing.T) {
	var written []string
	d := deskOn(t, storetest.Faulty(memory.New(), func(call storetest.Call) storetest.Fault {
		if call.Method == "Bucket.Put" || call.Method == "Bucket.Swap" {
			written = append(written, call.Names...)
		}
		return storetest.NoFault
	}).Bucket)
	d.publish(ranked("Voss", march, 5), ranked("Kell", march+1, 5))
	written = nil
	if days := d.publish(ranked("Voss", march, 5), ranked("Kell", march+1, 6)); days != 1 || len(written) != 3 {
		t.Errorf("one more post wrote %d days, in %v; want a day, its page and the root", days, written)
	}

	details, err := d.Details(t.Context(), march)
	if d.must(err); !reflect.DeepEqual(details, []calendar.Detail{ranked("Voss", march, 5)}) {
		t.Errorf("the day is stored as %+v", details)
	}
	written, d.ticket = nil, d.ticket-1
	if d.publishDrafts(Draft{Date: march, Details: details}, Draft{Date: march + 9}); len(written) > 0 {
		t.Errorf("a repeat wrote %v", written)
	}
}

func TestAnOlderPublishNeverReplacesANewer(t *testing.T) {
	d := newDesk(t)
	older := d.writer()
	d.publishDrafts(Draft{Date: march})
	_, err := older.Publish(t.Context(), draftsOf(nil, []calendar.Detail{ranked("Voss", march, 5)}))
	if !errors.Is(err, ErrSuperseded) || len(d.entries(everything)) > 0 {
		t.Errorf("the older publish: %v", err)
	}
}

// interrupted returns a view of a desk's bucket that calls f once, before it first gets a day.
func interrupted(d *desk, f func()) *Calendar {
	var once sync.Once
	return Open(storetest.Faulty(store.Store{Bucket: d.bucket}, func(call storetest.Call) storetest.Fault {
		if call.Method == "Bucket.Get" && strings.HasPrefix(call.Names[0], Prefix+"day/") {
			once.Do(f)
		}
		return storetest.NoFault
	}).Bucket)
}

func TestAReaderSeesAMovingEntryOnce(t *testing.T) {
	d := newDesk(t)
	d.publish(ranked("Voss", march, 5))
	found, err := interrupted(d, func() { d.publish(ranked("Voss", march+99, 5, movedFrom(march))) }).Events(t.Context(), everything)
	if err != nil || len(found.Days) != 1 || found.Days[0].Date != march+99 {
		t.Errorf("the reader got %+v, %v", found, err)
	}
}

func TestACopyOfARunningCalendarKeepsIDsAndCursors(t *testing.T) {
	d, copied := newDesk(t), newDesk(t)
	d.publish(ranked("Voss", march, 5))
	id := d.wantNews("added Voss")[0].Entry.ID
	d.must(interrupted(d, func() { d.edit(id, calendar.Edit{Entity: new("Mira Voss")}) }).CopyTo(t.Context(), copied.bucket))
	d.must(copied.Check(t.Context()))
	copied.cursor = d.cursor
	copied.wantNews("updated Mira Voss")
}

func TestARestoredCalendarRefusesCursorsFromAfterItsBackup(t *testing.T) {
	d, backup := newDesk(t), newDesk(t)
	d.publish(ranked("Voss", march, 5))
	d.wantNews("added Voss")
	early := d.cursor
	d.must(d.CopyTo(t.Context(), backup.bucket))
	d.publish(ranked("Voss", march, 5), ranked("Kell", march, 5))
	d.wantNews("added Kell")

	d.must(backup.CopyTo(t.Context(), d.bucket))
	d.publish(ranked("Voss", march, 5), ranked("Herons", march, 5), ranked("Otters", march, 5))
	if _, err := d.Changes(t.Context(), calendar.ChangeQuery{Query: everything, Cursor: d.cursor}); !errors.Is(err, calendar.ErrBadCursor) {
		t.Errorf("a cursor of the lost changes gave %v", err)
	}
	d.cursor = early
	d.wantNews("added Herons, added Otters")
	d.wantNews("")
}

func TestAnEditWhoseReplyIsLostIsMadeOnce(t *testing.T) {
	for _, fault := range []storetest.Fault{storetest.ReplyLost, storetest.Resent} {
		d := newDesk(t)
		d.publish(ranked("Voss", march, 5))
		editor := Open(storetest.Faulty(store.Store{Bucket: d.bucket}, func(call storetest.Call) storetest.Fault {
			if call.Method == "Bucket.Swap" {
				return fault
			}
			return storetest.NoFault
		}).Bucket)
		editor.Now = d.Now
		if e, err := editor.Edit(t.Context(), d.named("Voss").ID, calendar.Edit{Place: new("Harbor Hall"), Revision: 1}); err != nil || e.Revision != 2 {
			t.Errorf("the edit gave revision %d, %v", e.Revision, err)
		}
		d.wantNews("added Voss, updated Voss")
	}
}

func TestDamageIsAnErrorThatNamesTheObject(t *testing.T) {
	d := newDesk(t)
	d.hidden = []string{"Kell"}
	d.publish(ranked("Voss", march, 5))
	names, err := d.bucket.List(t.Context(), Prefix)
	d.must(err)
	for _, name := range names {
		good, _, err := d.bucket.Get(t.Context(), name)
		d.must(err)
		ask := func(want error) {
			_, err := Open(d.bucket).Changes(t.Context(), calendar.ChangeQuery{Query: everything})
			if !errors.Is(err, want) || !strings.Contains(err.Error(), name) {
				t.Errorf("with %s damaged: %v", name, err)
			}
		}
		d.must(d.bucket.Put(t.Context(), store.Object{Name: name, Data: good[:len(good)-1]}))
		if ask(schema.ErrCorrupt); name != rootName {
			d.must(d.bucket.Delete(t.Context(), name))
			ask(store.ErrNotFound)
		}
		d.must(d.bucket.Put(t.Context(), store.Object{Name: name, Data: good}))
	}
}

func TestCheckFindsAChangeThatWasNotLogged(t *testing.T) {
	d := newDesk(t)
	d.publish(ranked("Voss", march, 5))
	_, err := d.transact(t.Context(), d.now, func(tx *transaction) error {
		r, err := tx.record(t.Context(), d.named("Voss").ID)
		r.Ranked.Status = calendar.Cancelled
		return err
	})
	if d.must(err); d.Check(t.Context()) == nil {
		t.Error("the check passed")
	}
}

func TestAnAnswerIsTheCallersOwn(t *testing.T) {
	d := newDesk(t)
	d.publish(ranked("Voss", march, 5, with("Kell", march, 2)))
	d.named("Voss").Related[0] = "changed"
	d.follow(briefing, new(""))[0].Entry.Related[0] = "changed"
	if got := d.named("Voss").Related[0] + d.follow(briefing, new(""))[0].Entry.Related[0]; got != "KellKell" {
		t.Errorf("the next answers have %s", got)
	}
}

func TestAnInterimCalendarIsFreedOnceTheRealOneIsPublished(t *testing.T) {
	bucket := memory.New().Bucket
	d, reader := deskOn(t, bucket), Open(bucket)
	interim := Open(memory.New().Bucket)
	held := weak.Make(interim)
	reader.SetInterim(func(context.Context) (*Calendar, error) { return interim, nil })
	d.must(d.writer().Finish(t.Context(), Overview{Published: time.Now()}, true))
	_, err := reader.Status(t.Context())
	d.must(err)
	if runtime.GC(); held.Value() != nil {
		t.Error("the interim calendar is still in memory")
	}
	runtime.KeepAlive(reader)
}
