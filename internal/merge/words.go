package merge

import (
	"slices"

	"twical/internal/count"
	"twical/internal/eventtype/cue"
)

// Two names are of one event, although no post has both, if each has minWordVoices and they
// share enough of their frequent words. Two concerts share only "concert" and "tickets".
const (
	minWordVoices  = 8 * count.Voice
	minSharedWords = 4
	minSharedShare = 0.5  // of the shorter list
	frequentShare  = 0.12 // of a name's posts
	// linkShare of a name's posts naming the other makes half as many shared words enough.
	linkShare = 0.08
)

// FrequentWords returns, in order, the words that several posts of the name's strongest form use,
// apart from the form's own.
func (n *Name) FrequentWords() []cue.Word {
	if n.frequentWords != nil {
		return n.frequentWords
	}
	f := n.Forms[0]
	own := make([]cue.Word, len(f.Words))
	for i, word := range f.Words {
		own[i] = cue.Of(word)
	}
	var words []cue.Word
	for _, p := range f.Sample {
		words = append(words, p.Cues...)
	}
	slices.Sort(words)
	least, frequent := max(2, int(frequentShare*float64(len(f.Sample))+0.5)), []cue.Word{}
	for i := least - 1; i < len(words); i++ {
		if words[i] == words[i-least+1] && !slices.Contains(own, words[i]) {
			frequent = append(frequent, words[i])
		}
	}
	n.frequentWords = slices.Compact(frequent)
	return n.frequentWords
}

// inSameWords returns the first event whose head is spoken of in the same words as n, or nil.
func (d *dayEvents) inSameWords(n *Name) *Event {
	// All firms' results are reported in the same words.
	if n.Voices < fewVoices || n.Cashtag() != nil {
		return nil
	}
	for _, e := range d.events {
		head := e.Head()
		if head.Voices < minWordVoices {
			continue
		}
		shared, part := sharedWords(n.FrequentWords(), head.FrequentWords())
		// All observances are wished in the same words too.
		alike := n.Voices >= minWordVoices && !n.IsObservance() && shared >= minSharedWords && part >= minSharedShare
		if alike || part >= minSharedShare/2 && shared >= minSharedWords/2 && n.Part(n.Shared(head)) >= linkShare {
			return e
		}
	}
	return nil
}

// sharedWords returns how many words two sorted lists share, and what part of the shorter that is.
func sharedWords(a, b []cue.Word) (shared int, part float64) {
	for _, word := range a {
		if _, ok := slices.BinarySearch(b, word); ok {
			shared++
		}
	}
	return shared, float64(shared) / float64(max(min(len(a), len(b)), 1))
}
