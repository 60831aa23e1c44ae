package pipeline_test

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"

	"twical/internal/pipeline"
	"twical/shared/store"
)

var damages = []struct {
	want  string
	spoil func([]byte) []byte
}{
	{"truncated or corrupt", func(data []byte) []byte { return data[:len(data)/2] }},
	{"truncated or corrupt", func(data []byte) []byte { return data[:2] }},
	{"truncated or corrupt", func(data []byte) []byte { data[len(data)-6] ^= 1; return data }},
	{"format version 9", func(data []byte) []byte { data[0] = 9; return data }},
}

// Damage to anything stored gives an error that names it. Once it is mended, nothing is lost.
func TestDamageIsExplainedAndLosesNothing(t *testing.T) {
	posts := slices.Concat(mentionsOf("a", 3, "Blue Atlas", 1), mentionsOf("b", 3, "Harbor Cup", 1))
	prepare := func() *world {
		w := newWorld(t)
		w.ingest(posts[:4]...)
		w.run(w.folder(w.Store, pipeline.Options{NodeBytes: 1 << 20}))
		w.ingest(posts[4:]...)
		return w
	}
	use := func(w *world) error {
		_, readErr := describe(t.Context(), w.reader())
		checkErr := w.reader().Check(t.Context())
		_, err := w.folder(w.Store, pipeline.Options{}).Settle(t.Context())
		return errors.Join(readErr, checkErr, err)
	}
	byKey := func(a, b store.Item) int { return strings.Compare(a.Group+a.Name, b.Group+b.Name) }
	for _, damage := range damages {
		for i := range prepare().objects("") {
			w := prepare()
			name := w.objects("")[i]
			whole, _, err := w.Bucket.Get(t.Context(), name)
			w.must(errors.Join(err, w.Bucket.Put(t.Context(), store.Object{Name: name, Data: damage.spoil(bytes.Clone(whole))})))
			wantMessage(t, use(w), name, damage.want)
			w.must(errors.Join(w.Bucket.Put(t.Context(), store.Object{Name: name, Data: whole}), use(w)))
			w.wantCalendarOf(posts)
		}
		for i := range prepare().items() {
			w := prepare()
			whole := slices.SortedFunc(slices.Values(w.items()), byKey)[i]
			w.must(w.Table.Put(t.Context(), store.Item{Key: whole.Key, Version: whole.Version, Value: damage.spoil(bytes.Clone(whole.Value))}))
			wantMessage(t, use(w), whole.Group, damage.want)
		}
	}
}

func TestAMissingNodeOrRootIsAnError(t *testing.T) {
	w := newWorld(t)
	w.add(mentionsOf("a", 50, "Blue Atlas", 1)...)
	w.ingest(mentionOf("b", "Blue Atlas", 1))
	w.must(w.Bucket.Delete(t.Context(), w.objects("ledger/0")...))
	_, err := w.folder(w.Store, pipeline.Options{}).Run(t.Context())
	wantMessage(t, err, "ledger/0", "not found", "backup")
	w.must(w.Bucket.Delete(t.Context(), "ledger/root"))
	_, err = w.folder(w.Store, pipeline.Options{}).Run(t.Context())
	wantMessage(t, err, "ledger/root", "backup")
}

func TestAnUnreadableDeltaIsKeptAndHoldsUpNoOther(t *testing.T) {
	w, posts := newWorld(t), mentionsOf("a", 3, "Blue Atlas", 1)
	w.must(w.Table.Put(t.Context(), store.Item{Key: store.Key{Group: "delta/0", Name: "0"}, Value: []byte{3, 'd', 0}}))
	w.ingest(posts...)
	_, err := w.folder(w.Store, pipeline.Options{}).Run(t.Context())
	wantMessage(t, err, "delta/0/0", "format version 3")
	w.wantCalendarOf(posts)
	if got := w.status().Backlog; got != 1 {
		t.Fatalf("%d deltas wait", got)
	}
}

func TestAMissingPublishedDayIsAnErrorAndNoEndlessLoop(t *testing.T) {
	w := newWorld(t)
	w.add(mentionsOf("a", 3, "Blue Atlas", 1)...)
	w.ingest(mentionOf("b", "Blue Atlas", 1))
	w.must(w.Bucket.Delete(t.Context(), slices.DeleteFunc(w.objects("calendar/"), func(name string) bool { return name == "calendar/root" })...))
	_, err := w.folder(dyingAfter(w.Store, 1000), pipeline.Options{}).Run(t.Context())
	wantMessage(t, err, "calendar/", "not found", "backup")
}
