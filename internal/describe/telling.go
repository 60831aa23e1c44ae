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
	"twical/internal/namekind"
)

const (
	// minTrust is the probability from which a phrase is trusted.
	minTrust = 0.35
	// sureType is the probability from which a title may rely on the entry's type.
	sureType = 0.6
	// sureKind is the same for the kind of its name.
	sureKind = 0.6
	// someSense is the share of the voices from which a day may be a deadline or an anniversary.
	someSense = 0.3
	// nameAlone is the pattern of a title that is only the name.
	nameAlone = "{name}"
)

func (desc *Description) wording() *spec.Title {
	return &cmp.Or(lang.Of(desc.Peak.Day.Lang), lang.All[0]).Title
}

// ShownPhrase returns the entry's event phrase.
func (desc *Description) ShownPhrase() string {
	phrase, _ := desc.atEdge(desc.telling())
	return phrase
}

// Clarity returns the probability that the title says what happens. It always does for an occasion, a deadline
// and an anniversary, and otherwise as often as the phrase is right.
func (desc *Description) Clarity() float64 {
	if _, pattern := desc.telling(); pattern == desc.wording().Deadline || desc.isAnniversary() || desc.Lead.Name.IsObservance() || desc.namesAnOccasion() {
		return 1
	}
	return desc.Phrase.Trust()
}

// telling returns the entry's phrase, and the pattern of a title with one name. If the date is a deadline or an
// anniversary, that decides the phrase, because the posts' own phrases are about what happens on another day.
// Otherwise it is the best option, which may be the plain noun of the entry's type.
func (desc *Description) telling() (phrase, pattern string) {
	wording, lead, best := desc.wording(), desc.Lead.Name, &desc.Phrase
	trusted := best.Trust() >= minTrust
	deadline := desc.deadlineShare()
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
	case deadline >= 2*someSense, deadline >= someSense && (!trusted || desc.matter(wording.Matters) != ""), best.key == wording.DeadlineNoun:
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
	noun := wording.TypeNouns[desc.Type]
	switch {
	case phrase == "", desc.namesAnOccasion() && !desc.addsToOccasion(best):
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
	case best.isTypeNoun:
	case noun != "" && desc.TypeProbability >= sureType && (!trusted || 2*best.verbs > best.tagged):
		// A verb says little without its object: "Harbor Rovers: scored" is better told as their game.
		pattern = fill(wording.Noun, nameAlone, "", noun)
	case best.Trust() < minTrust/2:
		pattern = nameAlone
	}
	return phrase, pattern
}

// namesAnOccasion reports whether the lead is the name of the event itself, and not that of a participant.
func (desc *Description) namesAnOccasion() bool {
	return desc.leadIs(namekind.Event, namekind.Holiday) ||
		slices.ContainsFunc(namekey.Words(desc.Lead.Text), func(w string) bool { return lexicon.Is(w, spec.Occasion) })
}

// namesAParticipant reports whether the lead is a person, a body or a place.
func (desc *Description) namesAParticipant() bool {
	return desc.leadIs(namekind.Person, namekind.FirstName, namekind.Band, namekind.Team, namekind.Place, namekind.Company, namekind.Organisation) &&
		!desc.namesAnOccasion()
}

// leadIs reports whether the lead is surely of one of some kinds.
func (desc *Description) leadIs(kinds ...namekind.Kind) bool {
	return desc.Lead.Kinds.Sum(kinds...) >= sureKind
}

// addsToOccasion reports whether a phrase tells something that an occasion's name does not, as "final" and "opens"
// do. That people celebrate at it or win there goes without saying.
func (desc *Description) addsToOccasion(o *PhraseOption) bool {
	return o.Kind != nil && !o.Kind.IsOutcome && !o.Kind.IsObserving && o.Trust() >= minTrust &&
		o.written >= minAgreeing && 5*o.written >= len(desc.Posts)
}

func (desc *Description) isAnniversary() bool {
	return desc.senseShare(func(s count.Senses) count.Weight { return s.Anniversary }) >= someSense
}

func (desc *Description) deadlineShare() float64 {
	return desc.senseShare(func(s count.Senses) count.Weight { return s.Deadline })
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
