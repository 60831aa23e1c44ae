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
	Links   []atomLink  `xml:"link"`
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
	var entries []atomEntry
	for date, e := range c.All {
		entries = append(entries, newAtomEntry(date, e, feed))
	}
	return writeAtom(w, entries, feed)
}

func writeAtom(w io.Writer, entries []atomEntry, feed Feed) error {
	out := atomFeed{
		ID: "urn:twical:feed:" + feed.ID, Title: oneLine(feed.Title), Updated: time.Unix(0, 0).UTC(), Author: "twical",
		Links: []atomLink{{Rel: "alternate", Href: feed.Page}, {Rel: "self", Href: feed.Self}}, Entries: entries,
	}
	for _, entry := range entries {
		if entry.Updated.After(out.Updated) {
			out.Updated = entry.Updated
		}
	}
	if _, err := io.WriteString(w, xml.Header); err != nil {
		return err
	}
	return xml.NewEncoder(w).Encode(out)
}

func newAtomEntry(date post.Day, e *calendar.Entry, feed Feed) atomEntry {
	date, _ = e.Span(date)
	place := url.Values{"date": {date.String()}, "entry": {e.ID}}
	entry := atomEntry{
		ID:      "urn:twical:entry:" + e.ID,
		Title:   longDate(date) + " · " + Headline(e),
		Updated: lastChange(e),
		Links:   []atomLink{{Rel: "alternate", Href: feed.Page + "#" + place.Encode()}},
		Content: strings.Join(explanation(e), "\n\n"),
	}
	entry.Category.Term = oneLine(e.Type)
	if link := firstLink(e); link != "" {
		entry.Links = append(entry.Links, atomLink{Rel: "related", Href: link})
	}
	return entry
}
