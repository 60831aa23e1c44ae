package describe

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"twical/internal/count"
	"twical/internal/lang"
	"twical/internal/lang/spec"
	"twical/internal/lexicon"
	"twical/internal/mention"
	"twical/internal/merge"
	"twical/internal/ml/logistic"
	"twical/internal/namekey"
	"twical/internal/namekind"
)

// nameFeatures describes an option by its support, its spelling and its use, and never by which name it is.
func nameFeatures(e *merge.Event, o NameOption) logistic.Vector {
	v := make(logistic.Vector, 0, 48)
	addStanding(&v, e, o)
	addSpelling(&v, o)
	addUse(&v, o)
	for kind, p := range o.Kinds.Likely {
		v.AddCase("kind", namekind.Names[kind], p)
	}
	return v
}

// addRivals says which kinds of name the option must beat. A town seldom leads if a band is named as often.
func addRivals(o *NameOption, all []NameOption) {
	var strongest namekind.Probabilities
	for i := range all {
		if rival := &all[i]; rival.Name != o.Name {
			for kind, p := range rival.Kinds.Likely {
				strongest[kind] = max(strongest[kind], p*min(merge.Share(rival.Name.Voices, o.Name.Voices), 1))
			}
		}
	}
	for kind, p := range strongest.Likely {
		o.Features.AddCase("kind of a rival", namekind.Names[kind], p)
	}
}

// addStanding compares the option with the event's other names, and with its name's other forms.
func addStanding(v *logistic.Vector, e *merge.Event, o NameOption) {
	var most, shared count.Weight
	for i, n := range e.Names {
		most = max(most, n.Voices)
		if n != o.Name && i < maxNames {
			shared += n.Shared(o.Name)
		}
	}
	v.Add("named with the other names", min(merge.Share(shared, o.Name.Voices), 1))
	v.Add("words that its posts share", math.Log1p(float64(min(len(o.Name.FrequentWords()), 10)))/2)
	v.Flag("head", o.Name == e.Head())
	v.Flag("only name", len(e.Names) == 1)
	v.Add("share of the event's G²", min(max(o.Name.G2, 0)/max(e.G2(), 1), 1))
	v.Add("share of the event's voices", merge.Share(o.Name.Voices, most))
	v.Add("share of the event's voices, log", math.Log(max(merge.Share(o.Name.Voices, most), 0.01))/2)
	v.Add("voices", logVoices(o.Form.Voices)/2)
	v.Add("focus on the day", o.Name.Focus())
	v.Add("focus on the day, log", math.Log(max(o.Name.Focus(), 0.002))/3)
	v.Add("days on which it is named", math.Log1p(float64(o.Form.ActiveDays))/2)
	v.Flag("an everyday name", o.Form.ActiveDays >= count.Week && o.Name.Focus() < 0.1)
	v.Flag("an observance of another day", o.Name.IsObservance() && o.Name.Focus() < 0.25)
	v.Add("share of its name's voices", merge.Share(o.Form.Voices, o.Name.Voices))

	var longer, shorter count.Weight
	for _, f := range o.Name.Forms {
		switch {
		case len(f.Words) > len(o.Form.Words) && !f.TagOnly && o.Form.Shortens(f):
			longer = max(longer, f.Voices)
		case len(f.Words) < len(o.Form.Words) && f.Shortens(o.Form):
			shorter = max(shorter, f.Voices)
		}
	}
	v.Add("has a longer form", math.Sqrt(merge.Share(longer, o.Name.Voices)))
	v.Flag("one word of a longer form", longer > 0 && len(o.Form.Words) == 1)
	v.Add("has a shorter form", math.Sqrt(merge.Share(shorter, o.Name.Voices)))
}

var wordClassFeatures = []struct {
	name  string
	class spec.Class
}{
	{"word for an occasion", spec.Occasion}, {"word for a day", spec.DayWord}, {"word for a venue", spec.Venue},
	{"word for an outlet", spec.Outlet}, {"word for a body", spec.Body},
	{"honorific", spec.Honorific}, {"greeting", spec.Greeting}, {"word of a slogan", spec.Slogan},
}

func addSpelling(v *logistic.Vector, o NameOption) {
	words := namekey.Words(o.Text)
	upper, lower := strings.ContainsFunc(o.Text, unicode.IsUpper), strings.ContainsFunc(o.Text, unicode.IsLower)
	v.Flag("one word", len(words) == 1)
	v.Flag("three words or more", len(words) >= 3)
	v.Flag("five words or more", len(words) >= 5)
	v.Flag("two letters", utf8.RuneCountInString(o.Text) <= 2)
	v.Flag("capitals only", upper && !lower)
	v.Flag("no capitals", lower && !upper)
	v.Flag("digit", strings.ContainsFunc(o.Text, unicode.IsDigit))
	v.Flag("cashtag", o.Form.IsCashtag())
	v.Flag("firm with a cashtag", !o.Form.IsCashtag() && o.Name.Cashtag() != nil)
	v.Flag("hashtag only", o.Form.TagOnly)
	v.Flag("hashtag of one word", o.Form.TagOnly && len(words) == 1)
	v.Flag("other script", lang.OfWord(o.Text).Tag != o.Form.Day.Lang)
	v.Flag("one word without case", len(words) == 1 && !upper && !lower)
	for _, c := range wordClassFeatures {
		v.Flag(c.name, slices.ContainsFunc(words, func(w string) bool { return lexicon.Is(w, c.class) }))
	}
	const common = spec.Occasion | spec.Venue | spec.Region | spec.Outlet | spec.Body | spec.Honorific | spec.Small | spec.Scope
	v.Flag("common words only", !slices.ContainsFunc(words, func(w string) bool { return !lexicon.Is(w, common) && lexicon.KindOf(w) == nil }))
	v.Flag("hashtag that is a slogan", o.Form.TagOnly && slices.ContainsFunc(words, func(w string) bool { return lexicon.Is(w, spec.Slogan) }))
	v.Flag("ends in a word for a venue", lexicon.Is(words[len(words)-1], spec.Venue))
	v.Flag("ends in a word for an occasion", lexicon.Is(words[len(words)-1], spec.Occasion) && len(words) > 1)
	v.Flag("word for a happening", slices.ContainsFunc(words, func(w string) bool { return lexicon.KindOf(w) != nil }))
	v.Flag("hashtag with a stray letter", o.Form.TagOnly && slices.ContainsFunc(words, func(w string) bool { return len(w) <= 2 && !lexicon.Is(w, spec.Small) }))
	v.Flag("hashtag for an occasion", o.Form.TagOnly && slices.ContainsFunc(words, func(w string) bool { return lexicon.Is(w, spec.Occasion) }))
}

var neighbourFeatures = []struct {
	name  string
	class spec.Class
}{
	{"beside a word for versus", spec.Versus}, {"beside a mark of place", spec.PlaceMark}, {"beside a mark of a medium", spec.MediumMark},
	{"beside a mark of an actor", spec.ActorMark}, {"beside a mark of an object", spec.ObjectMark},
	{"beside a mark of an owner", spec.OwnerMark}, {"beside an honorific", spec.Honorific},
}

// addUse says what the name does in the sentences of its posts.
func addUse(v *logistic.Vector, o NameOption) {
	posts := o.Form.Sample
	v.Add("used as a location", math.Sqrt(o.Name.RoleShare(mention.Location)))
	v.Add("used as a venue", o.Name.RoleShare(mention.Venue))
	v.Add("used as a credit", o.Name.RoleShare(mention.Credit))
	v.Add("used as a common noun", o.Name.RoleShare(mention.Common))
	v.Add("gives the date itself", merge.Share(o.Form.Dating.Holiday, o.Form.Voices))
	v.Add("tagged as the place", ShareOf(posts, func(p count.Sampled) bool {
		return slices.ContainsFunc(p.Places, func(place mention.Place) bool { return gap(place.Span, p.Entities[p.Entity].Span) < 0 })
	}))
	v.Add("first name in its post", ShareOf(posts, func(p count.Sampled) bool {
		return !slices.ContainsFunc(p.Entities, func(e mention.Entity) bool { return e.First < p.Entities[p.Entity].First })
	}))
	v.Add("written as a hashtag", ShareOf(posts, func(p count.Sampled) bool { return strings.HasPrefix(p.Entities[p.Entity].Text, "#") }))
	v.Add("opens its post", ShareOf(posts, func(p count.Sampled) bool { return p.Entities[p.Entity].First <= 1 }))
	v.Add("in the date's sentence", ShareOf(posts, func(p count.Sampled) bool { return p.Entities[p.Entity].Sentence == p.Dates[p.Date].Sentence }))
	v.Add("next to another name", ShareOf(posts, func(p count.Sampled) bool {
		own := p.Entities[p.Entity]
		return slices.ContainsFunc(p.Entities, func(e mention.Entity) bool { return e.Key != own.Key && gap(own.Span, e.Span) <= 1 })
	}))
	v.Add("before a word for a happening", ShareOf(posts, func(p count.Sampled) bool { return lexicon.KindOfWord(p.Entities[p.Entity].Next) != nil }))
	v.Add("after a listed phrase", ShareOf(posts, func(p count.Sampled) bool {
		own := p.Entities[p.Entity].Span
		return slices.ContainsFunc(p.Phrases, func(ph mention.Phrase) bool {
			return ph.End <= own.First && gap(own, ph.Span) <= 2 && lexicon.KindOf(ph.Key) != nil
		})
	}))
	v.Add("a location on this day", merge.Share(o.Form.DayRoles[mention.Location], o.Form.Voices))
	v.Add("in public posts", MeanOf(posts, Publicity))
	v.Add("distance from the date", MeanOf(posts, func(p count.Sampled) float64 { return logGap(p.Dates[p.Date].Span, p.Entities[p.Entity].Span) }))
	v.Add("before the date", ShareOf(posts, func(p count.Sampled) bool { return p.Entities[p.Entity].First < p.Dates[p.Date].First }))
	v.Add("one of many names", ShareOf(posts, func(p count.Sampled) bool { return len(p.Entities) >= 5 }))
	v.Add("near the date", ShareOf(posts, func(p count.Sampled) bool { return gap(p.Dates[p.Date].Span, p.Entities[p.Entity].Span) <= 3 }))
	v.Add("before a phrase", ShareOf(posts, func(p count.Sampled) bool {
		own := p.Entities[p.Entity].Span
		return slices.ContainsFunc(p.Phrases, func(ph mention.Phrase) bool { return ph.First >= own.End && gap(own, ph.Span) <= 2 })
	}))
	v.Add("beside capitalised words", ShareOf(posts, func(p count.Sampled) bool {
		return p.Entities[p.Entity].Before != "" || p.Entities[p.Entity].After != ""
	}))
	for _, c := range neighbourFeatures {
		v.Add(c.name, ShareOf(posts, func(p count.Sampled) bool { return isBeside(p.Entities[p.Entity], c.class) }))
	}
}

// isBeside reports whether a word of the class marks the name. In a language that puts its marks
// after a name, the word before it belongs to something else, and the other way round.
func isBeside(e mention.Entity, class spec.Class) bool {
	before, after := lexicon.ClassesOf(e.Prev)&class != 0, lexicon.ClassesOf(e.Next)&class != 0
	switch {
	case class == spec.Versus:
		return before || after
	case class == spec.ActorMark, class == spec.PlaceMark && lang.OfWord(e.Text).Writing.Script != spec.Latin:
		return after
	}
	return before
}

// gap returns the tokens between two spans of a post, or a negative number if they overlap.
// Spans in different sentences are far apart.
func gap(a, b mention.Span) int {
	const sentenceGap = 8
	if a.First > b.First {
		a, b = b, a
	}
	return int(b.First) - int(a.End) + sentenceGap*(int(b.Sentence)-int(a.Sentence))
}
