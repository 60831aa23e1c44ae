package merge

import (
	"slices"
	"strings"

	"twical/internal/count"
	"twical/internal/keyword"
	"twical/internal/lang"
	"twical/internal/lang/spec"
	"twical/internal/lexicon"
)

// Two names are of one event, although no post has both, if each has minWordVoices and they
// share enough of their frequent words. Two concerts share only "concert" and "tickets".
const (
	minWordVoices  = 8 * count.Voice
	minSharedWords = 4
	minSharedShare = 0.5  // of the shorter list
	frequentShare  = 0.12 // of a name's posts
	// If linkShare of one name's posts mention the other name, half as many shared words are enough.
	linkShare = 0.08
)

// FrequentWords returns, in order, the words that several posts of the name's strongest form use,
// apart from the form's own.
func (n *Name) FrequentWords() []keyword.Hash {
	n.counting.Do(func() { n.frequentWords = frequentWords(n.Forms[0]) })
	return n.frequentWords
}

func frequentWords(f *Form) []keyword.Hash {
	own := make([]keyword.Hash, len(f.Words))
	for i, word := range f.Words {
		own[i] = keyword.Of(word)
	}
	var words []keyword.Hash
	for _, p := range f.Sample {
		words = append(words, p.Keywords...)
	}
	slices.Sort(words)
	least, frequent := max(2, int(frequentShare*float64(len(f.Sample))+0.5)), []keyword.Hash{}
	for i := least - 1; i < len(words); i++ {
		if words[i] == words[i-least+1] && !slices.Contains(own, words[i]) {
			frequent = append(frequent, words[i])
		}
	}
	return slices.Compact(frequent)
}

// inSameWords returns the first event whose head is spoken of in the same words as n, or nil.
func (d *DayEvents) inSameWords(n *Name) *Event {
	// Shared words prove nothing here: unrelated firms' results are reported in the same words, and so are
	// unrelated deadlines.
	if n.Voices < fewVoices || n.Cashtag() != nil || n.isDeadline() {
		return nil
	}
	for _, e := range d.events {
		head := e.Head()
		if head.Voices < minWordVoices {
			continue
		}
		shared, part := sharedWords(n.FrequentWords(), head.FrequentWords())
		// Posts about different observances use the same greetings, so those words prove nothing either.
		alike := n.Voices >= minWordVoices && !n.IsObservance() && !head.isDeadline() && shared >= minSharedWords && part >= minSharedShare
		if alike || part >= minSharedShare/2 && shared >= minSharedWords/2 && n.Part(n.Shared(head)) >= linkShare {
			return e
		}
	}
	return nil
}

// sharedWords returns how many words two sorted lists share, and what part of the shorter that is.
func sharedWords(a, b []keyword.Hash) (shared int, part float64) {
	for _, word := range a {
		if _, ok := slices.BinarySearch(b, word); ok {
			shared++
		}
	}
	return shared, float64(shared) / float64(max(min(len(a), len(b)), 1))
}

func (n *Name) isDeadline() bool {
	return n.PartOf(func(f *Form) count.Weight { return f.Senses.Deadline }) >= 0.3
}

// sameHappening returns the first event whose head has the same listed phrase as n, such as "debate", and is named
// in some of n's posts. If the event is much larger, any of its names but a place will do. It returns nil if there
// is none.
func (d *DayEvents) sameHappening(n *Name) *Event {
	const minShare = 0.06
	kind := n.happening()
	if kind == nil || n.Cashtag() != nil || n.IsObservance() || n.isDeadline() {
		return nil
	}
	for _, with := range n.Forms[0].With {
		other, ok := d.byKey[with.Text]
		if !ok {
			continue
		}
		head := other.event.Head()
		withHead := other.name == head && Share(with.Weight, max(n.Voices, head.Voices)) >= minShare
		withLarger := head.Voices >= 3*n.Voices && Share(with.Weight, n.Voices) >= 2*minShare && !other.name.isPlace()
		if (withHead || withLarger) && head.happening() == kind {
			return other.event
		}
	}
	return nil
}

// sameOccasion returns the event of a name that differs from n only in its last word, where both have a
// word for an occasion, as "Ballot Day" and "Ballot Night" do. It returns nil if there is none.
func (d *DayEvents) sameOccasion(n *Name) *Event {
	own := n.Forms[0].occasionOf()
	if own == nil {
		return nil
	}
	for _, e := range d.events {
		if slices.ContainsFunc(e.Names, func(other *Name) bool { return slices.Equal(other.Forms[0].occasionOf(), own) }) {
			return e
		}
	}
	return nil
}

// occasionOf returns the words before a form's last one, if that is a word for an occasion and they are not
// just a word such as "National". Otherwise it returns nil.
func (f *Form) occasionOf() []string {
	last := len(f.Words) - 1
	if last == 0 || !lexicon.Is(f.Words[last], spec.Occasion) || last == 1 && lexicon.Is(f.Words[0], spec.Scope) {
		return nil
	}
	return f.Words[:last]
}

// greatOccasion returns a much larger event whose name says what happens, as "Election Day" does, if
// many of n's posts speak of that happening and some name the event. It returns nil if there is none.
func (d *DayEvents) greatOccasion(n *Name) *Event {
	const minVoices, minShare = 30 * count.Voice, 0.2
	for _, e := range d.events {
		head := e.Head()
		if head.Voices < max(minVoices, 3*n.Voices) || n.Shared(head) == 0 {
			continue
		}
		kind, usual, speaking := lexicon.KindOf(strings.Join(head.Forms[0].Words, " ")), head.happening(), 0
		tellsOfIt := func(w keyword.Hash) bool {
			told := lexicon.KindOfWord(w)
			return told != nil && (told == kind || told == usual)
		}
		for _, p := range n.Sample() {
			if slices.ContainsFunc(p.Keywords, tellsOfIt) {
				speaking++
			}
		}
		if kind != nil && float64(speaking) >= minShare*float64(len(n.Sample())) {
			return e
		}
	}
	return nil
}

// happening returns the kind of the name's most used listed phrase, if enough of its posts use it.
func (n *Name) happening() *lexicon.Kind {
	const minShare = 0.08
	for _, p := range n.Forms[0].Phrases {
		if kind := lexicon.KindOf(p.Text); kind != nil && Share(p.Weight, n.Forms[0].Voices) >= minShare {
			return kind
		}
	}
	return nil
}

// inOtherScript returns the event of the day's observance, if n is an observance too and is written in
// another script. Posts in Indic languages often give a day's English name as a hashtag.
func (d *DayEvents) inOtherScript(n *Name) *Event {
	if !n.IsObservance() {
		return nil
	}
	for _, e := range d.events {
		if head := e.Head(); head.IsObservance() && lang.OfWord(head.Forms[0].Text) != lang.OfWord(n.Forms[0].Text) {
			return e
		}
	}
	return nil
}
