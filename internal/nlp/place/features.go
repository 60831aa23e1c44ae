package place

import (
	"math/bits"

	"github.com/zeebo/xxh3"

	"twical/internal/nlp/doc"
	"twical/internal/nlp/token"
)

// Features returns the hashed features of a candidate of the latest post, as indexes into the weights. They are
// valid until the next call. A change here changes what the stored weights mean, so it needs a new model and a new
// magic.
func (f *Finder) Features(c *Candidate) []uint32 {
	d := f.doc
	lead, next := f.word(c.lead), f.word(c.End)
	isListed, hasArticle := flag(c.isListed), flag(f.tag(c.First-1) == "DT")
	area, venue, kind := c.usage.area(), c.usage.venue(), c.usage.kind()
	lastLevel, level := max(c.lastUsage.area(), c.lastUsage.venue()), c.level()
	length := uint64(min(c.End-c.First, 4))
	shape := uint64(d.Tokens[c.First].Case)<<1 | flag(len(d.Tokens[c.First].Norm) == 2)
	date, distance, stops := f.nearestDate(c.Span)
	event, eventDistance := f.eventBefore(c.lead)
	isLed, isBeforePlace := flag(f.isLed(c.First)), Key(flag(f.isBeforePlace(c)))
	keys := [...]Key{
		0,
		lead.and(isListed),
		lead.and(area / 2).and(kind),
		lead.and(venue / 2).and(kind),
		lead.and(lastLevel / 2),
		lead.and(hasArticle),
		lead.and(uint64(f.word(c.lead - 1))),
		lead.with(f.tag(c.lead - 1)),
		Key(isLed).and(level),
		f.word(c.lead - 1),
		next,
		Key(0).with(f.tag(c.End)),
		Key(area).and(kind),
		Key(venue),
		Key(lastLevel),
		Key(c.lastUsage.kind()),
		Key(flag(level >= 2)),
		Key(flag(level >= 3)),
		Key(isListed).and(c.listedWith / 2).and(shape),
		Key(isListed).and(level / 2).and(c.listedWith / 2),
		Key(c.origin),
		Key(c.origin).and(length),
		Key(shape).and(min(length, 2)),
		c.key,
		f.word(c.End - 1),
		Key(flag(startsLine(d.Tokens, d.Post.Text, int(c.First)))).and(level / 2),
		isBeforePlace.and(isLed),
		event,
		Key(bits.Len(uint(eventDistance))),
		Key(bits.Len(uint(distance))),
		Key(flag(distance <= 4)),
		Key(min(stops, 2)).and(flag(date.Day > d.Written)),
		Key(flag(date.First > c.First)).and(uint64(min(distance, 3))),
		Key(date.Kind),
		lead.and(flag(distance <= 2)),
		Key(isLed).and(flag(distance <= 5 && stops == 0)).and(level / 2),
		Key(isLed).and(flag(eventDistance <= 3)),
		Key(isLed).and(c.lastUsage.kind()).and(kind),
		Key(flag(c.End == date.First)).and(isLed),
		Key(0).with(f.tag(c.End - 1)),
		f.word(date.First),
		f.word(c.lead - 2),
		Key(0).with(f.tag(c.lead - 1)).with(f.tag(c.lead - 2)),
		Key(flag(date.Clock.HasTime)).and(flag(area > venue)),
		Key(flag(date.Day > d.Written)).and(flag(date.Day == d.Written)),
		Key(bits.Len(uint(len(d.Tokens)))).and(flag(area > venue)),
		f.word(c.First),
		f.word(c.First - 1),
		f.word(c.End + 1),
		Key(0).with(f.tag(c.End)).with(f.tag(c.End + 1)),
		lead.and(area).and(venue),
		Key(flag(c.usage.meansPlace())).and(isLed).and(isListed),
		Key(c.usage.meaning()),
		lead.and(c.usage.meaning()),
		Key(c.origin).and(level / 2),
		Key(c.origin).and(uint64(lead)),
		isBeforePlace.and(level / 2).and(min(length, 2)),
	}
	f.features = f.features[:0]
	for template, key := range keys {
		f.addFeature(ownTemplates+template, key)
	}
	f.addNeighbours(c)
	for i := c.First; i < c.End; i++ {
		f.addFeature(wordOfName, f.word(i))
	}
	for _, event := range d.Events[:min(len(d.Events), mostEvents)] {
		f.addFeature(postEvent, f.word(event.End-1))
	}
	return f.features
}

// These templates can each give several features. The templates that give one feature for each candidate are
// numbered from ownTemplates on.
const (
	postWord = iota
	leadOfNameBefore
	nameBefore
	nameAfter
	postEvent
	wordOfName
	ownTemplates
)

const mostEvents = 4

func (f *Finder) addFeature(template int, key Key) {
	f.features = append(f.features, uint32(key.and(uint64(template+1)<<32)>>40)%Buckets)
}

// addNeighbours describes the names that a candidate is chained to, as in "at Harbor Hall in Leeds, England".
func (f *Finder) addNeighbours(c *Candidate) {
	level := c.level() / 2
	for i := range f.candidates {
		switch other := &f.candidates[i]; {
		case other.End <= c.First && c.First-other.End <= 2:
			link := uint64(f.word(c.First-1)) * flag(other.End < c.First)
			f.addFeature(leadOfNameBefore, f.word(other.lead).and(link))
			f.addFeature(nameBefore, Key(other.level()/2).and(level).and(link))
		case other.First >= c.End && other.First-c.End <= 1:
			f.addFeature(nameAfter, Key(other.level()/2).and(level).and(uint64(f.word(c.End))*flag(other.First > c.End)))
		}
	}
}

// PostFeatures returns the buckets that all candidates of the latest post share: its words, which
// tell an invitation from a remark. They are valid until the next call of it or of Features.
func (f *Finder) PostFeatures() []uint32 {
	const mostWords = 64
	var seen [16]uint64 // a bit for each hash, so that a word counts once
	f.features = f.features[:0]
	for _, word := range f.words[:min(len(f.words), mostWords)] {
		if set, bit := &seen[word>>60], uint64(1)<<(word&63); *set&bit == 0 {
			*set |= bit
			f.addFeature(postWord, word)
		}
	}
	return f.features
}

func flag(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// hashWords stores the hash of each token's word. A number, link, mention or the like gets its kind instead.
func (f *Finder) hashWords() {
	f.words = f.words[:0]
	for i := range f.doc.Tokens {
		if t := &f.doc.Tokens[i]; t.Kind == token.Word || t.Kind == token.Punct || t.Kind == token.Emoji {
			f.words = append(f.words, Key(xxh3.HashString(t.Norm)))
		} else {
			f.words = append(f.words, Key(t.Kind))
		}
	}
}

// word returns 0 outside the post.
func (f *Finder) word(i int32) Key {
	if uint(i) >= uint(len(f.words)) {
		return 0
	}
	return f.words[i]
}

// nearestDate returns the date nearest to a name, and the tokens and sentence ends between them.
func (f *Finder) nearestDate(name doc.Span) (nearest *doc.Date, distance int32, stops int) {
	const reach = 32
	for i := range f.doc.Dates {
		date := &f.doc.Dates[i]
		if gap := max(date.First-name.End, name.First-date.End, 0); nearest == nil || gap < distance {
			nearest, distance = date, gap
		}
	}
	first := min(nearest.End, name.End)
	for i := first; i < first+min(distance, reach); i++ {
		if f.tag(i) == "." {
			stops++
		}
	}
	return nearest, distance, stops
}

// eventBefore returns the last word of the nearest event phrase before a token, and the tokens between them.
func (f *Finder) eventBefore(i int32) (word Key, distance int32) {
	const reach = 16
	distance = reach
	for _, event := range f.doc.Events {
		if gap := i - event.End; 0 <= gap && gap < reach {
			word, distance = f.word(event.End-1), gap
		}
	}
	return word, distance
}

// isBeforePlace reports a name that a likely place follows, as in "Harbor Hall, Leeds" and "Harbor Hall in Leeds".
func (f *Finder) isBeforePlace(c *Candidate) bool {
	for i := range f.candidates {
		if next := &f.candidates[i]; next.First == c.End+1 && next.level() >= 3 && (f.tag(c.End) == "IN" || f.doc.Tokens[c.End].Norm == ",") {
			return true
		}
	}
	return false
}
