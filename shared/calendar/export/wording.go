package export

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"twical/shared/calendar"
	"twical/shared/post"
)

func title(e *calendar.Entry) string { return oneLine(cmp.Or(e.Title, e.Entity)) }

var statusLabels = map[calendar.EventStatus]string{
	calendar.Cancelled: "Cancelled", calendar.Postponed: "Postponed", calendar.Rescheduled: "New date",
}

// Headline returns an entry's title on one line. If the event is off or has moved, that comes first,
// where no narrow window can cut it off.
func Headline(e *calendar.Entry) string { return joinGiven(": ", statusLabels[e.Status], title(e)) }

// clock returns the time of day with its zone, if that is known: "20:00 UTC-04:00".
func clock(e *calendar.Entry) string {
	if e.Time == "" || e.Offset == "" {
		return oneLine(e.Time)
	}
	return oneLine(e.Time + " UTC" + strings.TrimPrefix(e.Offset, "+00:00"))
}

func longDate(day post.Day) string { return day.Time().Format("Mon 2 Jan 2006") }

func joinGiven(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}

// explanation tells of an entry in a few paragraphs of plain text. It leaves out the score and the
// confidence, which move a little with posts about other things, and would make a feed look changed.
func explanation(e *calendar.Entry) []string {
	var paragraphs []string
	add := func(label, text string) {
		if text != "" {
			paragraphs = append(paragraphs, label+oneLine(text))
		}
	}
	add("", joinGiven(", ", clock(e), e.Place))
	if e.PreviousDate != nil {
		add("Moved from ", longDate(*e.PreviousDate)+".")
	}
	if e.Posts > 0 {
		add("", fmt.Sprintf("%s. Posts: %d. Authors: %s.", e.Type, e.Posts, authors(e)))
	}
	add("Related: ", strings.Join(e.Related, ", "))
	add("On the watch list: ", strings.Join(e.Matched, ", "))
	for _, post := range e.Evidence {
		add("", strings.TrimSpace(post.Text+" "+WebLink(post.URL)))
	}
	return paragraphs
}

// authors returns how many people are known to have written an entry's posts.
func authors(e *calendar.Entry) string {
	switch known := e.Authors - e.UnknownAuthors; {
	case e.UnknownAuthors == 0:
		return fmt.Sprint(known)
	case known > 0:
		return fmt.Sprint(known, "+")
	}
	return "unknown"
}

// lastChange returns when a store last revised the entry. Outside a store, an entry is as new as its
// newest evidence.
func lastChange(e *calendar.Entry) time.Time {
	if !e.Updated.IsZero() {
		return e.Updated.UTC()
	}
	newest := time.Unix(0, 0)
	for _, evidence := range e.Evidence {
		if evidence.CreatedAt.After(newest) {
			newest = evidence.CreatedAt
		}
	}
	return newest.UTC()
}
