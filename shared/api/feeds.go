package api

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"twical/shared/calendar"
	"twical/shared/calendar/export"
)

// feedWindow rolls on with the newest post.
var feedWindow = calendar.Window{Before: 7, After: 60}

func (s *server) ics(r *http.Request) (answer, error) {
	return s.feed(r, "text/calendar; charset=utf-8", export.ICS)
}

func (s *server) atom(r *http.Request) (answer, error) {
	return s.feed(r, "application/atom+xml; charset=utf-8", export.Atom)
}

func (s *server) feed(r *http.Request, contentType string, write func(io.Writer, calendar.Calendar, export.Feed) error) (answer, error) {
	status, err := s.reader.Status(r.Context())
	if err != nil {
		return answer{}, err
	}
	sel, err := s.selection(r, feedWindow, func() (calendar.Status, error) { return status, nil })
	if err != nil {
		return answer{}, err
	}

	// A feed has no pages, and one that silently lacked events would mislead.
	const leastEntryBytes = 200
	tooLarge := badParam("top", "the feed would pass %d KB; ask for fewer entries or days, or for evidence=0", maxAnswerBytes>>10)
	var found calendar.Calendar
	entries := 0
	for day, err := range s.days(r.Context(), sel) {
		if err != nil {
			return answer{}, err
		}
		if entries += len(day.Entries); entries > maxAnswerBytes/leastEntryBytes {
			return answer{}, tooLarge
		}
		found.Days = append(found.Days, day)
	}

	identity := r.URL.Query()
	identity.Del("token")
	var body bytes.Buffer
	err = write(&body, found, export.Feed{
		Title: feedTitle(sel.Query), Updated: status.NewestPost, Page: "../",
		ID: fmt.Sprintf("%016x", xxh3.HashString(r.Host+"?"+identity.Encode())),
	})
	if err == nil && body.Len() > maxAnswerBytes {
		err = tooLarge
	}
	return answer{contentType: contentType, body: body.Bytes()}, err
}

func feedTitle(q calendar.Query) string {
	parts := []string{"twical", q.Search, q.Type, q.Lang}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
}
