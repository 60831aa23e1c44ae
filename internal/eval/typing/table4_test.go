package typing

import (
	"fmt"
	"slices"
	"testing"

	"twical/internal/accuracy"
	"twical/internal/eventtype"
	"twical/shared/calendar"
)

func TestEntriesAreFiveHundredWithKnownLabels(t *testing.T) {
	entries, index := parseEntries(labelledEntries)
	if len(entries) != 500 || len(index) != 500 {
		t.Errorf("%d entries, %d of them different", len(entries), len(index))
	}
	for _, e := range entries {
		if !slices.Contains(eventtype.Labels(), e.Label) {
			t.Errorf("unknown label %q", e.Label)
		}
	}
}

func TestBestF1(t *testing.T) {
	entries := []Entry{{Label: "TV"}, {Label: "TV"}, {Label: "Sale"}, {Label: "Other"}, {Label: "Other"}, {Label: "Other"}, {Label: "Other"}}
	answers := []answer{{"TV", 0.9}, {"TV", 0.8}, {"Sale", 0.5}, {"TV", 0.5}, {"TV", 0.5}, {"Other", 1}, {"TV", 0.1}}
	// The right answer at 0.5 cannot be had without the two wrong ones.
	if got, want := bestF1(entries, answers), (accuracy.Counts{Right: 2, Wanted: 3, Found: 2}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestBaselineLearnsOnlyFromOtherFolds(t *testing.T) {
	var telling, unique []Entry
	for i := range 60 {
		label := []string{"TV", "Sale", "Books"}[i%3]
		e := Entry{Label: label, Event: eventtype.Event{Entity: fmt.Sprint(i)}}
		unique = append(unique, e)
		e.Phrases = []calendar.PhraseCount{{Phrase: label, Posts: 1}}
		telling = append(telling, e)
	}
	if f1 := bestF1(telling, crossValidate(telling, false)).F1(); f1 < 1 {
		t.Errorf("F1 %.2f where the phrase gives the label", f1)
	}
	if f1 := bestF1(unique, crossValidate(unique, false)).F1(); f1 > 0.5 {
		t.Errorf("F1 %.2f where nothing does", f1)
	}
}
