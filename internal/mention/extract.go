package mention

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"twical/internal/keyword"
	"twical/internal/lang"
	"twical/internal/namekey"
	"twical/internal/nlp/detect"
	"twical/internal/nlp/doc"
	"twical/internal/nlp/token"
	"twical/internal/publicity"
)

// FromDoc returns the record of a tagged post, or false if the post lacks an entity or a date.
// The record stays valid when the tagger reuses the Doc.
func FromDoc(d *doc.Doc) (Record, bool) {
	if len(d.Dates) == 0 {
		return Record{}, false
	}
	return FromAnyDoc(d)
}

// FromAnyDoc is FromDoc that also accepts a post without a date. Such a record cannot be counted,
// but event types can be learned from it.
func FromAnyDoc(d *doc.Doc) (Record, bool) {
	var r Record
	if !r.fill(d) {
		return Record{}, false
	}
	return r, true
}

// fill makes r the record of a post, in the memory of r's slices. It reports whether the post has an entity.
func (r *Record) fill(d *doc.Doc) bool {
	r.reset()
	if r.addEntities(d); len(r.Entities) == 0 {
		return false
	}
	p := d.Post
	r.Source, r.ID, r.Variant, r.CreatedAt, r.EditedAt = p.Source, p.ID, p.Variant, p.CreatedAt, p.EditedAt.UTC()
	r.Written, r.Lang, r.Retweet, r.Unquotable, r.Bot = d.Written, d.Lang, p.IsRetweet(), p.Unquotable, p.Bot
	card := cardStart(d)
	r.addDates(d, card)
	r.RateDates(d, publicity.Shipped)
	r.addPhrases(d)
	r.addPlaces(d)
	r.Keywords = keyword.Append(slices.Grow(r.Keywords, keyword.MaxPerPost), d)
	r.Signature, r.Card = signatureOf(d.Tokens[:card], d.Tokens[card:])
	r.Shape = shapeOf(d.Tokens[:card])
	r.Author, r.RetweetOf, r.Alias = AuthorOf(p.Source, p.User), p.RetweetOf, p.Alias
	r.OriginalAuthor = AuthorOf(p.Source, p.OriginalUser)
	return true
}

// cardStart returns the first token of the link card, or the number of tokens if there is no card.
func cardStart(d *doc.Doc) int {
	first := len(d.Tokens)
	for first > 0 && int(d.Tokens[first-1].Start) >= len(d.Post.Text)-d.Post.CardBytes {
		first--
	}
	return first
}

// addEntities adds the tagged names, then hashtags, cashtags and the handles that are subjects.
func (r *Record) addEntities(d *doc.Doc) {
	for _, span := range d.Entities {
		r.addEntity(d, span)
	}
	for i := 0; i < len(d.Tokens) && len(r.Entities) < MaxEntities; i++ {
		kind, span := d.Tokens[i].Kind, doc.Span{First: int32(i), End: int32(i + 1)}
		isName := kind == token.Hashtag || kind == token.Cashtag && !continuesAWord(d, i) || kind == token.Mention && isSubject(d, span.First)
		if isName && !slices.ContainsFunc(d.Entities, span.Overlaps) {
			r.addEntity(d, span)
		}
	}
}

// continuesAWord reports whether token i is written straight after a word or a number, as the "$H" of "CA$H" is.
func continuesAWord(d *doc.Doc, i int) bool {
	return i > 0 && d.Tokens[i-1].End == d.Tokens[i].Start && (d.Tokens[i-1].Kind == token.Word || d.Tokens[i-1].Kind == token.Number)
}

// keyOf returns the key of a name, or "" if the span cannot be one.
func keyOf(d *doc.Doc, span doc.Span) string {
	if text := d.Text(span); len(text) <= MaxNameBytes && !isOnlyADate(d, span) {
		if key := namekey.Of(text); len(key) <= MaxNameBytes {
			return key
		}
	}
	return ""
}

func (r *Record) addEntity(d *doc.Doc, span doc.Span) {
	if len(r.Entities) == MaxEntities {
		return
	}
	key := keyOf(d, span)
	if key == "" || slices.ContainsFunc(r.Entities, func(e Entity) bool { return e.Key == key }) {
		return
	}
	if r.Entities == nil {
		r.Entities = make([]Entity, 0, min(len(d.Entities)+1, MaxEntities))
	}
	r.Entities = append(r.Entities, Entity{
		Key: key, Text: d.Text(span), Before: wordsBefore(d, span), After: wordsAfter(d, span),
		Prev: wordAt(d, span.First-1), Next: wordAt(d, span.End), Role: roleOf(d, span), Span: spanOf(d, span),
	})
}

func (r *Record) addPlaces(d *doc.Doc) {
	for _, span := range d.Places {
		if len(r.Places) == MaxPlaces {
			return
		}
		if key := keyOf(d, span); key != "" && !slices.ContainsFunc(r.Places, func(p Place) bool { return p.Key == key }) {
			r.Places = append(r.Places, Place{Key: key, Text: d.Text(span), Span: spanOf(d, span)})
		}
	}
}

func (r *Record) addDates(d *doc.Doc, card int) {
	for _, date := range d.Dates {
		i := slices.IndexFunc(r.Dates, func(other Date) bool { return other.Day == date.Day })
		switch {
		case i >= 0:
			r.Dates[i].restate(date)
		case len(r.Dates) < MaxDates:
			r.Dates = append(r.Dates, Date{
				Day: date.Day, Kind: date.Kind, InRange: date.InRange, Quoted: quoted(d, date.Span), InCard: int(date.First) >= card,
				Clock: date.Clock, Status: date.Status, Sense: date.Sense, Span: spanOf(d, date.Span),
			})
		}
	}
}

// RateDates sets the publicity of each of the record's dates, from where its post first gives it.
func (r *Record) RateDates(d *doc.Doc, model detect.Model) {
	rated := publicity.Post{Doc: d}
	for i := range r.Dates {
		first := slices.IndexFunc(d.Dates, func(date doc.Date) bool { return date.Day == r.Dates[i].Day })
		r.Dates[i].Publicity = rated.Rate(model, &d.Dates[first])
	}
}

// restate takes in a second mention of the same day, as in "tomorrow, May 3 at 7pm".
func (d *Date) restate(again doc.Date) {
	d.Kind = min(d.Kind, again.Kind) // the lower kinds are the surer ones
	d.Status, d.Sense = cmp.Or(d.Status, again.Status), d.Sense|again.Sense
	if !d.Clock.HasTime {
		d.Clock = again.Clock
	}
}

func (r *Record) addPhrases(d *doc.Doc) {
	for _, span := range d.Events {
		if len(r.Phrases) == MaxPhrases {
			return
		}
		key := PhraseKey(d, span)
		if key != "" && len(key) <= MaxNameBytes && !isOnlyADate(d, span) && !slices.ContainsFunc(r.Phrases, func(p Phrase) bool { return p.Key == key }) {
			r.Phrases = append(r.Phrases, Phrase{Key: key, Verb: hasVerb(d, span), Span: spanOf(d, span)})
		}
	}
}

// PhraseKey returns an event phrase's words in their normal spelling, with single spaces.
func PhraseKey(d *doc.Doc, span doc.Span) string {
	var key strings.Builder
	for i := span.First; i < span.End; i++ {
		if i > span.First && d.Tokens[i].Start > d.Tokens[i-1].End {
			key.WriteByte(' ')
		}
		key.WriteString(strings.TrimPrefix(d.Tokens[i].Norm, "#"))
	}
	return key.String()
}

func spanOf(d *doc.Doc, tokens doc.Span) Span {
	first, end := min(tokens.First, math.MaxUint8), min(tokens.End, math.MaxUint8)
	span := Span{First: uint8(first), End: uint8(end)}
	for i := range d.Tokens[:first] {
		if t := &d.Tokens[i]; t.Kind == token.Punct && endsSentence(t.Norm) {
			span.Sentence++
		}
	}
	return span
}

func endsSentence(sign string) bool {
	if len(sign) == 1 {
		return sign == "." || sign == "!" || sign == "?"
	}
	return strings.ContainsAny(sign, "!?।")
}

// firstPersonFilter is a Bloom filter of the keys of every language's words for "I".
var firstPersonFilter = func() (filter [256]bool) {
	for _, l := range lang.All {
		for _, word := range l.Names.FirstPerson {
			filter[byteHash(token.KeyOf(word))] = true
		}
	}
	return filter
}()

func byteHash(key uint64) uint8 { return uint8(key * 0x9E3779B97F4A7C15 >> 56) }

func isFirstPerson(t *token.Token) bool {
	return firstPersonFilter[byteHash(t.Key)] && slices.Contains(lang.OfWord(t.Norm).Names.FirstPerson, t.Norm)
}

func shapeOf(tokens []token.Token) Shape {
	s := Shape{Reply: len(tokens) > 0 && tokens[0].Kind == token.Mention}
	var kinds [token.Emoji + 1]int
	for i := range tokens {
		t := &tokens[i]
		if kinds[t.Kind]++; isFirstPerson(t) && t.Kind == token.Word {
			s.FirstPerson = true
		} else if t.Kind == token.Punct && strings.IndexByte(t.Norm, '?') >= 0 {
			s.Question = true
		}
	}
	count := func(kind token.Kind) uint8 { return uint8(min(kinds[kind], math.MaxUint8)) }
	s.Words, s.Links, s.Hashtags, s.Mentions = count(token.Word), count(token.URL), count(token.Hashtag), count(token.Mention)
	return s
}
