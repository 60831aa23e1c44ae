package export

import (
	"io"
	"strings"
	"time"

	ics "github.com/arran4/golang-ical"

	"twical/shared/calendar"
)

// Feed describes a calendar that programs subscribe to.
type Feed struct {
	Title string
	// Updated is when the calendar last changed. It is not the clock, so that an unchanged
	// calendar gives the same bytes.
	Updated time.Time
	// ID tells an Atom feed from others, and Page is the address of the web page, which may be
	// relative to the feed's own.
	ID, Page string
}

func (f Feed) updated() time.Time {
	if f.Updated.IsZero() {
		return time.Unix(0, 0).UTC()
	}
	return f.Updated.UTC()
}

// ICS writes the calendar as all-day events of RFC 5545, whose UIDs come from the entries' ids.
func ICS(w io.Writer, c calendar.Calendar, feed Feed) error {
	out := ics.NewCalendarFor("twical")
	out.SetProductId("-//twical//twical//EN")
	out.SetName(oneLine(feed.Title))
	out.SetRefreshInterval("PT1H")
	out.SetXPublishedTTL("PT1H")
	for _, day := range c.Days {
		for i := range day.Entries {
			e := &day.Entries[i]
			last := day.Date
			if e.Until != nil {
				last = *e.Until
			}
			event := out.AddEvent(e.ID + "@twical")
			event.SetDtStampTime(feed.updated())
			event.SetAllDayStartAt(day.Date.Time())
			event.SetAllDayEndAt((last + 1).Time()) // the end is not included
			event.SetSummary(headline(e))
			event.SetDescription(noMarkup.Replace(strings.Join(explanation(e), "\n\n")))
			event.AddCategory(oneLine(e.Type))
			event.SetTimeTransparency(ics.TransparencyTransparent) // the subscriber stays free
			if link := firstLink(e); link != "" {
				event.SetURL(link)
			}
		}
	}
	return out.SerializeTo(w, ics.WithNewLineWindows)
}

// noMarkup disarms tags: a description is plain text, but some calendar programs draw it as HTML.
var noMarkup = strings.NewReplacer("<", "‹", ">", "›")
