package detail

import (
	"strings"

	"twical/internal/nlp/doc"
	"twical/internal/nlp/temporal/rule"
	"twical/internal/nlp/token"
)

// readSenses sets what kind of day each date is. A stamp with a time of day is found later, by tie.
func (r *Reading) readSenses() {
	for n := range r.Dates {
		date := &r.Dates[n]
		if r.isInLink(date) || r.Post.Bot && date.Kind == doc.Explicit && date.Day == r.Written {
			date.Sense |= doc.Stamp
		}
		if r.Written != 0 && (r.Written-date.Day >= rule.Years || date.Day < r.Written && r.Is(int(date.First)-1, Until)) { // "the first win since May 3"
			date.Sense |= doc.Anniversary
		}
		if r.Seen&(Due|Deadline|Anniversary|Self) == 0 {
			continue
		}
		first, end := r.Sentence(int(date.First))
		if r.isDue(date) || r.isNearest(date, first, end, Deadline) {
			date.Sense |= doc.Deadline
		}
		if r.isNearest(date, first, end, Anniversary) {
			date.Sense |= doc.Anniversary
		}
		// Only what the author says of themselves before the date counts: "the album is out Friday and I am glad" is news.
		if date.Day >= r.Written && date.Sense == 0 && date.Status == doc.Unstated && r.Seen&Public == 0 && r.isOwnPlan(date, first, end) {
			date.Sense |= doc.PrivatePlan
		}
	}
}

func (r *Reading) isOwnPlan(date *doc.Date, first, end int) bool {
	const reach = 12
	if r.InCard(date.Span) {
		return false
	}
	if r.grammar.Postpositions {
		return r.Has(first, end, Self)
	}
	after := int(date.End)
	if r.Is(after, Comma) {
		after++
	}
	return r.Has(max(first, int(date.First)-reach), int(date.First), Self) || int(date.First) == first && r.Is(after, Self)
}

// isDue reports "by Friday" and "by 5pm on Friday".
func (r *Reading) isDue(date *doc.Date) bool {
	if r.grammar.Postpositions {
		return r.Is(int(date.End)-1, Due) || r.Is(int(date.End), Due)
	}
	i := int(date.First) - 1
	if r.InTime(i - 1) {
		i--
	}
	for r.InTime(i) {
		i--
	}
	return r.Is(i, Due) && date.Day >= r.Written
}

// isNearest reports whether a word of a class stands in a sentence, with no other day nearer to it.
func (r *Reading) isNearest(date *doc.Date, first, end int, class Class) bool {
	i := r.Find(first, end, class)
	if i < 0 {
		return false
	}
	for _, other := range r.Dates {
		if other.Day != date.Day && first <= int(other.First) && int(other.First) < end && date.Status != doc.Rescheduled &&
			gap(other.Span, i, i+1) < gap(date.Span, i, i+1) {
			return false
		}
	}
	return true
}

// isInLink reports a date in a path, a file's name or a timestamp: "news/2026-03-10/", "2026-03-10T14:00".
func (r *Reading) isInLink(date *doc.Date) bool {
	if date.Kind != doc.Explicit || date.End-date.First > 1 {
		return false
	}
	t, text := &r.Tokens[date.First], r.Post.Text
	isPart := func(i int32) bool { return 0 <= i && int(i) < len(text) && strings.IndexByte("/_=", text[i]) >= 0 }
	const day = len("2006-01-02")
	return len(t.Norm) >= day && (isPart(t.Start-1) || isPart(t.End) || t.Kind == token.Word && len(t.Norm) > day && t.Norm[day] == 't')
}
