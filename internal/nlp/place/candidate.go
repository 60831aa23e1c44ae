package place

import (
	"strings"

	"twical/internal/nlp/doc"
	"twical/internal/nlp/token"
)

// Candidate is a name that may be a place.
type Candidate struct {
	doc.Span
	origin     origin
	key        Key
	usage      Usage
	lastUsage  Usage  // of its last word
	lead       int32  // the preposition or sign before it, or before the list that it is in; -1 for none
	listedWith uint64 // the level of the name before it in a list, if isListed
	isListed   bool
	logOdds    int
}

// level is how much the name alone looks like a place's, from 0 to 4.
func (c *Candidate) level() uint64 {
	if c.usage&ListedOccasion == ListedPlace || c.lastUsage&ListedOccasion == ListedPlace {
		return 4
	}
	return max(2*flag(c.usage.meansPlace()), c.usage.area(), c.usage.venue(), c.lastUsage.area(), c.lastUsage.venue())
}

// origin is the set of ways in which a candidate was found.
type origin uint8

const (
	entity    origin = 1 << iota
	run              // of capitalised words
	part             // one of the two parts of a run that ends in a known place: "Richmond", "VA"
	withNoun         // a run and a word for a venue: "Harbor arena"
	linked           // a run and a number, or two runs and the word between them
	withinRun        // an entity that is shorter than its run
)

// Bounds on the work for a post.
const (
	maxCandidates = 64
	maxNameTokens = 8
)

// Run returns the first run of capitalised words that starts at or after a token. It is empty if there is none.
func Run(tokens []token.Token, text string, from int) doc.Span {
	for from < len(tokens) && !isCapitalised(&tokens[from]) {
		from++
	}
	end := min(from+1, len(tokens))
	for ; end < len(tokens) && !startsLine(tokens, text, end); end++ {
		if t := &tokens[end]; !isCapitalised(t) && (t.Norm != "'s" || tokens[end-1].Case != token.Title) {
			break
		}
	}
	return doc.Span{First: int32(from), End: int32(end)}
}

func isCapitalised(t *token.Token) bool {
	return t.Kind == token.Word && t.Case >= token.Title && t.Norm[0] > '9'
}

func startsLine(tokens []token.Token, text string, i int) bool {
	return i == 0 || tokens[i].Start > tokens[i-1].End && (text[tokens[i].Start-1] == '\n' || text[tokens[i-1].End] == '\n')
}

// Candidates returns a post's candidates, which may overlap. They are valid until the next call.
func (f *Finder) Candidates(d *doc.Doc) []Candidate {
	f.doc, f.candidates = d, f.candidates[:0]
	entities := d.Entities
	for at := 0; at < len(d.Tokens) && len(f.candidates) < maxCandidates; {
		r := Run(d.Tokens, d.Post.Text, at)
		at = max(int(r.End), at+1)
		r = f.withoutPrepositions(withoutDates(d, r))
		if r.First < r.End {
			at = int(r.End)
		}
		found := run
		for ; len(entities) > 0 && entities[0].First < int32(at); entities = entities[1:] {
			switch name := entities[0]; {
			case name == r:
				found |= entity
			case r.First <= name.First && name.End <= r.End:
				f.add(name, entity|withinRun)
			default:
				f.add(name, entity)
			}
		}
		if r.First < r.End {
			f.addRun(r, found)
		}
	}
	if len(f.candidates) > 0 {
		f.hashWords()
	}
	return f.candidates
}

// withoutDates returns the first stretch of a run that is not part of a date.
func withoutDates(d *doc.Doc, r doc.Span) doc.Span {
	for _, date := range d.Dates {
		if date.Overlaps(r) && date.First <= r.First {
			r.First = min(date.End, r.End)
		} else if date.Overlaps(r) {
			r.End = date.First
		}
	}
	return r
}

// withoutPrepositions returns a run up to its first preposition, as headlines and posts in capitals have them in
// their runs: "LIVE AT HARBOR HALL". A preposition that starts the run is dropped.
func (f *Finder) withoutPrepositions(r doc.Span) doc.Span {
	for i := r.First; i < r.End; i++ {
		switch word := f.doc.Tokens[i].Norm; {
		case word != "at" && word != "in" || i == r.End-1:
		case i == r.First:
			r.First++
		default:
			r.End = i
		}
	}
	return r
}

func (f *Finder) addRun(r doc.Span, found origin) {
	tokens := f.doc.Tokens
	if r.End-r.First > maxNameTokens {
		return
	}
	if split := f.splitAt(r); split > 0 {
		town, whole := f.model.usage(NameKey(tokens[r.First:split])), f.model.usage(NameKey(tokens[r.First:r.End]))
		as := part
		if town.area() >= 3 && whole.area() < 2 || town.meansPlace() && town.area() >= 2 && whole&ListedOccasion != ListedPlace {
			as = run | entity // a town and its region are two names
		}
		f.add(doc.Span{First: r.First, End: split}, as)
		f.add(doc.Span{First: split, End: r.End}, as)
		if as != part {
			return
		}
	}
	f.add(r, found)
	if end := f.venueEnd(r.End); end > 0 {
		f.add(doc.Span{First: r.First, End: end}, withNoun)
	}
	if end := f.linkedEnd(r.End); end > 0 && f.isLed(r.First) {
		f.add(doc.Span{First: r.First, End: end}, linked)
	}
}

// venueEnd returns the end of the one or two words in lower case that make a name a venue's, as "high school" does, or 0.
func (f *Finder) venueEnd(first int32) (end int32) {
	tokens := f.doc.Tokens
	for i := first; i < min(first+2, int32(len(tokens))) && tokens[i].Case == token.Lower; i++ {
		if tag := f.tag(i); !strings.HasPrefix(tag, "NN") && tag != "JJ" {
			break
		}
		if f.model.usage(LastWordKey(tokens[i].Norm))&ListedOccasion == ListedPlace {
			end = i + 1
		}
	}
	return end
}

// linkedEnd returns the end of a name that goes on at a token, as in "Room 150" and "Museum of Glass", or 0.
func (f *Finder) linkedEnd(link int32) int32 {
	tokens := f.doc.Tokens
	if int(link) == len(tokens) || startsLine(tokens, f.doc.Post.Text, int(link)) {
		return 0
	}
	if t := &tokens[link]; t.Kind == token.Number && len(t.Norm) <= 4 {
		return link + 1
	} else if t.Norm != "of" && t.Norm != "&" && t.Norm != "and" || int(link)+1 == len(tokens) || !isCapitalised(&tokens[link+1]) {
		return 0
	}
	return withoutDates(f.doc, Run(tokens, f.doc.Post.Text, int(link)+1)).End
}

// splitAt returns where a run should be split because its last one or two words are a known area, or 0.
func (f *Finder) splitAt(r doc.Span) int32 {
	for split := max(r.First+1, r.End-2); split < r.End; split++ {
		if u := f.model.usage(NameKey(f.doc.Tokens[split:r.End])); u.area() >= 3 || u&ListedOccasion == ListedPlace {
			return split
		}
	}
	return 0
}

// isLed reports whether a preposition or a sign comes before a token, perhaps with an article.
func (f *Finder) isLed(first int32) bool {
	lead := f.leadOf(first)
	return lead >= 0 && (f.tag(lead) == "IN" || f.tag(lead) == "TO" || f.doc.Tokens[lead].Kind == token.Emoji || f.doc.Tokens[lead].Norm == "@")
}

func (f *Finder) leadOf(first int32) int32 {
	if f.tag(first-1) == "DT" {
		return first - 2
	}
	return first - 1
}

func (f *Finder) tag(i int32) string {
	if uint(i) >= uint(len(f.doc.POS)) {
		return ""
	}
	return f.doc.POS[i]
}

// add makes a name a candidate, unless neither its usage nor its position suggests a place.
func (f *Finder) add(name doc.Span, found origin) {
	tokens := f.doc.Tokens
	if kind := tokens[name.First].Kind; kind > token.Number || name.End-name.First > maxNameTokens || withoutDates(f.doc, name) != name {
		return
	}
	c := Candidate{Span: name, origin: found, key: NameKey(tokens[name.First:name.End]), lead: f.leadOf(name.First)}
	c.usage = f.model.usage(c.key)
	if last := f.model.usage(LastWordKey(tokens[name.End-1].Norm)); name.End-name.First > 1 || last.kind() > 1 {
		c.lastUsage = last
	}
	for i := len(f.candidates) - 1; i >= 0; i-- {
		before := &f.candidates[i]
		if before.Span == name {
			before.origin |= found
			return
		}
		isJoined := before.End == name.First || before.End == c.lead && (tokens[c.lead].Norm == "," || f.tag(c.lead) == "CC")
		if isJoined && !c.isListed {
			c.isListed, c.listedWith, c.lead = true, before.level(), before.lead
		}
		if before.End+maxNameTokens < name.First {
			break
		}
	}
	if c.isListed || c.level() >= 2 || f.isLed(name.First) || f.isBeforeArea(name.End) {
		f.candidates = append(f.candidates, c)
	}
}

// isBeforeArea reports whether a comma or "in" stands at a token, and then a word that mostly names an area.
func (f *Finder) isBeforeArea(link int32) bool {
	tokens := f.doc.Tokens
	if int(link)+1 >= len(tokens) || tokens[link].Norm != "," && tokens[link].Norm != "in" || !isCapitalised(&tokens[link+1]) {
		return false
	}
	u := f.model.usage(NameKey(tokens[link+1 : link+2]))
	return tokens[link].Norm == "in" || u.area() >= 3 || u&ListedOccasion == ListedPlace
}
