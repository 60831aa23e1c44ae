package pipeline_test

import (
	"database/sql"
	"errors"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"twical/internal/pipeline"
	"twical/internal/pipeline/settings"
	"twical/shared/calendar"
	"twical/shared/store"
	_ "twical/shared/store/sqlite" // for its driver
	"twical/shared/store/storetest"
)

// oldStore is the content of testdata/store-v1, which its README describes.
var oldStore = sync.OnceValues(func() (all struct {
	items   []store.Item
	objects []store.Object
}, err error,
) {
	db, err := sql.Open("sqlite", "file:../../testdata/store-v1/twical.db?mode=ro&immutable=1")
	if err != nil {
		return all, err
	}
	defer db.Close()
	rows, err := db.Query("SELECT grp, name, version, value FROM items UNION ALL SELECT '', name, 0, data FROM objects")
	if err != nil {
		return all, err
	}
	defer rows.Close()
	for err == nil && rows.Next() {
		var item store.Item
		if err = rows.Scan(&item.Group, &item.Name, &item.Version, &item.Value); item.Group == "" {
			all.objects = append(all.objects, store.Object{Name: item.Name, Data: item.Value})
		} else {
			all.items = append(all.items, item)
		}
	}
	return all, errors.Join(err, rows.Err())
})

func oldWorld(t testing.TB) *world {
	w := newWorld(t)
	old, err := oldStore()
	w.must(errors.Join(err, w.Table.Put(t.Context(), old.items...), w.Bucket.Put(t.Context(), old.objects...)))
	w.now = noon.Add(2 * retention)
	return w
}

// idsOf returns the id of each entry, by its day and its entity.
func idsOf(days []calendar.Day) map[string]string {
	ids := map[string]string{}
	for _, day := range days {
		for _, e := range day.Entries {
			ids[day.Date.String()+e.Entity] = e.ID
		}
	}
	return ids
}

func TestAVersion1CalendarIsServedUntilItIsMigrated(t *testing.T) {
	w := oldWorld(t)
	w.wantEvidence(1, 3, "frozen0", "frozen1", "frozen2")
	reader := w.reader()
	before, err := reader.Events(t.Context(), everything)
	w.must(err)
	_, err = reader.Entry(t.Context(), before.Days[0].Entries[0].ID)
	w.must(err)
	if posts := w.status().Posts; posts != 263 {
		t.Errorf("the status has %d posts", posts)
	}
	_, err = w.folder(w.Store, pipeline.Options{}).Migrate(t.Context())
	if w.must(err); !reflect.DeepEqual(idsOf(before.Days), idsOf(w.events(everything))) {
		t.Error("the migration changed the entries that were served")
	}
	w.add(mentionsOf("new", 3, "Harbor Cup", 95)...)
	if status, err := reader.Status(t.Context()); err != nil || status.Posts != w.status().Posts {
		t.Errorf("a reader from before the migration has the status %+v, %v", status, err)
	}
}

func TestAVersion1StoreOpensWhole(t *testing.T) {
	w := oldWorld(t)
	migrated, err := w.folder(w.Store, pipeline.Options{}).Migrate(t.Context())
	w.must(err)
	w.wantEvidence(1, 3, "frozen0", "frozen1", "frozen2")
	w.wantEvidence(90, 4, "live1", "live2", "live3")
	before, ids := w.status(), idsOf(w.events(everything))
	cursor, err := settings.Cursors{Table: w.Table}.Cursor(t.Context(), "feed")
	if w.must(err); !migrated || before.Posts != 263 || cursor != "42" {
		t.Fatalf("got cursor %q and status %+v", cursor, before)
	}

	w.add()
	w.wantEvidence(90, 4, "live1", "live2", "live3", "waiting") // a deleted post no longer counts
	changes, err := w.reader().Changes(t.Context(), calendar.ChangeQuery{Query: everything})
	if w.must(err); len(changes.Changes) > 0 || !reflect.DeepEqual(idsOf(w.events(everything)), ids) {
		t.Fatalf("the first ranking logged %d changes, and turned the ids %v into %v", len(changes.Changes), ids, idsOf(w.events(everything)))
	}

	duplicate, other := mentionOf("live1", "Harbor Cup", 90), mentionOf("other", "Harbor Cup", 90)
	duplicate.Variant, other.Variant, other.ID = 1, 2, "live3"
	w.add(duplicate, other, mentionOf("late", "Harbor Cup", 90), mentionOf("live0", "Harbor Cup", 90), deleteOf("frozen1"), deleteOf("live2"))
	w.wantEvidence(1, 2, "frozen0", "frozen2")
	w.wantEvidence(90, 4, "live1", "live3", "live3", "waiting")
	types, err := w.reader().Types(t.Context())
	w.must(err)
	if after := w.status(); after.Posts != 263 || after.Models["types"] != before.Models["types"] || len(w.entriesOn(120)) > 0 || !hasLabel(types, "LiveMusic") {
		t.Fatalf("got status %+v and types %v", after, types)
	}
	w.wantStored("frozen1", false)
	w.wantStored("live2", false)

	w.change(func(s *settings.Settings) { s.Hidden, s.Blocked = nil, []string{"ulive1"} })
	w.add()
	w.wantEvidence(90, 3, "live3", "live3", "waiting")
	if got := w.entriesOn(120); len(got) != 1 || got[0].Posts != 9 {
		t.Fatalf("the entity that was hidden has the entries %v", got)
	}
}

// hasOldStore reports whether all that the old release reads is as it was.
func (w *world) hasOldStore() bool {
	old, _ := oldStore()
	items := w.items()
	for _, item := range old.items {
		if !slices.ContainsFunc(items, func(now store.Item) bool { return reflect.DeepEqual(now, item) }) {
			return false
		}
	}
	return !slices.ContainsFunc(old.objects, func(o store.Object) bool {
		data, _, _ := w.Bucket.Get(w.Context(), o.Name)
		return !slices.Equal(data, o.Data)
	})
}

// A full disk, like a kill, stops a migration at some write.
func TestAMigrationThatStopsAtAnyWriteLeavesOneStoreWhole(t *testing.T) {
	want := oldWorld(t)
	want.add()
	o := pipeline.Options{NodeBytes: 32 << 10}
	for writes, stopped := 0, true; stopped; writes++ {
		w, made := oldWorld(t), 0
		var mu sync.Mutex
		full := storetest.Faulty(w.Store, func(c storetest.Call) storetest.Fault {
			mu.Lock()
			defer mu.Unlock()
			if c.Write {
				made++
			}
			if made > writes {
				return storetest.Partial
			}
			return storetest.NoFault
		})
		_, err := w.folder(full, o).Migrate(t.Context())
		stopped = err != nil
		if _, err := settings.Load(t.Context(), w.Table); err != nil && !w.hasOldStore() {
			t.Fatalf("after %d writes the store has not switched, and the old one is changed", writes)
		}
		w.settle(w.folder(w.Store, o))
		if w.must(w.compare(want.reader())); !reflect.DeepEqual(idsOf(w.events(everything)), idsOf(want.events(everything))) {
			t.Fatalf("after %d writes the ids differ", writes)
		}
		if left := w.objects("log/"); len(left) > 0 || slices.ContainsFunc(w.items(), func(item store.Item) bool { return strings.HasPrefix(item.Group, "calendar/entry") }) {
			t.Fatalf("after %d writes some of the old store is left", writes)
		}
	}
}

func TestPostsCanBeQueuedBeforeTheMigration(t *testing.T) {
	w := oldWorld(t)
	w.ingest(mentionOf("early", "Harbor Cup", 90), deleteOf("live1"))
	w.now = w.now.Add(time.Minute)
	w.run(w.folder(w.Store, pipeline.Options{}))
	w.wantEvidence(90, 4, "early", "live2", "live3", "waiting")
}
