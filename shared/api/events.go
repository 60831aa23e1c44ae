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
	sel, err := s.selection(r, calendar.DefaultWindow, func() (calendar.Status, error) { return s.reader.Status(r.Context()) })
	if err != nil {
		return answer{}, err
	}
	body := append(make([]byte, 0, 16<<10), `{"days":[`...)
	closing := "]" // ends what is open so far
	for day, err := range s.days(r.Context(), sel) {
		if err != nil {
			return answer{}, err
		}
		first := 0
		if day.Date == sel.From {
			first = sel.skip
		}
		for i := first; i < len(day.Entries); i++ {
			entry, err := json.Marshal(&day.Entries[i])
			if err != nil {
				return answer{}, err
			}
			started := closing != "]"
			if started && len(body)+len(entry) > maxAnswerBytes {
				return answer{contentType: jsonType, body: fmt.Appendf(body, "%s,\"next\":%q}\n", closing, nextPage(r, sel, day.Date, i))}, nil
			}
			switch {
			case i > first:
				body = append(body, ',')
			case started:
				body = append(body, "]},"...)
				fallthrough
			default:
				body = fmt.Appendf(body, `{"date":"%s","entries":[`, day.Date)
			}
			body, closing = append(body, entry...), "]}]"
		}
	}
	return answer{contentType: jsonType, body: append(body, closing+"}\n"...)}, nil
}

// nextPage returns the query that goes on from an entry of a day. Its dates are fixed, even if
// the first page's were relative.
func nextPage(r *http.Request, sel selection, day post.Day, entry int) string {
	sel.From, sel.skip = day, entry
	values := sel.values()
	if token := r.URL.Query().Get("token"); token != "" {
		values.Set("token", token)
	}
	return "?" + values.Encode()
}

// days yields the selection's days, fit to be sent. It reads a query for very many entries a few
// days at a time, so that the work for a page does not grow with all the pages after it.
func (s *server) days(ctx context.Context, sel selection) iter.Seq2[calendar.Day, error] {
	const manyEntries, fewDays = 20, 14
	step := post.Day(calendar.MaxDays)
	if sel.Search == "" && (sel.Top == 0 || sel.Top > manyEntries) {
		step = fewDays
	}
	return func(yield func(calendar.Day, error) bool) {
		for part := sel.Query; part.From <= sel.To; part.From += step {
			part.To = min(part.From+step-1, sel.To)
			found, err := s.reader.Events(ctx, part)
			if err != nil {
				yield(calendar.Day{}, err)
				return
			}
			for _, day := range found.Days {
				entries := make([]calendar.Entry, len(day.Entries))
				for i, entry := range day.Entries {
					entries[i] = s.presentable(entry, sel.evidence)
				}
				if !yield(calendar.Day{Date: day.Date, Entries: entries}, nil) {
					return
				}
			}
		}
	}
}

// presentable returns a copy of the entry as it may be sent. Every route's entries pass through
// here, which is what keeps the text of posts out of a public API.
func (s *server) presentable(entry calendar.Entry, maxEvidence int) calendar.Entry {
	evidence := make([]calendar.Evidence, min(len(entry.Evidence), maxEvidence))
	for i := range evidence {
		evidence[i] = entry.Evidence[i]
		evidence[i].URL = export.WebLink(evidence[i].URL)
		if s.Public {
			evidence[i].Text = ""
		}
	}
	entry.Evidence, entry.Related = evidence, orEmpty(entry.Related)
	return entry
}

func (s *server) entry(r *http.Request) (answer, error) {
	const maxIDBytes = 64
	id := r.PathValue("id")
	if len(id) > maxIDBytes {
		return answer{}, calendar.ErrNotFound
	}
	detail, err := s.reader.Entry(r.Context(), id)
	if err != nil {
		return answer{}, err
	}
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
