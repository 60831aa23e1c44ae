// Package docjson writes a tagged post as the line of JSON that 'twical tag' prints.
//
// It appends bytes itself: a post has some hundred values, and a general encoder's call for each
// took a quarter as long as all the tagging.
package docjson

import (
	"strconv"
	"strings"
	"time"

	"twical/internal/nlp/doc"
	"twical/shared/post"
)

// Encoder writes Docs. Its zero value is ready, and serves one goroutine.
type Encoder struct {
	text string
	// padded is the text with zeros after it, so that a short word can be copied in one move.
	padded []byte
	// escapes says that a token of text may need escaping.
	escapes bool
	points  codePoints
	endings [1 << endingBits]tokenEnding
}

// Append appends a Doc and a line end. Offsets count code points.
func (e *Encoder) Append(b []byte, d *doc.Doc) []byte {
	p := d.Post
	b = appendString(append(b, `{"id":`...), p.ID)
	if p.Source != post.SourceX && p.Source != "" {
		b = appendString(append(b, `,"source":`...), p.Source)
	}
	b = appendTime(append(b, `,"created_at":`...), p)
	if p.RetweetOf != "" {
		b = appendString(append(b, `,"retweet_of":`...), p.RetweetOf)
	}
	b = appendString(append(b, `,"lang":`...), d.Lang)
	b = e.appendPostText(append(b, `,"text":`...), p.Text)
	b = strconv.AppendBool(append(b, `,"is_event":`...), d.IsEvent)

	b = e.appendTokens(append(b, `,"tokens":[`...), d)
	b = e.appendSpans(append(b, `,"entities":[`...), d, d.Entities)
	b = e.appendSpans(append(b, `,"events":[`...), d, d.Events)
	b = e.appendDates(append(b, `,"dates":[`...), d)
	if p.User != "" {
		b = appendString(append(b, `,"user":`...), p.User)
	}
	if url := linkTo(p); url != "" {
		b = appendString(append(b, `,"url":`...), url)
	}
	b = e.appendSpans(append(b, `,"places":[`...), d, d.Places)
	return append(b, "}\n"...)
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
		b = append(c.AppendTime(append(b, `,"time":"`...)), '"')
		if c.HasOffset {
			b = append(c.AppendOffset(append(b, `,"offset":"`...)), '"')
		}
	}
	if date.Status != doc.Unstated {
		b = append(append(append(b, `,"status":"`...), statuses[date.Status]...), '"')
	}
	return b
}

// appendPostText appends a post's text, and prepares for writing its parts.
func (e *Encoder) appendPostText(b []byte, text string) []byte {
	e.text, e.padded = text, append(append(e.padded[:0], text...), make([]byte, shortWord)...)
	e.points = e.points.of(e.padded[:len(text)+8])
	before := len(b)
	b = appendString(b, text)
	added := len(b) - before - len(`""`) - len(text)
	e.escapes = added > 0 && added != strings.Count(text, "\n")
	return b
}

func (e *Encoder) appendSpans(b []byte, d *doc.Doc, spans []doc.Span) []byte {
	for _, s := range spans {
		b = append(e.openSpan(b, d, s), `},`...)
	}
	return closeList(b)
}

func (e *Encoder) appendDates(b []byte, d *doc.Doc) []byte {
	for _, date := range d.Dates {
		b, _ = date.Day.AppendText(append(e.openSpan(b, d, date.Span), `,"date":"`...))
		b = append(appendDetails(append(b, '"'), date), `},`...)
	}
	return closeList(b)
}

// closeList ends a list, each of whose items is followed by a comma.
func closeList(b []byte) []byte {
	if b[len(b)-1] == ',' {
		b = b[:len(b)-1]
	}
	return append(b, ']')
}

func (e *Encoder) openSpan(b []byte, d *doc.Doc, s doc.Span) []byte {
	return e.open(b, d.Tokens[s.First].Start, d.Tokens[s.End-1].End, e.escapes || s.End-s.First > 1)
}

// open starts a list's item for the text between two byte offsets.
func (e *Encoder) open(b []byte, start, end int32, escape bool) []byte {
	if b = append(b, `{"text":"`...); escape {
		b = appendEscaped(b, e.text[start:end])
	} else {
		b = append(b, e.text[start:end]...)
	}
	start, end = e.points.at(start), e.points.at(end)
	b = appendOffset(append(b, `","start":`...), start)
	return appendOffset(append(b, `,"end":`...), end)
}

// appendTime shows the time on the author's clock, where that is known.
func appendTime(b []byte, p *post.Post) []byte {
	if p.CreatedAt.IsZero() {
		return append(b, "null"...)
	}
	at := p.CreatedAt.UTC()
	// A retweet carries the offset of its original's author.
	if p.HasOffset && p.UTCOffset%60 == 0 && p.RetweetOf == "" {
		at = at.In(post.FixedZone(int(p.UTCOffset)))
	}
	return append(at.AppendFormat(append(b, '"'), time.RFC3339Nano), '"')
}
