package accuracy

import (
	"testing"
	"time"

	"twical/internal/corpus"
	"twical/internal/nlp"
	"twical/shared/post"
)

func TestAnAnswerIsRightOnlyAsOftenAsItIsWanted(t *testing.T) {
	var c Counts
	Compare(&c, []string{"a", "b", "b"}, []string{"a", "a", "b", "c"})
	if c != (Counts{Right: 2, Wanted: 3, Found: 4}) || c.Precision() != 0.5 || c.F1() != 4.0/7 {
		t.Errorf("got %+v", c)
	}
}

func TestScoresOnlyTheLabelledLayers(t *testing.T) {
	got := Score(nlp.Shipped().NewTagger(nlp.Options{}), []corpus.Example{{
		Lang: "en", Text: "We fly to London for March 3-5", CreatedAt: time.Date(2026, 2, 1, 18, 0, 0, 0, time.UTC),
		Entities: []corpus.Range{{10, 16}, {0, 2}},
		Dates:    []post.Day{post.NewDay(2026, 3, 3), post.NewDay(2026, 3, 5)},
	}})
	if want := (Scores{Entities: Counts{1, 2, 1}, Dates: Counts{2, 2, 2}}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
