package detail

import (
	"strings"

	"twical/internal/nlp/doc"
	"twical/internal/nlp/temporal/zone"
	"twical/internal/nlp/token"
)

// timeOfDay is a time as it is written. Of a span of hours, it is the start.
type timeOfDay struct {
	first, end int // its tokens
	hour       hour
	zone       zone.Zone
	hasZone    bool
	zoneShift  int  // minutes from the named zone to that of the hour: 60 in "8/7c"
	order      int  // see tieTimes
	isSpan     bool // "7-9pm"
}

// hour is one clock reading.
type hour struct {
	hour, minute int
	half         int  // AM or PM, or 0 if the post does not say
	is24         bool // "19:30", "09:30"
	separator    byte // before the minutes: ':' or '.'; '0' for "830"; 0 without minutes
	isSure       bool // a word such as "pm" shows that it is an hour
	hasSeconds   bool
}

// maxTimes bounds the work on a post.
const maxTimes = 32

func (r *Reading) findTimes() {
	r.times = r.times[:0]
	for i := 0; i < len(r.Tokens) && len(r.times) < maxTimes; i++ {
		word := r.Tokens[i].Norm
		if word == "" || !isDigit(word[0]) && !r.marks[i].Is(Hour|FixedTime) && (word[0] != '@' || !startsWithDigit(word[1:])) {
			continue
		}
		if t, ok := r.timeAt(i); ok {
			r.times = append(r.times, t)
			i = t.end - 1
		}
	}
}

// timeAt reads the time of day that starts at a token. A number is one only if something shows it:
// a word such as "pm", a zone, or its place after "at" or beside a date.
func (r *Reading) timeAt(i int) (t timeOfDay, ok bool) {
	c := r.cursorAt(i)
	lead := i - 1
	for r.Is(lead, Fraction) {
		lead--
	}
	led := r.Is(lead, At) || r.Tokens[i].Kind == token.Mention
	if c.peek(0).text == "@" {
		c.at, led = 1, true
	} else if i > 0 && r.Tokens[i-1].End == r.Tokens[i].Start && strings.ContainsAny(r.Word(i-1), "$£€₹#") {
		return t, false
	}
	if t.hour, ok = c.hour(); !ok {
		return t, false
	}
	if r.Is(i-1, Fraction) {
		minutes := t.hour.hour*60 + int(r.marks[i-1].Value)
		t.hour.hour, t.hour.minute = minutes/60, minutes%60
	}
	c.zone(&t)
	date := r.DateAt(i)
	inDate := date != nil && date.Kind != doc.Implied
	if !inDate || t.hour.isSure || t.hour.separator == ':' { // the 2 of "May 2 - 9pm" is no hour
		c.secondHour(&t)
	}
	t.first, t.end = i, c.end()
	next := c.peek(0)
	h := t.hour
	switch {
	case next.Is(Counted) && !t.hasZone && h.half == 0 && !h.isSure, next.glued && next.digits > 0:
		return t, false
	case r.marks[i].Is(FixedTime):
		return t, (led || r.Is(i-1, Due) || !r.isInName(i) && !r.isMentioned(t)) && (!r.marks[i].Is(Daypart) || !startsWithDigit(r.Word(i+1)))
	case h.isSure:
		return t, true
	case t.hasZone:
		return t, !inDate || h.separator == ':'
	case r.grammar.Postpositions && r.Is(i-1, Daypart) && !inDate: // "morning 10", with an ending or a word that makes it a time
		return t, h.separator == ':' || h.separator == '.' || next.glued && next.token < t.end || next.Is(From) || r.Is(i, At)
	case next.glued && next.token < t.end && !next.Is(At): // "10:50/mi", "3rd"
		return t, false
	case h.separator == ':' || t.isSpan && !inDate:
		return t, led || t.isSpan && (h.minute%5 == 0 || !r.isVerse(i)) || inDate || r.isBesideDate(t) && (!r.isVerse(i) || r.isWrittenDay(t.end) && (h.hour > 18 || h.minute == 0)) || r.Is(i-1, From|Due|Doors|To|Starts) ||
			h.minute%15 == 0 && h.hour > 0 && !r.isVerse(i) && (r.isNearDate(t) || r.standsAlone(t))
	case h.separator == '.' && h.is24 && h.minute%15 == 0 && !inDate && r.isWrittenDay(i-1): // "Saturday 15.00"
		return t, r.endsPhrase(t.end)
	case h.separator == '.' && h.minute%15 == 0 && h.minute > 0 && !inDate && r.isBesideDate(t) && r.Seen&Daypart != 0: // "7.45 tonight"
		return t, h.hour <= 12
	case inDate || !led && !r.Is(i-1, Doors) && (!r.Is(i-1, From) || h.separator != '.' || h.minute%15 != 0 || !r.isNearDate(t)):
		return t, false
	}
	isHour := h.separator == 0 && !h.is24 || h.separator == '.' && h.minute%5 == 0 && (h.hour <= 12 || h.minute%15 == 0) // not "at 02" or "at 2.09"
	return t, isHour && (r.endsPhrase(t.end) || r.isWrittenDay(i-2) && r.Tag(t.end) == "NN") && (h.separator == '.' || r.isNearDate(t) || r.endsPlan(t))
}

// hour reads "7", "7:30", "19.30", "730pm", "seven o'clock" or "noon".
func (c *cursor) hour() (h hour, ok bool) {
	a := *c.peek(0)
	c.at++
	h.hour = int(a.Value)
	switch {
	case a.Is(FixedTime):
		return hour{hour: h.hour / 60, minute: h.hour % 60, is24: true, isSure: true}, true
	case a.Is(Hour):
		h = hour{hour: h.hour / 60, minute: h.hour % 60, isSure: a.Is(OClock)}
	case a.digits == 3 || a.digits == 4:
		h.hour, h.minute, h.separator = h.hour/100, h.hour%100, '0'
	case a.digits == 0 || a.digits > 4:
		return h, false
	case (c.peek(0).text == ":" || c.peek(0).text == "." || c.peek(0).text == "h") && c.peek(0).glued && c.peek(1).digits > 0 && c.peek(1).glued:
		if c.peek(1).digits != 2 {
			return h, false
		}
		if h.minute, h.separator = int(c.peek(1).Value), ':'; c.peek(0).text == "." {
			h.separator = '.'
		}
		if c.at += 2; c.peek(0).text == ":" && c.peek(1).digits == 2 && c.peek(1).glued {
			c.at, h.hasSeconds, h.isSure = c.at+2, true, true
		}
	}
	h.is24 = h.hour > 12 || a.digits > 0 && a.digits != 3 && a.text[0] == '0'
	if c.hourWords(&h); c.grammar.Postpositions && h.isSure && h.hour <= 12 {
		h.is24 = false // in India, "07:30" is written on the 12-hour clock too
	}
	if h.half != 0 && (h.hour > 12 && h.half == AM || h.hour > 12 && h.separator == 0) {
		return h, false
	}
	return h, h.minute < 60 && (h.hour < 24 || h.hour == 24 && h.minute == 0)
}

// hourWords reads the words that follow an hour.
func (c *cursor) hourWords(h *hour) {
	for {
		switch a := c.peek(0); {
		case a.Is(Meridiem) && h.half == 0:
			h.half = int(a.Value)
		case (a.text == "a" || a.text == "p") && h.half == 0 && c.peek(1).text == "." && c.peek(2).text == "m": // "8A.M"
			h.half = int(c.grammar.vocabulary.Lookup(a.text + "m").Value)
			c.at += 2
		case a.text == "a" && a.glued && h.half == 0 && (h.separator != 0 || c.peek(1).Is(To|Zone)):
			h.half = AM
		case a.text == "p" && (a.glued || c.peek(1).Is(Zone)) && h.half == 0 && (h.separator == ':' || c.peek(1).Is(Zone) || c.at > 2 || c.isAfterDateOrAt()):
			h.half = PM
		case a.Is(FixedTime) && h.hour == 12: // "12 noon"
			h.hour, h.minute, h.is24 = int(a.Value)/60, int(a.Value)%60, true
		case a.text == "hrs" && h.is24 && h.separator != 0:
		case !a.Is(OClock):
			return
		}
		c.at++
		h.isSure = true
	}
}

func (c *cursor) isAfterDateOrAt() bool {
	before := c.atoms[0].token - 1
	return c.Is(before, At) && c.isWrittenDay(before-1) || c.isWrittenDay(before)
}

// zone reads the zone of "8pm ET", "8pm (ET)" or "8pm-ET".
func (c *cursor) zone(t *timeOfDay) {
	skip := 0
	if sign := c.peek(0).text; sign == "(" || sign == "-" || sign == "/" || sign == "[" {
		skip = 1
	}
	// A zone's name may be an ordinary word when it is joined to a bare number: "3pt".
	if a := c.peek(skip); a.Is(Zone) && !t.hasZone && (t.hour.isSure || t.hour.separator == ':' || c.isZoneAlone(a)) {
		t.zone, t.hasZone = zone.Zone(a.Value), true
		c.at += skip + 1
	}
}

func (c *cursor) isZoneAlone(a *atom) bool {
	return (!a.glued || c.Is(c.atoms[0].token-1, At) || c.at > 1 || c.peek(1).text == "/") && (c.Tokens[a.token].Case == token.Upper || len(a.text) == 3)
}

// secondHour reads the end of a span, as in "7-9pm", or the same moment in another zone, as in
// "8/7c". The first hour takes from it what it lacks.
func (c *cursor) secondHour(t *timeOfDay) {
	link, start := *c.peek(0), c.at
	isSlash := link.text == "/" || link.text == "|" && link.glued
	if !link.Is(To|And) && !isSlash {
		return
	}
	c.at++
	second, ok := c.hour()
	last := timeOfDay{hour: second}
	if ok {
		c.zone(&last)
	}
	first := &t.hour
	if ok && isSlash && !t.hasZone && first.minute == second.minute && first.hour == second.hour%12+1 {
		if a := c.peek(0); a.Is(Zone) && !last.hasZone || a.text == "c" {
			last.zone, last.hasZone = zone.Central, true
			c.at++
		}
		if t.zoneShift = 60; (last.hasZone || first.separator == ':') && second.half == 0 && first.half == 0 {
			first.half, second.isSure = PM, true // this is how evening programmes are announced
		}
	}
	isPlainSpan := (first.separator == ':' || second.separator == ':' && first.separator == 0 && c.DateAt(c.atoms[0].token) == nil) && link.Is(To)
	if ok && link.Is(To) && !first.isSure && !second.isSure && !last.hasZone && c.isBareSpan(*first, second) {
		if t.isSpan, first.isSure = true, true; first.hour > second.hour && first.hour < 12 && c.Seen&Daypart == 0 {
			first.half = AM
		}
		return
	}
	if !ok || !second.isSure && !last.hasZone && !isPlainSpan || c.DateAt(c.end()-1) != nil && !second.isSure && second.separator != ':' {
		c.at, t.zoneShift = start, 0
		return
	}
	if start := c.atoms[0].token; link.Is(To) && c.Is(start-1, From) && c.Has(start-3, start, Move|Postpone) { // "moved from 7pm to 8pm"
		t.hour, t.zone, t.hasZone = second, last.zone, last.hasZone
		return
	}
	t.isSpan = link.Is(To)
	if first.isSure = first.isSure || second.isSure; !t.hasZone {
		t.zone, t.hasZone = last.zone, last.hasZone
	}
	if second.is24 && second.hour == 12 {
		second.half = PM
	}
	if first.half == 0 && !first.is24 && second.half != 0 {
		if first.half = second.half; t.isSpan && first.hour%12 > second.hour%12 { // "11-1pm"
			first.half = AM + PM - second.half
		}
	}
	first.is24 = first.is24 || first.half == 0 && second.hour > 12 && second.hour < 23
}

// isBareSpan reports whether two plain numbers that were just read are hours: "tomorrow from 6 to 8",
// or "Saturday 10-2" of a day to come, which would be a score if the day were over.
func (c *cursor) isBareSpan(first, second hour) bool {
	t := timeOfDay{first: c.atoms[0].token, end: c.end()}
	isPlain := func(h hour) bool { return h.separator == 0 && 1 <= h.hour && h.hour <= 12 }
	if !isPlain(first) || !isPlain(second) || c.grammar.Postpositions || c.DateAt(t.first) != nil || c.DateAt(t.end-1) != nil ||
		c.peek(0).token < t.end && c.peek(0).glued || !c.endsPhrase(t.end) || c.followsPastVerb(t.first, t.first-6) {
		return false
	}
	if c.Is(t.first-1, From) {
		return c.isNearDate(t)
	}
	const earliest, latest = 7, 6 // of the hours at which a working day starts and ends
	return c.isWrittenDay(t.first-1) && c.DateAt(t.first-1).Day > c.Written && first.hour >= earliest && second.hour <= latest
}

func (r *Reading) isInName(i int) bool {
	for _, name := range r.Entities {
		if int(name.First) <= i && i < int(name.End) && name.End-name.First > 1 {
			return true
		}
	}
	return r.Tokens[i].Case == token.Title && i+1 < len(r.Tokens) && r.Tokens[i+1].Case == token.Title && r.DateAt(i+1) == nil && !r.Is(i+1, Zone)
}

// isMentioned reports a "noon" or "midnight" that is a subject, an object or a kind of thing: "a midnight swim".
func (r *Reading) isMentioned(t timeOfDay) bool {
	if r.grammar.Postpositions || t.hasZone || t.isSpan || r.isBesideDate(t) {
		return false
	}
	return strings.HasPrefix(r.Tag(t.first-1), "V") && !r.Is(t.first-1, Due|Starts) || r.Tag(t.end) == "NN"
}

// endsPlan reports the "at 8" that ends a clause, in a post whose one day is still to come: "See you at 8!"
func (r *Reading) endsPlan(t timeOfDay) bool {
	const reach = 6
	date := &r.Dates[0]
	return date.Day >= r.Written && date.Day == r.Dates[len(r.Dates)-1].Day && date.Kind != doc.Implied &&
		(t.end == len(r.Tokens) || r.Tokens[t.end].Kind > token.Number || r.Is(t.end, And) || r.Is(t.first-2, Starts)) &&
		r.Word(t.end) != ":" && !r.followsPastVerb(t.first, t.first-reach)
}

// isVerse reports the "3:16" of "John 3:16".
func (r *Reading) isVerse(i int) bool {
	return i > 0 && r.Tokens[i-1].Case == token.Title && r.DateAt(i-1) == nil && r.marks[i-1].Class == 0
}

// isBesideDate reports whether only signs stand between a time and a date.
func (r *Reading) isBesideDate(t timeOfDay) bool {
	before, after := t.first-1, t.end
	for n := 0; n < 2 && before > 0 && r.Tokens[before].Kind > token.Number; n++ {
		before--
	}
	if r.Word(before) == "'s" {
		before--
	}
	if r.Is(before, At|From) {
		before--
	}
	if r.Is(after, Comma|To|On) {
		after++
	}
	return r.isWrittenDay(before) || r.isWrittenDay(after)
}

func (r *Reading) isWrittenDay(i int) bool {
	date := r.DateAt(i)
	return date != nil && date.Kind != doc.Implied
}

// standsAlone reports a time that starts a line or a sentence.
func (r *Reading) standsAlone(t timeOfDay) bool {
	first, _ := r.Sentence(t.first)
	return t.first == first && first > 0 || t.first > 0 && r.Tokens[t.first-1].Kind == token.Emoji
}

// isNearDate reports whether a date is within a few words of "at 8", in its sentence.
func (r *Reading) isNearDate(t timeOfDay) bool {
	const reach = 8
	for _, date := range r.Dates {
		if date.Kind != doc.Implied && gap(date.Span, t.first, t.end) <= reach && r.sentenceOf(int(date.First)) == r.sentenceOf(t.first) {
			return true
		}
	}
	return false
}

// endsPhrase reports whether a token shows that the number before it is not a quantity, as it is in "at 8
// schools".
func (r *Reading) endsPhrase(i int) bool {
	if i == len(r.Tokens) || r.DateAt(i) != nil || r.Is(i, Daypart|At|Self) {
		return true
	}
	if r.Tokens[i].Kind > token.Number {
		return !r.Is(i, To) || i+1 == len(r.Tokens) || r.Tokens[i+1].Kind != token.Number // "at 2 - 4" is a score
	}
	tag := r.Tag(i)
	return r.Tokens[i].Kind == token.Word && !strings.HasPrefix(tag, "N") && !strings.HasPrefix(tag, "J")
}

// gap returns the number of tokens between a span and another stretch of tokens.
func gap(s doc.Span, first, end int) int { return max(int(s.First)-end, first-int(s.End), 0) }
