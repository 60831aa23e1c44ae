// Package docjson writes a tagged post as the line of JSON that 'twical tag' prints.
//
// It appends bytes itself: a post has some hundred values, and a general encoder's call for each
// took a quarter as long as all the tagging.
package docjson

import (
	"fmt"
	"strconv"
	"time"
	"unicode/utf8"

	"twical/internal/nlp/doc"
	"twical/shared/post"
)

// Encoder writes Docs. Its zero value is ready, and serves one goroutine.
type Encoder struct {
	text  string
	plain bool // whether text is ASCII with nothing to escape
	// points holds the code point offset of each byte offset, unless text is plain.
	points []int32
}

// Append appends a Doc and a line end. Offsets count code points.
func (e *Encoder) Append(b []byte, d *doc.Doc) []byte {
	p := d.Post
	e.measure(p.Text)

	b = appendString(append(b, `{"id":`...), p.ID)
	if p.Source != post.SourceX && p.Source != "" {
		b = appendString(append(b, `,"source":`...), p.Source)
	}
	b = appendTime(append(b, `,"created_at":`...), p)
	if p.RetweetOf != "" {
		b = appendString(append(b, `,"retweet_of":`...), p.RetweetOf)
	}
	b = appendString(append(b, `,"lang":`...), d.Lang)
	b = e.appendText(append(b, `,"text":`...), p.Text)
	b = strconv.AppendBool(append(b, `,"is_event":`...), d.IsEvent)

	b = append(b, `,"tokens":[`...)
	for i := range d.Tokens {
		b = e.open(b, i, d.Tokens[i].Start, d.Tokens[i].End)
		if i < len(d.POS) {
			b = appendString(append(b, `,"pos":`...), d.POS[i])
		}
		b = append(b, '}')
	}
	b = e.appendSpans(append(b, `],"entities":[`...), d, d.Entities)
	b = e.appendSpans(append(b, `],"events":[`...), d, d.Events)
	b = append(b, `],"dates":[`...)
	for i, date := range d.Dates {
		b = e.open(b, i, d.Tokens[date.First].Start, d.Tokens[date.End-1].End)
		b, _ = date.Day.AppendText(append(b, `,"date":"`...))
		b = append(appendDetails(append(b, '"'), date), '}')
	}
	b = append(b, ']')
	if p.User != "" {
		b = appendString(append(b, `,"user":`...), p.User)
	}
	if url := linkTo(p); url != "" {
		b = appendString(append(b, `,"url":`...), url)
	}
	b = e.appendSpans(append(b, `,"places":[`...), d, d.Places)
	return append(b, "]}\n"...)
}

func linkTo(p *post.Post) string {
	if p.Unquotable {
		return ""
	}
	if p.URL != "" {
		return p.URL
	}
	return post.Link(p.Source, p.ID, p.CreatedAt)
}

var statuses = [...]string{doc.Cancelled: "cancelled", doc.Postponed: "postponed", doc.Rescheduled: "rescheduled"}

// appendDetails appends the keys of a date that are absent where the post does not say.
func appendDetails(b []byte, date doc.Date) []byte {
	if c := date.Clock; c.HasTime {
		b = appendMinutes(append(b, `,"time":"`...), c.Minute)
		if c.HasOffset && c.Offset < 0 {
			b = appendMinutes(append(b, `,"offset":"-`...), -c.Offset)
		} else if c.HasOffset {
			b = appendMinutes(append(b, `,"offset":"+`...), c.Offset)
		}
	}
	if date.Status != doc.Unstated {
		b = append(append(append(b, `,"status":"`...), statuses[date.Status]...), '"')
	}
	return b
}

// appendMinutes appends HH:MM and the closing quote.
func appendMinutes(b []byte, minutes int16) []byte {
	h, m := byte(minutes/60), byte(minutes%60)
	return append(b, '0'+h/10, '0'+h%10, ':', '0'+m/10, '0'+m%10, '"')
}

func (e *Encoder) measure(text string) {
	if e.text, e.plain, e.points = text, isPlain(text), e.points[:0]; e.plain {
		return
	}
	var n int32
	for i := range len(text) {
		if e.points = append(e.points, n); utf8.RuneStart(text[i]) {
			n++
		}
	}
	e.points = append(e.points, n)
}

func (e *Encoder) appendSpans(b []byte, d *doc.Doc, spans []doc.Span) []byte {
	for i, s := range spans {
		b = append(e.open(b, i, d.Tokens[s.First].Start, d.Tokens[s.End-1].End), '}')
	}
	return b
}

// open starts a list's item for the text between two byte offsets.
func (e *Encoder) open(b []byte, item int, start, end int32) []byte {
	if item > 0 {
		b = append(b, ',')
	}
	b = e.appendText(append(b, `{"text":`...), e.text[start:end])
	if !e.plain {
		start, end = e.points[start], e.points[end]
	}
	b = appendOffset(append(b, `,"start":`...), start)
	return appendOffset(append(b, `,"end":`...), end)
}

// appendText appends a part of the post's text.
func (e *Encoder) appendText(b []byte, part string) []byte {
	if e.plain {
		return append(append(append(b, '"'), part...), '"')
	}
	return appendString(b, part)
}

func appendOffset(b []byte, n int32) []byte {
	switch {
	case n < 10:
		return append(b, '0'+byte(n))
	case n < 100:
		return append(b, '0'+byte(n/10), '0'+byte(n%10))
	case n < 1000:
		return append(b, '0'+byte(n/100), '0'+byte(n/10%10), '0'+byte(n%10))
	}
	return strconv.AppendInt(b, int64(n), 10)
}

// appendTime shows the time on the author's clock, where that is known.
func appendTime(b []byte, p *post.Post) []byte {
	if p.CreatedAt.IsZero() {
		return append(b, "null"...)
	}
	at := p.CreatedAt.UTC()
	// A retweet carries the offset of its original's author.
	if p.HasOffset && p.UTCOffset%60 == 0 && p.RetweetOf == "" {
		at = at.In(time.FixedZone("", int(p.UTCOffset)))
	}
	return append(at.AppendFormat(append(b, '"'), time.RFC3339Nano), '"')
}

func isPlain(s string) bool {
	for i := range len(s) {
		if c := s[i]; c < ' ' || c > '~' || c == '"' || c == '\\' {
			return false
		}
	}
	return true
}

// appendString also escapes the controls that JSON allows as they are, since they steer a
// terminal, or end a line for some readers.
func appendString(b []byte, s string) []byte {
	b = append(b, '"')
	done := 0
	for i, r := range s {
		if r >= ' ' && r < 0x7f && r != '"' && r != '\\' || r > 0x9f && r != '\u2028' && r != '\u2029' {
			continue
		}
		b, done = append(b, s[done:i]...), i+utf8.RuneLen(r)
		switch r {
		case '"', '\\':
			b = append(b, '\\', byte(r))
		case '\n':
			b = append(b, `\n`...)
		default:
			b = fmt.Appendf(b, `\u%04x`, r)
		}
	}
	return append(append(b, s[done:]...), '"')
}
