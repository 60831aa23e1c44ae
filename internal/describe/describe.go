// Package describe says what a merged story is: its name, type, event phrase, title, time and place.
//
// The name and the phrase are each chosen from the options that the posts give, by a fitted model
// of how likely an editor is to accept an option.
package describe

import (
	"cmp"
	"math"
	"slices"

	"twical/internal/count"
	"twical/internal/eventtype"
	"twical/internal/keyword"
	"twical/internal/mention"
	"twical/internal/merge"
	"twical/internal/ml/logistic"
	"twical/internal/namekind"
	"twical/shared/calendar"
)

// Describer describes stories. It is not safe for concurrent use.
type Describer struct {
	NameModel, PhraseModel *logistic.Model
	Kinds                  namekind.Model
	// Types may be nil, and then every entry is of the type Other.
	Types *eventtype.Model

	typicality map[[3]string]float64 // remembers eventtype.Model.Typical
}

// Description is a story with what was chosen for it.
type Description struct {
	*merge.Story
	// Lead is the name that the entry is shown by. Others has the best option of each other name.
	Lead   NameOption
	Others []NameOption
	// Posts is a sample of the posts of the lead and of the story's head.
	Posts []count.Sampled

	Type            string
	TypeProbability float64
	// Phrases are the tagged event phrases, the most used first.
	Phrases []calendar.PhraseCount
	// Phrase is the best option. Its text is empty if there is none.
	Phrase PhraseOption

	// HidesPlace, if set, tells by its key a place that must not be shown.
	HidesPlace func(key string) bool

	kinds  namekind.Model
	tagged []count.Tally // see taggedPhrases
}

// Describe chooses a story's name and type, and then its phrase.
func (d *Describer) Describe(s *merge.Story) *Description {
	desc, options := d.firstReading(s)
	first := desc.Lead.Form
	if desc.Lead, desc.Others = chooseNames(s, options); desc.Lead.Form != first {
		d.classify(desc)
	}
	desc.Phrase = d.choosePhrase(desc)
	return desc
}

// firstReading finds the type by the name that seems best without it. It then rates each name again, by how well
// its kind suits that type: a place may lead an election or a flood, but hardly a concert.
func (d *Describer) firstReading(s *merge.Story) (*Description, []NameOption) {
	desc, options := &Description{Story: s, Type: eventtype.Other, kinds: d.Kinds}, d.NameOptions(s)
	for i := range options {
		options[i].LogOdds = d.NameModel.LogOdds(options[i].Features)
	}
	desc.Lead, desc.Others = chooseNames(s, options)
	d.classify(desc)
	for i := range options {
		o, untyped := &options[i], len(options[i].Features)
		for kind, p := range o.Kinds.Likely {
			o.Features.AddCase("kind, by type", namekind.Names[kind]+" "+desc.Type, p*desc.TypeProbability)
		}
		o.LogOdds += d.NameModel.LogOdds(o.Features[untyped:]) - d.NameModel.Bias
	}
	return desc, options
}

// classify sets all that depends on the lead, up to the type.
func (d *Describer) classify(desc *Description) {
	desc.Posts, desc.Phrases = slices.Clip(desc.Lead.Name.Sample()), nil
	if head := desc.Peak.Head(); head != desc.Lead.Name {
		desc.Posts = merge.AppendIndependent(desc.Posts, head.Sample(), 2*count.SamplePosts)
	}
	desc.tagged = desc.taggedPhrases()
	for _, p := range desc.tagged {
		desc.Phrases = append(desc.Phrases, calendar.PhraseCount{Phrase: p.Text, Posts: p.Posts})
	}
	slices.SortStableFunc(desc.Phrases, func(a, b calendar.PhraseCount) int { return cmp.Compare(b.Posts, a.Posts) })
	if d.Types != nil {
		desc.Type, desc.TypeProbability = d.Types.Classify(desc.TypeEvidence())
	}
}

const fewPosts = 8

// TypeEvidence returns what the entry's type is decided by.
func (desc *Description) TypeEvidence() eventtype.Event {
	e := eventtype.Event{
		Lang: desc.Peak.Day.Lang, Entity: desc.Lead.Text, Related: desc.Related(),
		Posts: max(desc.Lead.Name.Posts, desc.Peak.Head().Posts), Phrases: desc.Phrases,
	}
	// The few posts of a far-off holiday are each about something else, such as a concert on it.
	if desc.Lead.Name.IsHoliday() && len(desc.Posts) < fewPosts {
		e.Phrases, e.Related, e.Words = nil, nil, []keyword.Hash{keyword.Holiday}
		return e
	}
	for _, p := range desc.Posts {
		e.Words = append(e.Words, p.Keywords...)
	}
	return e
}

// ShareOf returns the share of some posts for which a test holds.
func ShareOf(posts []count.Sampled, holds func(count.Sampled) bool) float64 {
	n := 0
	for _, p := range posts {
		if holds(p) {
			n++
		}
	}
	return float64(n) / float64(max(len(posts), 1))
}

// MeanOf returns the mean of a measure over some posts, or 0 if there are none.
func MeanOf(posts []count.Sampled, measure func(count.Sampled) float64) (sum float64) {
	for _, p := range posts {
		sum += measure(p)
	}
	return sum / float64(max(len(posts), 1))
}

// Publicity returns the probability that a post ties a happening of public interest to its pair's day.
func Publicity(p count.Sampled) float64 { return logistic.Sigmoid(p.Dates[p.Date].Publicity.LogOdds()) }

// logGap is the scale on which models see the distance between two spans of a post.
func logGap(a, b mention.Span) float64 { return math.Log1p(float64(max(gap(a, b), 0))) / 3 }

// logVoices is the scale on which models see an amount of support.
func logVoices(w count.Weight) float64 { return math.Log1p(w.Voices()) }
