package eventtype

import (
	"slices"
	"testing"

	"twical/internal/nlp/token"
	"twical/shared/calendar"
)

// The events are invented, so that no model knows their entities.
func TestShippedModelTypesUnseenEvents(t *testing.T) {
	for _, c := range []struct{ want, lang, entity, phrase, words string }{
		{"Concert", "en", "Dead Letter Choir", "see", "dead letter choir tickets"},
		{"AlbumRelease", "en", "Paper Moons", "comes out", "album"},
		{"Movie", "en", "Paper Moons", "comes out", "trailer"},
		{"VideoGameRelease", "en", "Paper Moons", "comes out", "gameplay console"},
		{"Sports", "en", "Zorvale Cup", "", ""},
		{"Holiday", "en", "#WorldQuiltingDay", "", ""},
		{"Politics", "en", "Quilting Reform Act", "passed", ""},
		{"Death", "en", "Orla Quennell", "passed away", ""},
		{"Disaster", "en", "Zorvale", "earthquake", ""},
		{"Legal", "en", "Orla Quennell", "released", "prisoner jail"},
		{"Racing", "en", "Zorvale", "tour", "cyclist peloton stage"},
		{"Commemoration", "en", "Zorvale", "anniversary", "remember victims"},
		{"Celebration", "en", "Zorvale", "anniversary", "happy celebrate"},
		{"Commemoration", "hi", "ज़ोरवाल", "पुण्यतिथि", "नमन"},
		{Other, "en", "Zorvale", "", ""},
		{"Politics", "hi", "ज़ोरवाल", "मतदान होगा", "चुनावों"},
		{"Legal", "ta", "சோர்வால்", "கைது", "நீதிமன்றத்தில்"},
		{"Sports", "ml", "സോർവാൽ", "ഫൈനല്\u200d", "ക്രിക്കറ്റിൽ"},
		{Other, "fr", "Zorvale", "concert", ""},
	} {
		expectLabel(t, Shipped(), event(c.lang, c.entity, token.Normalize(c.phrase), token.Normalize(c.words)), c.want)
	}
}

func TestProbabilityFollowsTheEvidence(t *testing.T) {
	_, sure := Shipped().Classify(event("en", "Zorvale", "concert", "setlist encore"))
	_, torn := Shipped().Classify(event("en", "Zorvale", "", "concert election"))
	if sure < 0.9 || torn > 0.7 {
		t.Errorf("probability %.2f with evidence that agrees, and %.2f with evidence that does not", sure, torn)
	}
}

func busyEvent() Event {
	e := event("en", "Blue Atlas", "concert", "tickets band arena win contest")
	e.Related, e.Posts = []string{"Paper Moons Festival"}, 30
	e.Words = append(e.Words, keywords("radio vote release film album school dinner rain")...)
	for i, phrase := range []string{"see", "playing", "tour", "won", "announced"} {
		e.Phrases = append(e.Phrases, calendar.PhraseCount{Phrase: phrase, Posts: 2 + i})
	}
	return e
}

func TestOrderOfEvidenceDoesNotMatter(t *testing.T) {
	e := busyEvent()
	_, want := Shipped().Classify(e)
	if !slices.Equal(e.Words, busyEvent().Words) || !slices.Equal(e.Phrases, busyEvent().Phrases) {
		t.Error("the event was changed")
	}
	slices.Reverse(e.Words)
	slices.Reverse(e.Phrases)
	if _, got := Shipped().Classify(e); got != want {
		t.Errorf("probability %v, then %v", want, got)
	}
}

func TestEveryLabelHasSeedTermsInEveryLanguage(t *testing.T) {
	for lang := range lexicons {
		seeded := map[int]bool{otherIndex: true}
		for _, term := range lexiconOf(lang) {
			for _, vote := range term.votes {
				seeded[int(vote.Topic)] = true
			}
		}
		if len(seeded) != len(labels) {
			t.Errorf("%s has seed terms for %d of %d labels", lang, len(seeded), len(labels))
		}
	}
}

func BenchmarkClassify(b *testing.B) {
	m, e := Shipped(), busyEvent()
	for b.Loop() {
		m.Classify(e)
	}
}
