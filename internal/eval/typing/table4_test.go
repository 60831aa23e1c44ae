package typing

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"twical/internal/accuracy"
	"twical/internal/eventtype"
	recipe "twical/internal/recipe/typing"
	"twical/shared/calendar"
)

func TestBestF1(t *testing.T) {
	var entries []eventtype.Example
	for _, labels := range [][]string{{"TV"}, {"Movie", "TV"}, {"Sale"}, {"Other"}, {"Other"}, {"Other"}, {"Other"}} {
		entries = append(entries, eventtype.Example{Labels: labels})
	}
	answers := []answer{{"TV", 0.9}, {"TV", 0.8}, {"Sale", 0.5}, {"TV", 0.5}, {"TV", 0.5}, {"Other", 1}, {"TV", 0.1}}
	// The right answer at 0.5 cannot be had without the two wrong ones.
	if got, want := bestF1(entries, answers), (accuracy.Counts{Right: 2, Wanted: 3, Found: 2}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

// Each invented entry has a phrase that gives its label away, but only within its own fold.
func TestNoMethodLearnsFromTheCorporaThatItIsScoredOn(t *testing.T) {
	var judged []recipe.Judged
	for i, fold := range folds {
		for range 5 {
			e := eventtype.Event{Lang: "en", Entity: "Zorvale", Posts: 1, Phrases: []calendar.PhraseCount{{Phrase: fmt.Sprint("qzx", i), Posts: 1}}}
			judged = append(judged, recipe.Judged{Corpus: fold[0], Example: eventtype.Example{Event: e, Labels: eventtype.Labels()[i : i+1]}})
		}
	}
	var leftOut []string
	rows, err := Table4(t.Context(), judged, func(_ context.Context, without ...string) (*eventtype.Model, error) {
		leftOut = append(leftOut, without...)
		return eventtype.Shipped(), nil
	})
	if err != nil || len(rows) != len(methods) || !slices.Equal(leftOut, slices.Concat(folds...)) {
		t.Fatalf("%d rows, without %v: %v", len(rows), leftOut, err)
	}
	for _, row := range rows {
		if row.Right > 0 {
			t.Errorf("%s got %d right", row.Measure, row.Right)
		}
	}
}
