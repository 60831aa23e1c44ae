package place

import (
	"math/bits"
	"slices"

	"twical/internal/lang"
	"twical/internal/nlp/doc"
	"twical/internal/nlp/token"
)

// Finder finds places with a model. It keeps scratch space, so each goroutine needs its own.
type Finder struct {
	model            Model
	doc              *doc.Doc
	candidates, kept []Candidate
	features         []uint32
}

// NewFinder returns a Finder.
func (m Model) NewFinder() *Finder { return &Finder{model: m} }

// Find sets the Places of a post that has its tags and at least one date. Of candidates that
// overlap, the likeliest wins.
func (f *Finder) Find(d *doc.Doc) {
	kept := f.kept[:0]
	for _, c := range f.Candidates(d) {
		if c.logOdds = f.model.logOdds(f.Features(&c)); c.logOdds > 0 && !f.isTeam(&c) {
			kept = append(kept, c)
		}
	}
	f.kept = kept
	slices.SortStableFunc(kept, func(a, b Candidate) int { return b.logOdds - a.logOdds })
	d.Places = d.Places[:0]
	for _, c := range kept {
		if !slices.ContainsFunc(d.Places, c.Overlaps) {
			d.Places = append(d.Places, c.Span)
		}
	}
	slices.SortFunc(d.Places, func(a, b doc.Span) int { return int(a.First - b.First) })
}

// isTeam reports a name beside a word such as "beat", unless it has a preposition: "in Leeds vs Hull".
func (f *Finder) isTeam(c *Candidate) bool {
	l, tokens := lang.Of(f.doc.Lang), f.doc.Tokens
	isContest := func(i int32) bool {
		return l != nil && uint(i) < uint(len(tokens)) && slices.Contains(l.Places.Contests, tokens[i].Norm)
	}
	return isContest(c.First-1) || isContest(c.End) && !f.isLed(c.First)
}

// Features returns the buckets of a candidate of the latest post. They are valid until the next call.
// Models store weights by bucket, so a change here needs a new model and a new magic.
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
	isLed := flag(f.isLed(c.First))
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
		Key(flag(f.isBeforePlace(c))).and(isLed),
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
	}
	f.features = f.features[:0]
	for template, key := range keys {
		f.features = append(f.features, uint32(key.and(uint64(template+1)<<32)>>40)%Buckets)
	}
	return f.features
}

func flag(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// word returns the hash of a token's word, or of its kind if that says more.
func (f *Finder) word(i int32) Key {
	if uint(i) >= uint(len(f.doc.Tokens)) {
		return 0
	}
	if t := &f.doc.Tokens[i]; t.Kind == token.Word || t.Kind == token.Punct || t.Kind == token.Emoji {
		return Key(3).with(t.Norm)
	}
	return Key(f.doc.Tokens[i].Kind)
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
