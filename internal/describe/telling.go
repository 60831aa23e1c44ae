package describe

import (
	"cmp"
	"slices"
	"strings"

	"twical/internal/count"
	"twical/internal/lang"
	"twical/internal/lang/spec"
	"twical/internal/lexicon"
	"twical/internal/merge"
	"twical/internal/namekey"
)

const (
	// minTrust is the probability from which a phrase is trusted.
	minTrust = 0.35
	// sureType is the probability from which a title may rely on the entry's type.
	sureType = 0.6
	// nameAlone is the pattern of a title that is only the name.
	nameAlone = "{name}"
)

func (desc *Description) wording() *spec.Title {
	return &cmp.Or(lang.Of(desc.Peak.Day.Lang), lang.All[0]).Title
}

// ShownPhrase returns the entry's event phrase.
func (desc *Description) ShownPhrase() string {
	phrase, _ := desc.telling()
	return phrase
}

// telling returns the entry's phrase, and the pattern of a title with one name. If the date is a deadline or an
// anniversary, that decides the phrase, because the posts' own phrases are about what happens on another day.
// Otherwise it is the best option, which may be the plain noun of the entry's type.
func (desc *Description) telling() (phrase, pattern string) {
	wording, lead, best := desc.wording(), desc.Lead.Name, &desc.Phrase
	trusted := best.Trust() >= minTrust
	deadline := desc.senseShare(func(s count.Senses) count.Weight { return s.Deadline })
	switch {
	case lead.IsObservance() && (trusted || isObserving(*best) && desc.Type != "Commemoration"):
		return best.shown(), nameAlone
	case lead.IsObservance() && desc.Type == "Commemoration":
		return wording.TypeNouns[desc.Type], nameAlone
	case lead.IsObservance():
		return wording.HolidayNoun, nameAlone
	case desc.isAnniversary() && desc.namesAnniversary(*best):
		return best.key, wording.Noun
	case desc.isAnniversary():
		return wording.AnniversaryNoun, wording.Anniversary
	case strings.HasSuffix(strings.ToLower(desc.Lead.Text), wording.DeadlineNoun):
		return wording.DeadlineNoun, nameAlone
	case deadline >= 0.6, deadline >= 0.3 && !trusted, best.key == wording.DeadlineNoun:
		return wording.DeadlineNoun, wording.Deadline
	}
	phrase, pattern = best.shown(), wording.Phrase
	if best.isTypeNoun && best.Kind == nil {
		pattern = wording.Noun
	}
	kind, words := lexicon.KindOf(phrase), namekey.Words(desc.Lead.Text)
	if slices.Contains(words, best.Text) {
		phrase = best.Text // the "finals" of "Kite Finals", and not "final"
	}
	namesAnOccasion := slices.ContainsFunc(words, func(w string) bool { return lexicon.Is(w, spec.Occasion) })
	switch {
	case phrase == "" || namesAnOccasion && (!trusted || phrase == wording.TypeNouns[desc.Type] || ShareOf(desc.Posts, best.IsIn) < 0.25) || kind == nil && pattern == wording.Phrase && best.Trust() < minTrust/2:
		pattern = nameAlone
	case slices.ContainsFunc(words, func(w string) bool { return w == phrase || kind != nil && lexicon.KindOf(w) == kind }),
		strings.Contains(strings.Join(words, " "), phrase):
		pattern = nameAlone
	case kind != nil && kind.IsNoun:
		pattern = wording.Noun
	case kind != nil && desc.TypeProbability >= sureType:
		pattern = cmp.Or(kind.ByType[desc.Type], kind.Title)
	case kind != nil:
		pattern = kind.Title
	}
	return phrase, pattern
}

func (desc *Description) isAnniversary() bool {
	return desc.senseShare(func(s count.Senses) count.Weight { return s.Anniversary }) >= 0.3
}

// namesAnniversary reports whether enough posts say by the option which kind of anniversary it is, such as a birthday.
func (desc *Description) namesAnniversary(o PhraseOption) bool {
	return 5*o.written >= len(desc.Posts) && slices.Contains(strings.Fields(desc.wording().Anniversaries), o.key)
}

// senseShare returns the share of the voices whose date has a sense, or 0 if one post alone gives
// it among several.
func (desc *Description) senseShare(sense func(count.Senses) count.Weight) float64 {
	head := desc.Peak.Head()
	share := head.PartOf(func(f *merge.Form) count.Weight { return sense(f.Senses) })
	if share < 0.6 && share*head.Voices.Voices() < 1.5 {
		return 0
	}
	return share
}

// shown returns the option's text. A listed noun keeps the words beside it, as in "jobs fair", only if
// several posts write them and they are no verb.
func (o *PhraseOption) shown() string {
	if o.Kind == nil || !o.Kind.IsNoun {
		return o.Text
	}
	rest := strings.Replace(o.Text, o.Kind.Key, "", 1)
	if !strings.Contains(o.Text, " ") || o.textVoices <= count.Voice || 2*o.verbs > o.tagged || lexicon.IsWeak(rest) {
		return o.Kind.Key
	}
	return o.Text
}
