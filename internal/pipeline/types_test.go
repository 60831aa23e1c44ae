package pipeline_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"twical/internal/eventtype"
	"twical/internal/pipeline"
	"twical/internal/pipeline/settings"
	"twical/shared/calendar"
	"twical/shared/post"
	"twical/shared/store"
)

// twoKinds returns posts about concerts and matches, on four days from an offset.
func twoKinds(n, offset int) (posts []post.Post) {
	for i := range n {
		p := mentionOf(fmt.Sprint("t", i), "", 0)
		verb := [][]string{{"concert", "tour", "gig"}, {"match", "beat", "final"}}[i%2][i%3]
		p.Text = fmt.Sprintf("[Name%c] *%s* {then|e%d} %s", 'a'+i%20, verb, offset+i%4, p.Text[:3])
		posts = append(posts, p)
	}
	return posts
}

// typedWorld has enough posts to learn types from.
func typedWorld(t *testing.T, partitions int) (*world, *pipeline.Folder) {
	w := newWorld(t)
	f := w.folder(w.Store, pipeline.Options{Partitions: partitions})
	w.must(w.tryIngest(w.Store, partitions, twoKinds(600, 0)))
	w.run(f)
	return w, f
}

func hasLabel(types []calendar.Type, label string) bool {
	return slices.ContainsFunc(types, func(kind calendar.Type) bool { return kind.Label == label })
}

func (w *world) wantFit(ctx context.Context, o pipeline.FitOptions, want pipeline.FitResult) {
	w.Helper()
	if got, err := pipeline.FitTypes(ctx, w.Store, o); got != want || !errors.Is(err, ctx.Err()) {
		w.Fatalf("got %q and error %v, want %q", got, err, want)
	}
}

func smallFit() pipeline.FitOptions {
	return pipeline.FitOptions{Options: eventtype.Options{Types: 4, Sweeps: 30, Workers: 1, Seed: 1}, Force: true}
}

func TestAResumedFitServesTheSameModelAsAWholeOne(t *testing.T) {
	whole, f := typedWorld(t, 1)
	shipped := whole.status().Models["types"]
	whole.wantFit(t.Context(), smallFit(), pipeline.FitPublished)
	if whole.run(f); whole.status().Models["types"] == shipped {
		t.Fatal("the new model does not serve")
	}
	whole.wantFit(t.Context(), smallFit(), pipeline.FitNoNewPosts)

	cut, f := typedWorld(t, 4)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	o := smallFit()
	o.Progress = func(done, _ int) {
		if done == 10 {
			interrupt()
		}
	}
	cut.wantFit(ctx, o, pipeline.FitSaved)

	withFakeClock(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), 15*time.Minute)
		defer cancel()
		o.Progress = func(int, int) { time.Sleep(7*time.Minute + 20*time.Second) }
		if got, err := pipeline.FitTypes(ctx, cut.Store, o); got != pipeline.FitSaved || err != nil || ctx.Err() != nil {
			t.Fatalf("near its deadline the fit gave %q and error %v", got, err)
		}
	})
	if cut.run(f); cut.status().Models["types"] != shipped {
		t.Fatal("an unfinished fit serves")
	}

	sweeps := 0
	o.Progress = func(int, int) { sweeps++ }
	cut.wantFit(t.Context(), o, pipeline.FitPublished)
	cut.run(f)
	cut.must(cut.compare(whole.reader()))
	if got, want := cut.status().Models["types"], whole.status().Models["types"]; got != want || sweeps > 20 || len(cut.objects("types/")) != 2 {
		t.Fatalf("after %d more sweeps the model is %s, not %s, and the files are %q", sweeps, got, want, cut.objects("types/"))
	}
}

func TestAFitThatIsNoBetterChangesNothing(t *testing.T) {
	w := newWorld(t)
	w.wantFit(t.Context(), pipeline.FitOptions{}, pipeline.FitNoNewPosts)
	w.wantFit(t.Context(), pipeline.FitOptions{Restart: true}, pipeline.FitTooFewPosts)
	w, f := typedWorld(t, 1)
	o := smallFit()
	o.Force = false
	if w.wantFit(t.Context(), o, pipeline.FitNotBetter); w.run(f).Days > 0 {
		t.Fatal("the calendar was ranked again")
	}
}

func TestALabelOutlivesARefit(t *testing.T) {
	w, f := typedWorld(t, 1)
	w.wantFit(t.Context(), smallFit(), pipeline.FitPublished)
	_, err := settings.Update(t.Context(), w.Table, func(s *settings.Settings) error {
		s.Overrides = []eventtype.Override{{Label: "LiveMusic", Lang: "en", Phrases: []string{"concert", "tour", "gig"}}}
		return nil
	})
	w.must(err)
	for seed := range uint64(2) {
		w.run(f)
		types, err := w.reader().Types(t.Context())
		if w.must(err); !hasLabel(types, "LiveMusic") {
			t.Fatalf("after %d refits the types are %v", seed, types)
		}
		o := smallFit()
		o.Restart, o.Seed = true, 2+seed
		w.wantFit(t.Context(), o, pipeline.FitPublished)
	}
}

func TestANewFitReplacesACorruptModel(t *testing.T) {
	w, f := typedWorld(t, 1)
	w.wantFit(t.Context(), smallFit(), pipeline.FitPublished)
	files := w.objects("types/")
	name := files[slices.IndexFunc(files, func(name string) bool { return strings.HasSuffix(name, "model") })]
	data, _, err := w.Bucket.Get(t.Context(), name)
	w.must(errors.Join(err, w.Bucket.Put(t.Context(), store.Object{Name: name, Data: data[:len(data)/2]})))
	_, err = f.Run(t.Context())
	wantMessage(t, err, "type model", "truncated or corrupt", "twical types fit")
	o := smallFit()
	o.Restart = true
	w.wantFit(t.Context(), o, pipeline.FitPublished)
	w.run(f)
}

func TestAStoreKeepsItsTypeModelUntilItIsGivenAnother(t *testing.T) {
	fitted, _ := typedWorld(t, 1)
	fitted.wantFit(t.Context(), smallFit(), pipeline.FitPublished)
	own, err := pipeline.TypeModel(t.Context(), fitted.Store, nil)
	fitted.must(err)

	w := newWorld(t)
	w.ingest(twoKinds(40, 0)...)
	w.settle(w.folder(w.Store, pipeline.Options{Types: own}))
	w.must(w.hide(w.Table, "Nobody"))
	if w.add(); w.status().Models["types"] != own.Version() {
		t.Fatal("a command that named no model changed it")
	}
	if w.settle(w.folder(w.Store, pipeline.Options{Types: eventtype.Shipped()})); w.status().Models["types"] != eventtype.Shipped().Version() {
		t.Fatal("the store did not take the model that it was given")
	}
}
