package api

import (
	"bytes"
	"encoding/json"
	"net/http"

	"twical/shared/calendar"
)

const (
	// maxPageItems is the most changes or posts on a page, which keeps it within maxAnswerBytes.
	maxPageItems = 1000
	maxEditBytes = 16 << 10
	maxIDBytes   = 64
)

// ChangeList is the answer of GET /v1/events/{id}/history.
type ChangeList struct {
	Changes []calendar.Change `json:"changes"`
}

// CorrectionList is the answer of GET /v1/corrections.
type CorrectionList struct {
	Corrections []calendar.Correction `json:"corrections"`
}

// entryID returns the id in the path. If that is too long it returns "", which no entry has.
func entryID(r *http.Request) string {
	if id := r.PathValue("id"); len(id) <= maxIDBytes {
		return id
	}
	return ""
}

func (s *server) changeQuery(r *http.Request) (calendar.ChangeQuery, error) {
	q, err := calendar.ParseChangeQuery(r.URL.Query(), s.Now())
	q.Limit = min(q.Limit, maxPageItems)
	return q, err
}

func (s *server) changes(r *http.Request) (answer, error) {
	q, err := s.changeQuery(r)
	if err != nil {
		return answer{}, err
	}
	page, err := s.desk.Changes(r.Context(), q)
	if err != nil {
		return answer{}, err
	}
	page.Changes = s.presentableChanges(page.Changes)
	return jsonAnswer(page)
}

func (s *server) history(r *http.Request) (answer, error) {
	changes, err := s.desk.History(r.Context(), entryID(r))
	if err != nil {
		return answer{}, err
	}
	return jsonAnswer(ChangeList{s.presentableChanges(changes)})
}

func (s *server) presentableChanges(changes []calendar.Change) []calendar.Change {
	fit := make([]calendar.Change, len(changes))
	for i, change := range changes {
		change.Entry.Entry = s.presentable(change.Entry.Entry, allEvidence)
		if before := change.Before; before != nil {
			change.Before = &calendar.DatedEntry{Entry: s.presentable(before.Entry, allEvidence), Date: before.Date}
		}
		fit[i] = change
	}
	return fit
}

func (s *server) entryPosts(r *http.Request) (answer, error) {
	values := r.URL.Query()
	limit, err := calendar.ParseCount(values, "limit", 0)
	if err != nil {
		return answer{}, err
	}
	if limit == 0 || limit > maxPageItems {
		limit = maxPageItems
	}
	// Long posts can make a page too large, and then a shorter one is tried.
	for ; ; limit /= 2 {
		page, err := s.desk.Posts(r.Context(), entryID(r), values.Get("cursor"), limit)
		if err != nil {
			return answer{}, err
		}
		page.Posts = s.presentablePosts(page.Posts)
		if a, err := jsonAnswer(page); err != nil || len(a.body) <= maxAnswerBytes || limit == 1 {
			return a, err
		}
	}
}

func (s *server) corrections(r *http.Request) (answer, error) {
	corrections, err := s.desk.Corrections(r.Context())
	if err != nil {
		return answer{}, err
	}
	list := CorrectionList{Corrections: []calendar.Correction{}}
	for _, c := range corrections {
		// What an editor hid is for editors to see.
		if !c.Edit.Hide || s.mayEdit(r) {
			c.Entry.Entry = s.presentable(c.Entry.Entry, 0)
			list.Corrections = append(list.Corrections, c)
		}
	}
	a, err := jsonAnswer(list)
	a.personal = true
	return a, err
}

func (s *server) edit(r *http.Request) (answer, error) {
	body, err := readBody(r, maxEditBytes)
	if err != nil {
		return answer{}, err
	}
	var edit calendar.Edit
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields() // a misspelt field would otherwise look like success
	if err := decoder.Decode(&edit); err != nil {
		return answer{}, badParam("body", `not a correction such as {"title": "..."}: %.200v`, err)
	} else if !json.Valid(body) {
		return answer{}, badParam("body", "more follows the correction; send one JSON object")
	}
	if edit.Status != nil { // spelt as freely as in a query
		*edit.Status = calendar.EventStatus(calendar.NormalStatus(string(*edit.Status)))
	}
	detail, err := s.desk.Edit(r.Context(), entryID(r), edit)
	if err != nil {
		return answer{}, err
	}
	return s.detailAnswer(detail)
}
