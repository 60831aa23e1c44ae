package export

import (
	"io"
	"strings"
	"time"

	ics "github.com/arran4/golang-ical"

	"twical/shared/calendar"
	"twical/shared/post"
)

// Feed describes a calendar that programs subscribe to. Nothing in a feed comes from the clock, so
// an unchanged calendar gives the same bytes.
type Feed struct {
	Title string
	// ID tells an Atom feed from others. Self is its own address and Page that of the web page,
	// and both may be relative.
	ID, Self, Page string
}

// ICS writes the calendar as events of RFC 5545, whose UIDs come from the entries' ids.
// An event has a time if its zone is known, and otherwise takes whole days.
func ICS(w io.Writer, c calendar.Calendar, feed Feed) error {
	out := ics.NewCalendarFor("twical")
	out.SetProductId("-//twical//twical//EN")
	out.SetName(oneLine(feed.Title))
	out.SetRefreshInterval("PT1H")
	out.SetXPublishedTTL("PT1H")
	for date, e := range c.All {
		addEvent(out, date, e)
	}
	if c.Len() == 0 { // the standard wants at least one component
		utc := out.AddTimezone("UTC").AddStandard()
		utc.AddProperty(ics.ComponentPropertyDtStart, "19700101T000000")
		utc.AddProperty(ics.ComponentProperty(ics.PropertyTzoffsetfrom), "+0000")
		utc.AddProperty(ics.ComponentProperty(ics.PropertyTzoffsetto), "+0000")
	}
	return out.SerializeTo(w, ics.WithNewLineWindows)
}

func addEvent(out *ics.Calendar, listed post.Day, e *calendar.Entry) {
	event := out.AddEvent(e.ID + "@twical")
	event.SetDtStampTime(lastChange(e))
	event.SetModifiedAt(lastChange(e))
	event.SetSequence(max(e.Revision-1, 0))

	first, last := e.Span(listed)
	summary := Headline(e)
	if start, err := time.Parse("2006-01-02 15:04-07:00", first.String()+" "+e.Time+e.Offset); err == nil && first == last {
		event.SetStartAt(start) // posts seldom say when it ends
	} else {
		event.SetAllDayStartAt(first.Time())
		event.SetAllDayEndAt((last + 1).Time()) // the end is not included
		if e.Time != "" {
			summary += ", " + clock(e)
		}
	}
	event.SetSummary(noMarkup.Replace(summary))
	// iCalendar has no status for a postponed event. It will not happen on this day, so it is marked as cancelled.
	if e.Status == calendar.Cancelled || e.Status == calendar.Postponed {
		event.SetStatus(ics.ObjectStatusCancelled)
	} else {
		event.SetStatus(ics.ObjectStatusConfirmed)
	}
	if e.Place != "" {
		event.SetLocation(noMarkup.Replace(oneLine(e.Place)))
	}
	event.SetDescription(noMarkup.Replace(strings.Join(explanation(e), "\n\n")))
	event.AddCategory(oneLine(e.Type))
	event.SetTimeTransparency(ics.TransparencyTransparent) // so that the event does not mark the subscriber as busy
	if link := firstLink(e); link != "" {
		event.SetURL(link)
	}
}

// noMarkup replaces angle brackets. These fields are plain text, but some calendar programs draw them as HTML.
var noMarkup = strings.NewReplacer("<", "‹", ">", "›")
