package rank

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"twical/internal/count"
	"twical/internal/eventtype"
	"twical/internal/eventtype/cue"
	"twical/shared/post"
)

// What a phrase's support is multiplied by.
const (
	emptyMerit      = 0.05
	typicalMerit    = 4 // more, for a phrase that settles the event's type
	phaseTypicality = 0.3
)

// priorVoices is the support for one phrase at which typicalMerit is halved.
const priorVoices = 12

// What a voice counts for in the choice of a phrase, if it is not from the head entity's own
// tagged phrases. These count only for phrases that are typical of the event's type.
const (
	fromRelated   = 0.3
	fromUntagged  = 0.4
	fromOtherDays = 0.05
)

// phrases adds up the head entity's phrases over the days of the run, heaviest first.
func (s story) phrases() []count.Tally {
	var sum []count.Tally
	for _, e := range s.run {
		for _, f := range e.head().forms {
			for _, p := range f.Phrases {
				i := slices.IndexFunc(sum, func(t count.Tally) bool { return t.Text == p.Text })
				if i < 0 {
					i, sum = len(sum), append(sum, count.Tally{Text: p.Text})
				}
				sum[i].Posts += p.Posts
				sum[i].Weight += p.Weight
			}
		}
	}
	slices.SortFunc(sum, count.HeavierFirst)
	return sum
}

// tellingPhrase picks the phrase that best says what happens.
func (r *ranker) tellingPhrase(s story, label string, own []count.Tally) string {
	b := ballot{types: r.Types, lang: s.peak.day.Lang, label: label, typical: r.typical}
	for _, p := range own {
		b.option(p.Text).own += p.Weight.Voices()
	}
	for _, n := range s.peak.names[1:] {
		b.voteTypical(n.forms[0].Phrases, fromRelated)
	}
	b.voteUntagged(s.peak.head())
	for gap := post.Day(-count.Week); gap <= count.Week; gap++ {
		if gap != 0 && s.peak.head().nearby[count.Week+gap] > 0 {
			if other := r.eventOf(s.peak, gap); other != nil {
				b.voteTypical(other.nameOf(s.peak.head()).forms[0].Phrases, fromOtherDays)
			}
		}
	}
	// Most posts that name a holiday are about something else, and so are their phrases.
	if s.peak.head().isHoliday() && b.lang == "en" {
		b.options = slices.DeleteFunc(b.options, func(o option) bool { return b.typicality(o.phrase) == 0 })
		return cmp.Or(b.winner(), "holiday")
	}
	return b.winner()
}

// ballot gathers the support of phrases for one event.
type ballot struct {
	types       *eventtype.Model
	lang, label string
	typical     map[[3]string]float64 // remembers eventtype.Typical
	options     []option
}

type option struct {
	phrase, root string
	own, other   float64
}

// support lets other sources add at most one voice, so that they settle a thin choice but never
// overrule what the posts say.
func (o option) support() float64 { return o.own + o.other/(1+o.other) }

func (b *ballot) option(phrase string) *option {
	i := slices.IndexFunc(b.options, func(o option) bool { return o.phrase == phrase })
	if i < 0 {
		i, b.options = len(b.options), append(b.options, option{phrase: phrase, root: rootOf(phrase)})
	}
	return &b.options[i]
}

func (b *ballot) typicality(phrase string) float64 {
	key := [3]string{b.lang, b.label, phrase}
	typical, known := b.typical[key]
	if !known {
		typical = b.types.Typical(b.lang, b.label, phrase)
		b.typical[key] = typical
	}
	return typical
}

func (b *ballot) voteTypical(phrases []count.Tally, worth float64) {
	for _, p := range phrases {
		if b.typicality(p.Text) > 0 {
			b.option(p.Text).other += worth * p.Weight.Voices()
		}
	}
}

// voteUntagged counts the nouns of occasions among the posts' words. The tagger passes them over
// inside a name or before another noun: "Kite Parade", "concert tickets".
func (b *ballot) voteUntagged(n *name) {
	for _, f := range n.forms {
		perPost := f.Voices.Voices() / float64(min(f.Posts, count.SamplePosts))
		for _, word := range f.Cues {
			if noun, ok := occasionsByCue()[word]; ok && b.typicality(noun) > 0 {
				b.option(noun).other += fromUntagged * perPost
			}
		}
	}
}

var occasionsByCue = sync.OnceValue(func() map[cue.Word]string {
	nouns := map[cue.Word]string{}
	for noun := range strings.FieldsSeq(occasionNouns) {
		nouns[cue.Of(noun)] = noun
	}
	return nouns
})

// winner pools the support of a word's inflections, and returns the commonest of the best.
func (b *ballot) winner() string {
	pooled := make(map[string]float64, len(b.options))
	for _, o := range b.options {
		pooled[o.root] += o.support()
	}
	// The more the posts agree on a phrase, the less it matters what is typical.
	agreed := 0.0
	for _, o := range b.options {
		if !isEmptyPhrase(o.phrase) {
			agreed = max(agreed, pooled[o.root])
		}
	}
	prior := typicalMerit / (1 + agreed/priorVoices)
	best, most := "", 0.0
	for _, o := range b.options {
		support, typical := pooled[o.root]+o.support()/4, b.typicality(o.phrase)
		if isPhase(o.root) {
			typical = max(typical, phaseTypicality)
		}
		merit := 1 + prior*typical
		switch {
		case isEmptyPhrase(o.phrase):
			merit = emptyMerit
		case typical == 0: // one post's odd word is chance
			merit = min(1, support/3)
		}
		if strings.Count(o.phrase, " ") > 2 {
			merit /= 2
		}
		if merit*support > most {
			best, most = o.phrase, merit*support
		}
	}
	return best
}

func isEmptyPhrase(phrase string) bool {
	first, rest, _ := strings.Cut(phrase, " ")
	return isEmptyVerb(first) && !isParticle(rest)
}

// rootOf returns what the inflections of a phrase share. It need not be a word.
func rootOf(phrase string) string {
	word, rest, _ := strings.Cut(phrase, " ")
	if rest == "out" && isEmptyVerb(word) || word == "coming" && rest == "out" {
		return rest
	}
	const shortestRoot = 3
	for _, suffix := range [...]string{"s", "ing", "ed", "ment", "ance", "ion", "e"} {
		if root, ok := strings.CutSuffix(word, suffix); ok && len(root) >= shortestRoot {
			word = root
		}
	}
	if n := len(word); n > shortestRoot && word[n-1] == word[n-2] {
		word = word[:n-1]
	}
	return word
}

// namesAnOccasion reports whether one of the name's phrases is a word for a public event.
func (n *name) namesAnOccasion() bool {
	return slices.ContainsFunc(n.forms, func(f *form) bool {
		return slices.ContainsFunc(f.Phrases, func(p count.Tally) bool {
			return isPhase(rootOf(p.Text)) || eventtype.IsPublic(f.Day.Lang, p.Text)
		})
	})
}
