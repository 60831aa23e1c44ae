package export

import (
	"encoding/xml"
	"io"
	"net/url"
	"strings"
	"time"

	"twical/shared/calendar"
	"twical/shared/post"
)

type atomFeed struct {
	XMLName xml.Name    `xml:"http://www.w3.org/2005/Atom feed"`
	ID      string      `xml:"id"`
	Title   string      `xml:"title"`
	Updated time.Time   `xml:"updated"`
	Author  string      `xml:"author>name"`
	Link    atomLink    `xml:"link"`
	Entries []atomEntry `xml:"entry"`
}

// atomEntry holds only text constructs with no type, which RFC 4287 defines as plain text.
type atomEntry struct {
	ID       string     `xml:"id"`
	Title    string     `xml:"title"`
	Updated  time.Time  `xml:"updated"`
	Links    []atomLink `xml:"link"`
	Category struct {
		Term string `xml:"term,attr"`
	} `xml:"category"`
	Content string `xml:"content"`
}

type atomLink struct {
	Rel  string `xml:"rel,attr"`
	Href string `xml:"href,attr"`
}

// Atom writes the calendar as a feed of RFC 4287, in order of date.
func Atom(w io.Writer, c calendar.Calendar, feed Feed) error {
	out := atomFeed{
		ID: "urn:twical:feed:" + feed.ID, Title: oneLine(feed.Title), Updated: feed.updated(),
		Author: "twical", Link: atomLink{Rel: "alternate", Href: feed.Page},
	}
	for _, day := range c.Days {
		for i := range day.Entries {
			out.Entries = append(out.Entries, newAtomEntry(day.Date, &day.Entries[i], feed))
		}
	}
	if _, err := io.WriteString(w, xml.Header); err != nil {
		return err
	}
	return xml.NewEncoder(w).Encode(out)
}

func newAtomEntry(date post.Day, e *calendar.Entry, feed Feed) atomEntry {
	place := url.Values{"date": {date.String()}, "entry": {e.ID}}
	entry := atomEntry{
		ID:      "urn:twical:entry:" + e.ID,
		Title:   date.Time().Format("Mon 2 Jan 2006") + " · " + headline(e),
		Links:   []atomLink{{Rel: "alternate", Href: feed.Page + "#" + place.Encode()}},
		Content: strings.Join(explanation(e), "\n\n"),
	}
	entry.Category.Term = oneLine(e.Type)
	if link := firstLink(e); link != "" {
		entry.Links = append(entry.Links, atomLink{Rel: "related", Href: link})
	}
	// An entry is as new as its newest post, so readers do not show it again after every fold.
	for _, evidence := range e.Evidence {
		if evidence.CreatedAt.After(entry.Updated) {
			entry.Updated = evidence.CreatedAt.UTC()
		}
	}
	if entry.Updated.IsZero() {
		entry.Updated = feed.updated()
	}
	return entry
}
