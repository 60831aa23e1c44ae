package pipeline_test

import (
	"errors"
	"flag"
	"os"
	"slices"
	"testing"

	"twical/internal/eventtype"
	"twical/internal/pipeline"
	"twical/internal/pipeline/settings"
	"twical/shared/store/sqlite"
)

var makeStore = flag.String("make-store", "", "write the store that TestStoredFormats reads to this new folder, and test that")

func worldIn(t *testing.T, dir string) (w *world, closeStore func()) {
	w = newWorld(t)
	db, err := sqlite.Create(t.Context(), dir)
	w.must(err)
	w.Store = db.Store()
	return w, func() { w.must(db.Close()) }
}

// writeStore leaves something of every kind that a store keeps for good.
func writeStore(t *testing.T, dir string) {
	w, closeStore := worldIn(t, dir)
	defer closeStore()
	f := w.folder(w.Store, pipeline.Options{Partitions: 2, Retention: retention})
	w.run(f)
	w.ingest(mentionsOf("frozen", 3, "Blue Atlas", 1)...)
	w.run(f)

	w.now = noon.Add(2 * retention)
	for _, p := range slices.Concat(mentionsOf("live", 4, "Harbor Cup", 90), mentionsOf("hidden", 9, "Tin Garden", 120)) {
		w.ingest(p) // one commit each, so that segments are merged
		w.run(f)
	}
	w.ingest(append(twoKinds(250, 200), deleteOf("live0"), deleteOf("late"))...)
	w.run(f)
	w.wantFit(t.Context(), smallFit(), pipeline.FitPublished)
	_, err := settings.Update(t.Context(), w.Table, func(s *settings.Settings) error {
		s.Overrides = []eventtype.Override{{Label: "LiveMusic", Lang: "en", Phrases: []string{"concert", "tour", "gig"}}}
		return s.Hide("Tin Garden")
	})
	w.must(errors.Join(err, settings.Cursors{Table: w.Table}.SetCursor(t.Context(), "feed", "42")))
	w.run(f)
	w.ingest(mentionOf("waiting", "Harbor Cup", 90))
}

// The store in testdata must open in every release. Never replace it: add one for a new version.
func TestStoredFormats(t *testing.T) {
	source, dir := "../../testdata/store-v1", t.TempDir()
	if *makeStore != "" {
		source = *makeStore
		writeStore(t, source)
	}
	if err := os.CopyFS(dir, os.DirFS(source)); err != nil {
		t.Fatal(err)
	}
	w, closeStore := worldIn(t, dir)
	defer closeStore()
	w.now = noon.Add(2 * retention)

	w.wantEvidence(1, 3, "frozen0", "frozen1", "frozen2")
	w.wantEvidence(90, 4, "live1", "live2", "live3")
	_, readErr := describe(t.Context(), w.reader())
	cursor, err := settings.Cursors{Table: w.Table}.Cursor(t.Context(), "feed")
	w.must(errors.Join(readErr, err))
	before := w.status()
	if before.Posts != 263 || before.Backlog == 0 || cursor != "42" {
		t.Fatalf("got cursor %q and status %+v", cursor, before)
	}

	w.ingest(mentionOf("live1", "Harbor Cup", 90), mentionOf("late", "Harbor Cup", 90), deleteOf("frozen1"), deleteOf("live2"))
	w.settle(w.folder(w.Store, pipeline.Options{Retention: retention}))
	w.wantEvidence(1, 3, "frozen0", "frozen2")
	w.wantEvidence(90, 6, "live1", "live3", "waiting")
	types, err := w.reader().Types(t.Context())
	w.must(err)
	if after := w.status(); after.Posts != 265 || after.Models["types"] != before.Models["types"] || len(w.entriesOn(120)) > 0 || !hasLabel(types, "LiveMusic") {
		t.Fatalf("got status %+v and types %v", after, types)
	}
}
