package detail

import (
	"slices"

	"twical/internal/nlp/doc"
	"twical/internal/nlp/temporal/zone"
	"twical/internal/nlp/token"
)

const minutesInDay = 24 * 60

// isStamp reports a time that says when something was written or measured, and not when it starts.
func (r *Reading) isStamp(t *timeOfDay, date *doc.Date, c doc.Clock) bool {
	const near, reach = 3, 10
	if t.hour.hasSeconds {
		return true
	}
	first, _ := r.Sentence(t.first)
	if t.isSpan || r.Has(max(first, t.first-reach), t.first, Starts) || r.Has(t.first-near, t.first, Due) || r.isDue(date) {
		return false
	}
	isOdd := c.Minute%5 != 0 && c.Minute%60 != 59                                              // little is planned for 10:54
	isReported := r.Is(t.first-1, At) && r.followsPastVerb(t.first, max(first, t.first-reach)) // "it landed on May 3 at 2:54am"
	if isReported && date.Day <= r.Written && date.Kind == doc.Explicit && !r.Has(first, t.first, Issued) {
		return r.isSignature(t, date) || r.isTimeOfPost(t, date, c)
	}
	if date.Day <= r.Written && date.Kind == doc.Explicit && (isOdd || r.Has(first, t.first, Issued)) {
		return true
	}
	if r.isSignature(t, date) {
		return true
	}
	isDateline := date.Kind != doc.Relative && gap(date.Span, t.first, t.end) <= 1 && !r.Is(t.first-1, At|From) && r.Seen&Public == 0
	return r.isOver(date, c) && (isOdd && !c.HasOffset || isDateline) || r.isTimeOfPost(t, date, c)
}

// isSignature reports a time stamp such as "March 10, 2026 at 01:54AM", which a reposting bot adds to the end of a
// post. The bot's zone is unknown, so the stamp's day may be the one after the post's.
func (r *Reading) isSignature(t *timeOfDay, date *doc.Date) bool {
	if !r.hasYear(date) || date.Day > r.Written+1 || t.hasZone || t.hour.separator != ':' || t.first != int(date.End)+1 || r.Seen&Public != 0 {
		return false
	}
	return t.hour.minute%30 != 0 && !slices.ContainsFunc(r.Tokens[t.end:], func(t token.Token) bool { return t.Kind == token.Word })
}

// hasYear reports a date that ends in its year, or is written in figures with one.
func (r *Reading) hasYear(date *doc.Date) bool {
	last := r.Word(int(date.End) - 1)
	return startsWithDigit(last) && (len(last) == len("2026") && r.Tokens[date.End-1].Kind == token.Number || len(last) >= len("3/10/26"))
}

// isOver reports whether a time had already come when the post was written. If the time has no zone, the author's
// clock is only a guess, so one hour later counts too.
func (r *Reading) isOver(date *doc.Date, c doc.Clock) bool {
	if c.HasOffset && !r.Post.CreatedAt.IsZero() {
		return r.minutesSince(date, c) >= 0
	}
	return date.Day < r.Written || date.Day == r.Written && int(c.Minute)/60 <= r.hour+1
}

func (r *Reading) minutesSince(date *doc.Date, c doc.Clock) int {
	return int(r.Post.CreatedAt.Unix()/60) - (int(date.Day)*minutesInDay + int(c.Minute) - int(c.Offset))
}

// isTimeOfPost reports the moment of the post itself, as a program writes it.
func (r *Reading) isTimeOfPost(t *timeOfDay, date *doc.Date, c doc.Clock) bool {
	if date.Kind != doc.Explicit && date.Kind != doc.Implied || r.Post.CreatedAt.IsZero() {
		return false
	}
	delay := 15
	if isRound := c.Minute%15 == 0 || c.Minute%5 == 0 && !c.HasOffset; isRound && !r.Post.Bot && (!t.hasZone || t.zone != zone.UTC) {
		if date.Day != r.Written || !r.hasYear(date) || r.Seen&Public != 0 {
			return false
		}
		delay = 2 // a report that is sent on the hour
	}
	late := r.minutesSince(date, c)
	if !c.HasOffset && -minutesInDay < late && late < minutesInDay {
		late = (late + minutesInDay) % 60 // the zone is unknown, so only the minutes can agree
	}
	return -delay < late && late <= delay && (late >= 0 || c.HasOffset && c.Minute%15 != 0)
}
