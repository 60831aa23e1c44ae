// Package export writes a calendar for people and for other programs: as a terminal table, JSON,
// CSV, iCalendar or Atom. In each of them a post's words stay text, and never act as markup,
// a formula or a terminal's escape sequence.
package export

import (
	"net/url"
	"strings"
	"unicode"

	"twical/shared/calendar"
)

// oneLine makes text safe to show: control characters, which start escape sequences and new
// lines, become spaces, and the marks that reverse the direction of what follows are dropped.
func oneLine(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsControl(r), r == '\u2028', r == '\u2029':
			return ' '
		case r > unicode.MaxASCII && unicode.Is(unicode.Bidi_Control, r):
			return -1
		}
		return r
	}, text)
}

// WebLink returns the link if it is a plain http or https address, and otherwise "".
func WebLink(link string) string {
	parsed, err := url.Parse(link)
	if err != nil || parsed.Host == "" || parsed.Scheme != "http" && parsed.Scheme != "https" ||
		strings.ContainsFunc(link, unicode.IsSpace) || oneLine(link) != link {
		return ""
	}
	return link
}

// firstLink returns the address of the first post behind an entry that has one.
func firstLink(e *calendar.Entry) string {
	for _, post := range e.Evidence {
		if link := WebLink(post.URL); link != "" {
			return link
		}
	}
	return ""
}
