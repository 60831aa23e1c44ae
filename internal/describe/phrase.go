package describe

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"twical/internal/count"
	"twical/internal/keyword"
	"twical/internal/lang"
	"twical/internal/lexicon"
	"twical/internal/mention"
	"twical/internal/merge"
	"twical/internal/ml/logistic"
	"twical/internal/namekey"
	"twical/internal/namekind"
)

// PhraseOption is the phrases of an entry's posts that mean one thing: the inflections of a word,
// or the forms of a listed kind of happening.
type PhraseOption struct {
	// Text is the most used of Forms.
	Text  string
	Forms []string
	// Kind is nil for a phrase that its language does not list.
	Kind     *lexicon.Kind
	Features logistic.Vector
	// LogOdds is how likely the phrase is to say what happens on the day.
	LogOdds float64

	key             string
	isTypeNoun      bool         // it is the plain noun of the entry's type, which no post need have
	own, related    count.Weight // from the tagged phrases of the lead and head, and of the other names
	textVoices      count.Weight // the part of own that is from Text itself
	tagged, written int          // the sampled posts that have it as a tagged phrase, and in any way
	beside, atDate  int          // those that have it next to the name, and next to the date
	nearest         int          // those in which no other option is nearer to the date
	otherDate       int          // those in which another date is nearer to it
	distance        float64      // the sum of their distances from the date
	ahead           int          // those that were written before the day
	verbs           int          // those that have it as a verb
	public          float64      // the sum of the probabilities that the written posts tell of a public happening
}

// taggedPhrases adds up the phrases of the lead and of each day's head, heaviest first.
func (desc *Description) taggedPhrases() []count.Tally {
	var sum []count.Tally
	add := func(n *merge.Name, combine func(a, b count.Support) count.Support) {
		for _, f := range n.Forms {
			for _, p := range f.Phrases {
				if i := slices.IndexFunc(sum, func(t count.Tally) bool { return t.Text == p.Text }); i >= 0 {
					sum[i].Support = combine(sum[i].Support, p.Support)
				} else if !lexicon.IsObscene(strings.Fields(p.Text), false) {
					sum = append(sum, p)
				}
			}
		}
	}
	for _, e := range desc.Run {
		add(e.Head(), func(a, b count.Support) count.Support {
			return count.Support{Posts: a.Posts + b.Posts, Weight: a.Weight + b.Weight}
		})
	}
	if desc.Lead.Name != desc.Peak.Head() { // many of its posts are the head's too
		add(desc.Lead.Name, func(a, b count.Support) count.Support {
			return count.Support{Posts: max(a.Posts, b.Posts), Weight: max(a.Weight, b.Weight)}
		})
	}
	slices.SortFunc(sum, count.HeavierFirst)
	return sum
}

// phraseOptions gathers one entry's options.
type phraseOptions []PhraseOption

// meaningOf returns what the phrases of one option share.
func meaningOf(phrase string) (key string, kind *lexicon.Kind) {
	if kind = lexicon.KindOf(phrase); kind != nil {
		return kind.Key, kind
	}
	first, rest, _ := strings.Cut(phrase, " ")
	return strings.TrimSpace(lang.OfWord(first).Stemmer.Root(first) + " " + rest), nil
}

// add returns the option that a phrase belongs to. The pointer is valid until the next call.
func (options *phraseOptions) add(phrase string) *PhraseOption {
	if o := options.find(phrase); o != nil {
		return o
	}
	key, kind := meaningOf(phrase)
	i := slices.IndexFunc(*options, func(o PhraseOption) bool { return o.key == key })
	if i < 0 {
		i, *options = len(*options), append(*options, PhraseOption{Text: phrase, Kind: kind, key: key})
	}
	o := &(*options)[i]
	o.Forms = append(o.Forms, phrase)
	return o
}

func (options phraseOptions) find(phrase string) *PhraseOption {
	for i := range options {
		if slices.Contains(options[i].Forms, phrase) {
			return &options[i]
		}
	}
	return nil
}

// PhraseOptions returns every phrase that could tell what happens. That leaves out weak ones such as "see". The
// name and the type must have been chosen.
func (d *Describer) PhraseOptions(desc *Description) []PhraseOption {
	var options phraseOptions
	for _, p := range desc.tagged {
		if lexicon.IsWeak(p.Text) {
			continue
		}
		o := options.add(p.Text)
		o.own += p.Weight
		o.textVoices = max(o.textVoices, p.Weight)
	}
	for _, other := range desc.Others {
		for _, p := range other.Form.Phrases {
			if other.Name != desc.Peak.Head() && lexicon.KindOf(p.Text) != nil {
				options.add(p.Text).related += p.Weight
			}
		}
	}
	for _, p := range desc.Posts {
		options.countUntagged(p, options.countTagged(p), desc.kinds)
	}
	options = slices.DeleteFunc(options, func(o PhraseOption) bool { return o.Kind != nil && !desc.suitsLead(o.Kind) })
	if noun := desc.wording().TypeNouns[desc.Type]; noun != "" {
		options.add(noun).isTypeNoun = true
	}
	for i := range options {
		options[i].Features = d.phraseFeatures(desc, &options[i], options)
	}
	return options
}

// suitsLead reports whether a kind of happening can be said of the lead. A firm does not begin, a law does not
// speak, and a person is no flood.
func (desc *Description) suitsLead(kind *lexicon.Kind) bool {
	switch {
	case kind.NeedsMatter:
		return !desc.namesAParticipant() || desc.matter(desc.wording().Matters) != ""
	case kind.NeedsPerson:
		return !desc.leadIs(namekind.Law, namekind.Event, namekind.Holiday, namekind.Place, namekind.Venue, namekind.Product, namekind.Slogan, namekind.NoName)
	case kind.IsCalamity:
		return !desc.leadIs(namekind.Person)
	}
	return true
}

// countTagged notes where one post has each option as a tagged phrase, and returns the keys of those options.
func (options phraseOptions) countTagged(p count.Sampled) (seen []string) {
	var nearest *PhraseOption
	date, least := p.Dates[p.Date].Span, math.MaxInt
	for _, phrase := range p.Phrases {
		o := options.find(phrase.Key)
		if o == nil || slices.Contains(seen, o.key) {
			continue
		}
		toDate := gap(phrase.Span, date)
		if toDate < least {
			nearest, least = o, toDate
		}
		o.distance += logGap(phrase.Span, date)
		if slices.ContainsFunc(p.Dates, func(other mention.Date) bool { return !other.InRange && gap(phrase.Span, other.Span) < toDate }) {
			o.otherDate++
		}
		seen = append(seen, o.key)
		o.tagged++
		o.written++
		o.public += Publicity(p)
		if gap(phrase.Span, p.Entities[p.Entity].Span) <= 2 {
			o.beside++
		}
		if toDate <= 3 {
			o.atDate++
		}
		if p.Written < p.Dates[p.Date].Day {
			o.ahead++
		}
		if phrase.Verb {
			o.verbs++
		}
	}
	if nearest != nil {
		nearest.nearest++
	}
	return seen
}

// countUntagged adds a post's other listed words, since the tagger passes over those that end a name ("Kite
// Festival") or stand before another noun ("concert tickets").
func (options *phraseOptions) countUntagged(p count.Sampled, seen []string, kinds namekind.Model) {
	for _, word := range p.Keywords {
		if kind := lexicon.KindOfWord(word); kind != nil && !slices.Contains(seen, kind.Key) && !isOnlyAName(p, word, kind, kinds) {
			seen = append(seen, kind.Key)
			o := options.add(kind.Key)
			o.written++
			o.public += Publicity(p)
		}
	}
}

// isOnlyAName reports whether a listed word is part of a name in a post, and has lost its meaning there, as in
// "Air Dunmere" and "Ida Storm". A noun keeps its meaning in the name of an event, and so does a greeting.
func isOnlyAName(p count.Sampled, word keyword.Hash, kind *lexicon.Kind, kinds namekind.Model) bool {
	return !kind.IsObserving && slices.ContainsFunc(p.Entities, func(e mention.Entity) bool {
		words := namekey.Words(e.Text)
		if len(words) < 2 || !slices.ContainsFunc(words, func(w string) bool { return keyword.Of(w) == word }) {
			return false
		}
		of := kinds.Of(e.Text)
		return !kind.IsNoun || of.Sum(namekind.Person, namekind.Band, namekind.Team, namekind.Company, namekind.Work, namekind.Product) >= sureKind
	})
}

func (d *Describer) choosePhrase(desc *Description) PhraseOption {
	options := d.PhraseOptions(desc)
	if len(options) == 0 {
		return PhraseOption{}
	}
	for i := range options {
		options[i].LogOdds = d.PhraseModel.LogOdds(options[i].Features)
	}
	slices.SortStableFunc(options, func(a, b PhraseOption) int { return cmp.Compare(b.LogOdds, a.LogOdds) })
	// A word that one of several posts has, away from its name and date, gives way to one that they share or to the
	// type's noun.
	best := options[0]
	if len(desc.Posts) >= 3 && best.isStray() && best.beside+best.atDate == 0 {
		if i := slices.IndexFunc(options, func(o PhraseOption) bool { return !o.isStray() && o.Trust() >= minTrust/2 }); i >= 0 {
			best = options[i]
		}
	}
	// The posts' own word comes before the type's noun, if it can be trusted.
	if options[0].isTypeNoun && len(options) > 1 && options[1].written > best.written && options[1].Trust() >= minTrust {
		best = options[1]
	}
	// An occasion's own name says best what it is.
	if i := slices.IndexFunc(options, func(o PhraseOption) bool { return desc.nameEndsIn(&o) }); i >= 0 &&
		(options[i].Trust() >= minTrust || desc.namesAnOccasion() && !desc.addsToOccasion(&best)) {
		best = options[i]
	}
	if desc.isAnniversary() || best.isTypeNoun && desc.Lead.Name.IsObservance() {
		kinds := slices.DeleteFunc(slices.Clone(options), func(o PhraseOption) bool { return !desc.namesAnniversary(o) })
		if len(kinds) > 0 {
			return slices.MaxFunc(kinds, func(a, b PhraseOption) int { return cmp.Compare(a.written, b.written) })
		}
	}
	// For a holiday, prefer a phrase of observing it, such as a greeting, to a doubtful phrase about something
	// else.
	if i := slices.IndexFunc(options, isObserving); i >= 0 && desc.Lead.Name.IsObservance() && (best.isTypeNoun || best.Trust() < 0.5) {
		return options[i]
	}
	return best
}

// nameEndsIn reports whether the lead's last word is the option, as in "Golden Quill Awards".
func (desc *Description) nameEndsIn(o *PhraseOption) bool {
	name := desc.Lead.Form.Words
	return o.Kind != nil && len(name) > 1 && lexicon.KindOf(name[len(name)-1]) == o.Kind
}

// Trust returns the probability that the phrase says what happens, or 0 if there is no phrase.
// A word that its language does not list is not trusted from one post alone.
func (o *PhraseOption) Trust() float64 {
	if o.Text == "" || o.Kind == nil && o.isStray() {
		return 0
	}
	return logistic.Sigmoid(o.LogOdds)
}

// isStray reports whether only one post gives the phrase.
func (o *PhraseOption) isStray() bool {
	return !o.isTypeNoun && o.written < minAgreeing && o.own <= count.Voice
}

// Voices returns how many independent posts have the phrase, each weighed by how near it stands to the name.
func (o *PhraseOption) Voices() float64 { return o.own.Voices() }

// IsIn reports whether a post has one of the option's forms as an event phrase.
func (o *PhraseOption) IsIn(p count.Sampled) bool {
	return slices.ContainsFunc(p.Phrases, func(tagged mention.Phrase) bool { return slices.Contains(o.Forms, tagged.Key) })
}

func isObserving(o PhraseOption) bool { return o.Kind != nil && o.Kind.IsObserving }
