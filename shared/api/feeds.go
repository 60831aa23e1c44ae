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

const atomType = "application/atom+xml; charset=utf-8"

var (
	// feedWindow is a feed's days, counted from the newest post.
	feedWindow = calendar.Window{Before: 7, After: 60}
	// watchWindow is for a subscriber who has named what to follow, and so wants all of it.
	watchWindow = calendar.Window{Before: 7, After: calendar.MaxDays}
)

func (s *server) ics(r *http.Request) (answer, error) {
	return s.feed(r, "text/calendar; charset=utf-8", export.ICS)
}

func (s *server) atom(r *http.Request) (answer, error) { return s.feed(r, atomType, export.Atom) }

func (s *server) csv(r *http.Request) (answer, error) {
	return s.feed(r, "text/csv; charset=utf-8", func(w io.Writer, c calendar.Calendar, _ export.Feed) error { return export.CSV(w, c) })
}

func (s *server) feed(r *http.Request, contentType string, write func(io.Writer, calendar.Calendar, export.Feed) error) (answer, error) {
	status, err := s.reader.Status(r.Context())
	if err != nil {
		return answer{}, err
	}
	values, window := r.URL.Query(), feedWindow
	if strings.Trim(values.Get("q")+values.Get("entity"), ", ") != "" {
		if window = watchWindow; values.Get("top") == "" {
			values.Set("top", "0")
		}
	}
	sel, err := s.selection(values, window, func() (calendar.Status, error) { return status, nil })
	if err != nil {
		return answer{}, err
	}

	// A feed has no pages, and one that silently lacked events would mislead.
	const leastEntryBytes = 200
	tooLarge := badParam("top", "the answer would pass %d KB; ask for fewer entries or days, or for evidence=0", maxAnswerBytes>>10)
	var found calendar.Calendar
	entries := 0
	for part, err := range s.parts(r.Context(), sel) {
		if err != nil {
			return answer{}, err
		}
		if entries += part.Len(); entries > maxAnswerBytes/leastEntryBytes {
			return answer{}, tooLarge
		}
		found.Days = append(found.Days, part.Days...)
	}

	var body bytes.Buffer
	err = write(&body, found, describeFeed(r, "twical", sel.Query))
	if err == nil && body.Len() > maxAnswerBytes {
		err = tooLarge
	}
	return answer{contentType: contentType, body: body.Bytes()}, err
}

// The feed of changes holds at most feedChanges, from the last feedChangeDays.
const feedChanges, feedChangeDays = 500, 7

func (s *server) changesAtom(r *http.Request) (answer, error) {
	q, err := s.changeQuery(r)
	if err != nil {
		return answer{}, err
	}
	if q.Limit = maxPageItems; q.Cursor == "" && q.Since.IsZero() {
		q.Since = s.Now().AddDate(0, 0, -feedChangeDays)
	}
	var newest []calendar.Change
	for page, err := range calendar.ChangePages(r.Context(), s.desk, q) {
		if err != nil {
			return answer{}, err
		}
		newest = append(newest, page.Changes...)
		newest = newest[max(0, len(newest)-feedChanges):]
	}
	var body bytes.Buffer
	err = export.ChangesAtom(&body, s.presentableChanges(newest), describeFeed(r, "twical changes", q.Query))
	return answer{contentType: atomType, body: body.Bytes()}, err
}

func describeFeed(r *http.Request, title string, q calendar.Query) export.Feed {
	identity := r.URL.Query()
	identity.Del("token") // a feed is often passed on, and must not carry the secret
	watched := strings.Join(q.Entities[:min(len(q.Entities), 3)], ", ")
	if len(q.Entities) > 3 {
		watched += fmt.Sprintf(" and %d more", len(q.Entities)-3)
	}
	parts := slices.DeleteFunc([]string{title, q.Search, watched, q.Type, q.Lang}, func(part string) bool { return part == "" })
	return export.Feed{
		Title: strings.Join(parts, " · "), Page: "../",
		Self: strings.TrimSuffix(strings.TrimPrefix(r.URL.Path, "/v1/")+"?"+identity.Encode(), "?"),
		ID:   fmt.Sprintf("%016x", xxh3.HashString(r.Host+"?"+identity.Encode())),
	}
}
