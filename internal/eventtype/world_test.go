package eventtype

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"

	"twical/internal/keyword"
	"twical/shared/calendar"
	"twical/shared/post"
)

// kind is a planted type of invented events. Only its first two phrases and words are seed terms,
// and the last two kinds have none.
type kind struct{ label, name, phrases, words string }

var kinds = []kind{
	{"Sports", "Club", "match game thrashed clinched", "league goalkeeper wingback offsides turf"},
	{"Concert", "Combo", "concert gig serenades shreds", "setlist encore amps roadie merch"},
	{"Politics", "Faction", "election debate canvass gerrymandered", "ballot voter ward precinct hustings"},
	{Other, "Probe", "docks undocks splashdown deorbits", "capsule orbit thruster payload airlock"},
	{Other, "Patch", "pruned mulched weeded composted", "trowel seedling loam hedge allotment"},
}

func keywords(words string) (all []keyword.Hash) {
	for word := range strings.FieldsSeq(words) {
		all = append(all, keyword.Of(word))
	}
	return all
}

// invent returns n posts of the planted kinds.
func invent(n int, seed uint64) []Observation {
	r := rand.New(rand.NewPCG(seed, 0))
	posts := make([]Observation, n)
	for i := range posts {
		k := kinds[r.IntN(len(kinds))]
		phrases, words := strings.Fields(k.phrases), keywords(k.words)
		r.Shuffle(len(words), func(i, j int) { words[i], words[j] = words[j], words[i] })
		posts[i] = Observation{
			Lang: "en", Entities: []string{fmt.Sprint(k.name, r.IntN(20))}, Phrases: []string{phrases[r.IntN(len(phrases))]},
			Days: []post.Day{post.Day(r.IntN(300))}, Words: words[:3],
		}
	}
	return posts
}

func sampleOf(size int, posts []Observation) *Sample {
	s := NewSample(size)
	for _, o := range posts {
		s.Add(o)
	}
	return s
}

var quick = Options{Types: 9, Sweeps: 60, Seed: 1}

func fitted(t testing.TB, posts []Observation, o Options) *Fit {
	t.Helper()
	f, err := NewFit(sampleOf(MaxSampleSize, posts), o)
	if err == nil {
		err = f.Run(t.Context())
	}
	if err != nil {
		t.Fatal(err)
	}
	return f
}

var planted struct {
	sync.Once
	*Model
}

func plantedModel(t testing.TB) *Model {
	planted.Do(func() { planted.Model = fitted(t, invent(3000, 1), quick).Model() })
	return planted.Model
}

// event is ten posts that all use the phrase and the words.
func event(lang, entity, phrase, words string) Event {
	e := Event{Lang: lang, Entity: entity, Posts: 10}
	if phrase != "" {
		e.Phrases = []calendar.PhraseCount{{Phrase: phrase, Posts: e.Posts}}
	}
	for range e.Posts {
		e.Words = append(e.Words, keywords(words)...)
	}
	return e
}

func expectLabel(t *testing.T, m *Model, e Event, want string) {
	t.Helper()
	if got, p := m.Classify(e); got != want || !(p > 0 && p <= 1) {
		t.Errorf("%s %v is %s with probability %.2f, want %s", e.Entity, e.Phrases, got, p, want)
	}
}
