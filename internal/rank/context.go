package rank

import (
	"slices"

	"twical/internal/count"
	"twical/internal/eventtype/cue"
)

// Two names are of one event, although no post has both, if each has minContextVoices and they
// share enough of their frequent words. Two concerts share only "concert" and "tickets".
const (
	minContextVoices = 8 * count.Voice
	minSharedWords   = 4
	minSharedShare   = 0.5 // of the shorter list
	frequentShare    = 0.12
)

// Half as many shared words are enough if this share of a name's posts also name the other.
const linkShare = 0.08

// frequentWords returns, in order, the words that several of a form's posts use, but for its own.
func (f *form) frequentWords() []cue.Word {
	own := make([]cue.Word, len(f.words))
	for i, word := range f.words {
		own[i] = cue.Of(word)
	}
	least := max(2, int(frequentShare*float64(min(f.Posts, count.SamplePosts))+0.5))
	words := slices.Sorted(slices.Values(f.Cues))
	var frequent []cue.Word
	for i := least - 1; i < len(words); i++ {
		if words[i] == words[i-least+1] && !slices.Contains(own, words[i]) {
			frequent = append(frequent, words[i])
		}
	}
	return slices.Compact(frequent)
}

// context returns the frequent words of the name's strongest form.
func (n *name) context() []cue.Word {
	if !n.hasContext {
		n.words, n.hasContext = n.forms[0].frequentWords(), true
	}
	return n.words
}

// inSameWords returns the first event whose head is spoken of in the same words as n, or nil.
func (d *dayEvents) inSameWords(n *name) *event {
	if n.voices < fewVoices {
		return nil
	}
	for _, e := range d.events {
		head := e.head()
		if head.voices < minContextVoices {
			continue
		}
		shared, part := sharedWords(n.context(), head.context())
		alike := n.voices >= minContextVoices && !n.isObservance() && shared >= minSharedWords && part >= minSharedShare
		if alike || part >= minSharedShare/2 && shared >= minSharedWords/2 && n.sometimesNames(head) {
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

// sometimesNames reports whether some of n's posts name the other.
func (n *name) sometimesNames(other *name) bool {
	return slices.ContainsFunc(n.forms, func(f *form) bool {
		return slices.ContainsFunc(f.With, func(with count.Tally) bool {
			return other.has(with.Text) && n.part(with.Weight) >= linkShare
		})
	})
}

// isObservance reports whether a name is a day's own, such as "National Kite Day". All such days
// are wished in the same words.
func (n *name) isObservance() bool {
	words := n.forms[0].words
	return len(words) > 1 && words[len(words)-1] == "day" || n.isHoliday()
}

// isCoincidence reports whether a few posts share nothing but a name and a relative day.
func (n *name) isCoincidence() bool {
	if n.voices >= fewVoices || n.dating.Explicit+n.dating.DayOfMonth+n.dating.InRange+n.dating.Holiday > 0 {
		return false
	}
	agreed := slices.ContainsFunc(n.forms[0].Phrases, func(p count.Tally) bool { return p.Posts >= 2 })
	return len(n.context()) == 0 || len(n.context()) == 1 && !agreed
}
