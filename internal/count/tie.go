package count

import (
	"slices"
	"strings"

	"twical/internal/mention"
	"twical/internal/nlp/doc"
)

// tie is how one post joins an entity to a date.
type tie uint8

const (
	direct tie = iota
	// announces is direct, and says what will happen on a date that is written out.
	announces
	// named is a holiday that is the entity itself.
	named
	// remote is a date that may not be the entity's. The post has another date nearer to the entity,
	// or gives only a time of day, or only credits the entity and names a coming day. Or the date is
	// a link card's "tomorrow", which may have been written days before the post.
	remote
	// byHoliday is a holiday's name beside another entity. It tells of the holiday, or is a title
	// or a comparison ("better than Black Friday"), more often than it dates that entity.
	byHoliday
	// inName is a date word in quotation marks, inside a name, or a weekday straight before one.
	inName
)

func tieOf(r *mention.Record, e *mention.Entity, d *mention.Date) tie {
	gap := distance(e.Span, d.Span)
	switch {
	case d.Kind == doc.Holiday && gap < 0:
		return named
	case d.Kind == doc.Holiday:
		return byHoliday
	case d.Quoted || isWeekday(d.Kind) && gap == 0 && d.First < e.First:
		return inName
	case d.Kind != doc.Explicit && slices.ContainsFunc(r.Entities, func(o mention.Entity) bool { return distance(o.Span, d.Span) < 0 }):
		return inName
	case d.InCard && d.Kind != doc.Explicit:
		return remote
	case d.Kind == doc.Implied, e.Role == mention.Credit && d.Day > r.Written:
		return remote
	case slices.ContainsFunc(r.Dates, func(o mention.Date) bool { return distance(e.Span, o.Span) < gap }):
		return remote
	case isAnnouncement(r, e, d):
		return announces
	}
	return direct
}

// clause is the most tokens between an announcement's entity and its date or its phrase.
const clause = 7

// isAnnouncement reports a post such as "Blue Atlas opens its tour on May 3", with no other date.
func isAnnouncement(r *mention.Record, e *mention.Entity, d *mention.Date) bool {
	near := func(p mention.Phrase) bool { return distance(p.Span, e.Span) <= clause }
	return d.Kind == doc.Explicit && d.Day > r.Written && len(r.Dates) == 1 && !r.Retweet &&
		e.Role == mention.Actor && !strings.HasPrefix(e.Text, "#") &&
		e.First < d.First && distance(e.Span, d.Span) <= clause && slices.ContainsFunc(r.Phrases, near)
}

func isWeekday(kind doc.DateKind) bool { return kind == doc.Weekday || kind == doc.GuessedWeekday }

func (t tie) discount(w Weight) Weight {
	switch t {
	case remote:
		return w / 2
	case byHoliday, inName:
		return w / 4
	}
	return w
}

// sentenceGap is how many tokens apart a sentence's end puts the words on its two sides.
const sentenceGap = 8

// distance returns the tokens between two spans of a post, or a negative number if they overlap.
func distance(a, b mention.Span) int {
	if a.First > b.First {
		a, b = b, a
	}
	return int(b.First) - int(a.End) + sentenceGap*(int(b.Sentence)-int(a.Sentence))
}
