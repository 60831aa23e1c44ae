package api

import (
	"context"
	"encoding/json"
	"fmt"
	"iter"
	"net/http"

	"twical/shared/calendar"
	"twical/shared/calendar/export"
	"twical/shared/post"
)

// maxAnswerBytes keeps an answer under Lambda's 6 MB, even if the JSON that Lambda wraps it in
// has to escape every character.
const maxAnswerBytes = 2500 << 10

// Page is the answer of GET /v1/events.
type Page struct {
	calendar.Calendar
	// Next, if the answer was too large for one page, is the query string of the next, from its
	// "?" on. A day can end one page and start the next.
	Next string `json:"next,omitempty"`
}

// events writes a Page entry by entry, so that it knows when the page is full.
func (s *server) events(r *http.Request) (answer, error) {
	sel, err := s.selection(r.URL.Query(), calendar.DefaultWindow, func() (calendar.Status, error) { return s.reader.Status(r.Context()) })
	if err != nil {
		return answer{}, err
	}
	var page pageWriter
	listed := 0 // of all the selection's entries so far, skipped ones too
	for part, err := range s.parts(r.Context(), sel) {
		if err != nil {
			return answer{}, err
		}
		page.heldBack += part.HeldBack
		for _, day := range part.Days {
			for i := range day.Entries {
				if listed++; listed <= sel.skip {
					continue
				}
				entry, err := json.Marshal(&day.Entries[i])
				if err != nil {
					return answer{}, err
				}
				if !page.add(day.Date, entry) {
					return page.close(nextPage(r, sel.resumedAt(day.Date, i, listed-1))), nil
				}
			}
		}
	}
	return page.close(""), nil
}

// pageWriter builds the JSON of a Page.
type pageWriter struct {
	body     []byte // nil until the first entry
	day      post.Day
	heldBack int
}

// add reports whether the entry fitted. The first always does.
func (p *pageWriter) add(day post.Day, entry []byte) bool {
	switch {
	case p.body == nil:
		p.body = fmt.Appendf(make([]byte, 0, 16<<10), `{"days":[{"date":"%s","entries":[`, day)
	case len(p.body)+len(entry) > maxAnswerBytes:
		return false
	case day == p.day:
		p.body = append(p.body, ',')
	default:
		p.body = fmt.Appendf(p.body, `]},{"date":"%s","entries":[`, day)
	}
	p.body, p.day = append(p.body, entry...), day
	return true
}

func (p *pageWriter) close(next string) answer {
	body := []byte(`{"days":[]`)
	if p.body != nil {
		body = append(p.body, "]}]"...)
	}
	if p.heldBack > 0 {
		body = fmt.Appendf(body, `,"held_back":%d`, p.heldBack)
	}
	if next != "" {
		body = fmt.Appendf(body, `,"next":%q`, next)
	}
	return answer{contentType: jsonType, body: append(body, "}\n"...)}
}

// resumedAt returns the selection of the next page, which starts at the given entry of the given day.
// listed is the number of entries before that one, on all days.
func (sel selection) resumedAt(day post.Day, entry, listed int) selection {
	if sel.skip = listed; sel.Best == 0 && day > sel.From { // with Best, a shorter range would pick other entries
		sel.From, sel.skip, sel.OnlyStarting = day, entry, true
	}
	return sel
}

// nextPage returns the query of a further page. Its dates are fixed, even if the first page's were relative.
func nextPage(r *http.Request, sel selection) string {
	values := sel.values()
	if token := r.URL.Query().Get("token"); token != "" {
		values.Set("token", token)
	}
	return "?" + values.Encode()
}

// parts yields the selection's entries, ready to be sent. A query for very many entries is read a few
// days at a time, so that the first page does not cost as much as the whole range.
func (s *server) parts(ctx context.Context, sel selection) iter.Seq2[calendar.Calendar, error] {
	const manyEntries, fewDays = 20, 14
	step := sel.To - sel.From + 1
	if sel.Search == "" && sel.Entities == nil && sel.Best == 0 && (sel.Top == 0 || sel.Top > manyEntries) {
		step = fewDays
	}
	return func(yield func(calendar.Calendar, error) bool) {
		for part := sel.Query; part.From <= sel.To; part.From, part.OnlyStarting = part.From+step, true {
			part.To = min(part.From+step-1, sel.To)
			found, err := s.reader.Events(ctx, part)
			for _, entry := range found.All {
				*entry = s.presentable(*entry, sel.evidence)
			}
			if !yield(found, err) || err != nil {
				return
			}
		}
	}
}

// presentable returns a copy of the entry as it may be sent.
func (s *server) presentable(entry calendar.Entry, maxEvidence int) calendar.Entry {
	entry.Evidence = s.presentablePosts(entry.Evidence[:min(len(entry.Evidence), maxEvidence)])
	entry.Related = orEmpty(entry.Related)
	return entry
}

// presentablePosts returns copies of the posts as they may be sent. Every route's posts pass through
// here, which is what keeps their text out of a public API.
func (s *server) presentablePosts(posts []calendar.Evidence) []calendar.Evidence {
	fit := make([]calendar.Evidence, len(posts))
	for i, p := range posts {
		if p.URL = export.WebLink(p.URL); s.Public {
			p.Text = ""
		}
		fit[i] = p
	}
	return fit
}

func (s *server) entry(r *http.Request) (answer, error) {
	detail, err := s.reader.Entry(r.Context(), entryID(r))
	if err != nil {
		return answer{}, err
	}
	return s.detailAnswer(detail)
}

func (s *server) detailAnswer(detail calendar.Detail) (answer, error) {
	detail.Entry = s.presentable(detail.Entry, allEvidence)
	detail.Phrases, detail.Mentions = orEmpty(detail.Phrases), orEmpty(detail.Mentions)
	return jsonAnswer(detail)
}

// orEmpty makes a list encode as [] and not as null.
func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}
