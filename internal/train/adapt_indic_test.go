package train

import (
	"slices"
	"testing"

	"twical/internal/accuracy"
	"twical/internal/corpus"
	"twical/internal/nlp"
)

func TestAdaptingAnIndicLanguageMovesItsClassifierToo(t *testing.T) {
	// Invented: a greeting, which this user counts as an event.
	const before, phrase = "आप सभी को ", "सुप्रभात"
	own := slices.Repeat([]corpus.Example{{Lang: "hi", Text: before + phrase, Entities: []corpus.Range{}, Events: []corpus.Range{{len(before), len(before + phrase)}}}}, 10)
	j := &Job{Out: t.TempDir(), Own: map[string][]corpus.Example{"hi": own}, Step: func(string) {}}
	if err := Adapt(t.Context(), j); err != nil {
		t.Fatal(err)
	}
	adapted, err := nlp.Load(j.Out)
	if err != nil {
		t.Fatal(err)
	}
	f1 := func(m *nlp.Models) float64 { return accuracy.Score(m.NewTagger(nlp.Options{}), own).Events.F1() }
	if f1(nlp.Shipped()) != 0 || f1(adapted) != 1 || slices.Equal(adapted.Language("hi").Classifier, nlp.Shipped().Language("hi").Classifier) {
		t.Errorf("F1 %v before and %v after", f1(nlp.Shipped()), f1(adapted))
	}
}
